// Bit flips, several failures, filters and samples.
#include "report/json.h"
#include "tests/faults/sweep_checks.h"
#include "tests/support/random_program.h"

#include <gmock/gmock.h>

namespace brownout::test {
namespace {

using faults::FaultKind;
using faults::Outcome;
using faults::SweepOptions;
using faults::SweepResult;
using testing::ElementsAre;
using Effect = faults::Flip::Effect;

Simulator ofIr(std::string_view text) {
  const Scratch scratch;
  return Simulator({.files = {scratch.write("test.ll", text)}, .machine = {.stackSize = 1024}});
}

const char* const masking = R"(target triple = "thumbv7m"
  @g = global i8 3
  define i32 @main() {
    %x = load i8, ptr @g
    %low = and i8 %x, 1
    %unused = add i8 %x, 1
    store i8 0, ptr @g
    %code = zext i8 %low to i32
    ret i32 %code
  })";

TEST(RegisterFaults, FlipEachBitOfEachValue) {
  const Simulator simulator = ofIr(masking);
  const SweepResult all = checkedSweep(simulator, {.faults = FaultKind::Register});
  EXPECT_EQ(all.points, 8 + 8 + 8 + 32U);
  EXPECT_EQ(all.pointsWith(Outcome::Wrong), 1 + 8 + 32U);
  EXPECT_EQ(all.runs, all.points - 8) << "the unused value needs none";
  EXPECT_THAT(all.endings.at(0).replay, ElementsAre("--flip", "register@0:0"));
  EXPECT_EQ(all.byVariable.at(0).name, "g");
  EXPECT_THAT(all.byVariable.at(0).points, ElementsAre(7, 0, 1, 0, 0));

  EXPECT_EQ(checkedSweep(simulator, {.faults = FaultKind::Register, .flipEffect = Effect::Clear})
                .pointsWith(Outcome::Wrong),
            3U);
  EXPECT_EQ(checkedSweep(simulator, {.faults = FaultKind::Register, .flipEffect = Effect::Set})
                .pointsWith(Outcome::Wrong),
            7 + 31U);
  EXPECT_EQ(simulator.run({{.flip = faults::parseFlip("register@4:3+2")}}).exitCode, 1 + 8 + 16);
  EXPECT_THROW(static_cast<void>(simulator.run({{.flip = faults::parseFlip("register@3:0")}})), Error);
}

TEST(RegisterFaults, ReachConditionsAddressesAndResults) {
  const Simulator simulator = simulatorOf("int a[2] = {1, 2}; int get(int i) { return a[i]; } int main(void) "
                                          "{ if (get(1) > 1) return 0; return 5; }");
  const auto only = [&](const char* opcode) {
    return checkedSweep(simulator, {.faults = FaultKind::Register, .filters = {.opcodes = {opcode}}});
  };
  EXPECT_EQ(only("icmp").points, 1U);
  EXPECT_EQ(only("icmp").endings.at(0).verdict.exitCode, 5);
  EXPECT_GT(only("getelementptr").pointsWith(Outcome::Crash), 0U);
  EXPECT_EQ(only("call").points, 32U);
}

TEST(RegisterFaults, AStrayPointerToSomethingUndefinedIsACrash) {
  const Simulator simulator = simulatorOf(R"(void missing(void); extern int absent; int here;
    void nothing(void) {} void (*volatile call)(void) = nothing; int* volatile data = &here;
    int main(void) { call(); if (call == missing || data == &absent) return 1; return *data; })",
                                          {.compiler = {.target = "msp430"}});
  EXPECT_GT(
      checkedSweep(simulator, {.faults = FaultKind::Register, .flipWidth = 2}).pointsWith(Outcome::Crash),
      0U);
  EXPECT_GT(checkedSweep(simulator, {.faults = FaultKind::Register}).pointsWith(Outcome::Crash), 0U);
}

TEST(MemoryFaults, FlipEachBitAtEachStep) {
  const SweepResult result = checkedSweep(ofIr(masking), {.faults = FaultKind::Memory});
  EXPECT_EQ(result.points, (1 + 8) * 8 * 6U) << "the global and main's frame";
  EXPECT_EQ(result.pointsWith(Outcome::Wrong), 1U);
  EXPECT_EQ(result.pointsWith(Outcome::Latent), 2 * 8U);
  EXPECT_EQ(result.pointsWith(Outcome::Crash), 4 * 8 * 6U) << "the return address";
  EXPECT_EQ(result.runs, 8 + 8 + 32U);
}

TEST(Filters, SelectByFunctionLineAndVariable) {
  const Simulator simulator =
      simulatorOf("NVM int a, b;\nvoid up(void) { a++; }\nint main(void) { checkpoint(); up();\n b++; }");
  const uint64_t all = simulator.sweep().points;
  const auto points = [&](const faults::Filters& filters, FaultKind kind = FaultKind::Power) {
    return checkedSweep(simulator, {.faults = kind, .filters = filters}).points;
  };
  EXPECT_EQ(points({.functions = {"up"}}), 4U);
  EXPECT_EQ(points({.functions = {"main"}}), all - 4);
  EXPECT_EQ(points({.lines = {"test.c:2"}, .opcodes = {"store"}}), 1U);
  EXPECT_EQ(points({.variables = {"b"}}, FaultKind::Memory), 32 * all);
  EXPECT_EQ(points({.functions = {"up"}, .variables = {"b"}}, FaultKind::Memory), 32 * 4U);
  EXPECT_EQ(points({.variables = {"b"}}, FaultKind::Register), 32U);
  for (const faults::Filters& nothing : {faults::Filters{.functions = {"down"}},
                                         {.lines = {"other.c:2"}},
                                         {.lines = {"two"}},
                                         {.variables = {"c"}},
                                         {.opcodes = {"fmul"}},
                                         {.functions = {"up"}, .variables = {"b"}}})
    EXPECT_THROW(points(nothing, FaultKind::Register), Error);
}

TEST(Filters, ALocalIsNoPieceOfMemory) {
  const Simulator simulator = simulatorOf("int g; int main(void) { int local = 1; return g + local; }");
  EXPECT_THROW(static_cast<void>(
                   simulator.sweep({.faults = FaultKind::Memory, .filters = {.variables = {"g", "local"}}})),
               Error);
  EXPECT_FALSE(simulator.sweep({.faults = FaultKind::Memory, .sample = 9, .shard = {1, 2}}).isWholeSample());
}

TEST(SeveralFailures, CountEverySequence) {
  // With no checkpoint each failure starts the three steps again.
  const Simulator simulator =
      ofIr("define i32 @main() {\n %a = add i32 1, 1\n %b = add i32 %a, 1\n ret i32 0\n}");
  EXPECT_EQ(checkedSweep(simulator, {.failures = 3}).points, 3 + 9 + 27U);
}

TEST(SeveralFailures, FindABugInRecoveryCode) {
  // The undo log is cleared before it has been applied.
  const Simulator simulator = simulatorOf(R"(NVM int n, old, dirty, done;
    int main(void) {
      if (done) return n;
      if (dirty) { dirty = 0; n = old; }
      old = n; dirty = 1; n = n + 1; done = 1;
      return n;
    })");
  const SweepOptions options{.ignoredGlobals = {"old", "dirty"}};
  EXPECT_FALSE(checkedSweep(simulator, options).foundBug());
  const SweepResult twice =
      checkedSweep(simulator, {.ignoredGlobals = options.ignoredGlobals, .failures = 2});
  ASSERT_TRUE(twice.foundBug());
  EXPECT_EQ(twice.endings.back().first.failures.size(), 2U);
  EXPECT_EQ(twice.endings.back().lines.at(0).place.line, 4U);
}

TEST(SeveralFailures, RepeatOutputAndDropSamplesEachTime) {
  const char* source = R"(int sense(void); NVM int last;
    int main(void) { for (int i = 0; i < 2; i++) { checkpoint(); puts("read"); last = sense(); printf("%d\n", last); } })";
  EXPECT_FALSE(
      checkedSweep(simulatorOf(source, {.machine = {.inputs = {{"sense", {"1", "2", "3", "4", "5"}}}}}),
                   {.failures = 2})
          .foundBug());
}

TEST(SeveralFailures, ShareWorkBetweenAlikeStates) {
  const SweepResult result =
      simulatorOf(
          "NVM int last; int main(void) { for (int i = 0; i < 200; i++) { checkpoint(); last = i; } }")
          .sweep({.threads = 1, .failures = 3});
  EXPECT_FALSE(result.foundBug());
  EXPECT_GT(result.points, 1'000'000'000U);
  EXPECT_LT(result.runs, result.points / 10'000);
}

TEST(Samples, OfEverythingAreTheWholeSweep) {
  for (uint64_t seed = 0; seed < 12; ++seed) {
    const RandomProgram random = randomProgram(seed);
    const Simulator simulator = simulatorOf(random.source, random.options);
    for (SweepOptions options : {SweepOptions{},
                                 {.filters = {.opcodes = {"store"}}},
                                 {.faults = FaultKind::Register},
                                 {.faults = FaultKind::Memory, .filters = {.variables = {"b"}}}}) {
      const SweepResult whole = simulator.sweep(options);
      options.sample = whole.points + 1;
      const SweepResult sampled = simulator.sweep(options);
      EXPECT_EQ(sampled.population, whole.points);
      for (const Outcome outcome : faults::allOutcomes)
        EXPECT_EQ(sampled.pointsWith(outcome), whole.pointsWith(outcome)) << "seed " << seed;
    }
  }
}

TEST(Samples, AreTheSameCountedByATraceOrStepByStep) {
  // The wide stores tear, and the run has several parts.
  const char* source = R"(NVM long long total; NVM char block[40];
    int main(void) { for (int i = 0; i < 900; i++) { checkpoint(); total += i; memset(block, i, i % 40); } })";
  for (const std::optional<uint64_t> depth : {std::optional<uint64_t>(), {0}, {7}, {300}, {6000}}) {
    Options options{.strategy = depth ? "dynamic" : "manual"};
    options.machine.strategy.depth = depth;
    const Simulator simulator = simulatorOf(source, options);
    SweepResult traced = simulator.sweep({.threads = 1, .sample = 60});
    const SweepResult walked =
        simulator.sweep({.threads = 3, .filters = {.functions = {"main"}}, .sample = 60});
    EXPECT_GT(traced.golden.steps, 3 * 4096U);
    EXPECT_GT(traced.population, traced.golden.steps);
    traced.isFiltered = true;
    EXPECT_EQ(withoutRuns(traced), withoutRuns(walked)) << depth.value_or(0);
  }
}

TEST(Samples, HaveIntervalsThatHoldTheTruth) {
  const Simulator simulator({.files = {BROWNOUT_SOURCE_DIR "/examples/step_counter_bug.c"}});
  for (const FaultKind kind : {FaultKind::Register, FaultKind::Memory}) {
    const SweepResult whole = simulator.sweep({.faults = kind});
    const double truth = 1.0 * whole.pointsWith(Outcome::Correct) / whole.points;
    unsigned held = 0;
    for (uint64_t seed = 0; seed < 100; ++seed) {
      const SweepResult sample = simulator.sweep({.threads = 1, .faults = kind, .sample = 100, .seed = seed});
      ASSERT_EQ(sample.points, 100U);
      const auto [low, high] = sample.confidenceInterval(Outcome::Correct);
      EXPECT_LT(high - low, 0.2);
      held += low <= truth && truth <= high ? 1 : 0;
    }
    EXPECT_GE(held, 88U);
  }
}

TEST(Endings, PastTheLimitAreLumpedTheSameWayByAnyThreads) {
  const Simulator simulator = simulatorOf(
      "int main(void) { unsigned h = 1; for (int i = 0; i < 300; i++) h = h * 2654435761u + i; return h; }");
  const SweepResult result = simulator.sweep(
      {.threads = 1, .faults = FaultKind::Register, .filters = {.opcodes = {"mul", "add", "load"}}});
  EXPECT_EQ(std::ranges::count(result.endings, false, &faults::SweepEnding::isLump), 10'000);
  EXPECT_GT(std::ranges::count(result.endings, true, &faults::SweepEnding::isLump), 0);
  EXPECT_EQ(
      report::json(simulator.sweep(
          {.threads = 3, .faults = FaultKind::Register, .filters = {.opcodes = {"mul", "add", "load"}}})),
      report::json(result));
}

struct Model {
  const char* name;
  SweepOptions options;
  uint64_t maxGoldenSteps; ///< Keeps the unpruned sweep short.
  unsigned programs;
};

class Models : public testing::TestWithParam<Model> {};

TEST_P(Models, NeitherPruningNorEngineNorThreadsNorShardsChangeTheResult) {
  const Model& model = GetParam();
  for (uint64_t seed = 2000, tried = 0; tried < model.programs && !HasFailure(); ++seed) {
    RandomProgram random = randomProgram(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, random.source));
    const Scratch scratch;
    random.options.files = {scratch.write("random.c", withPrelude(random.source))};
    random.options.engine = EngineKind::Interpreter;
    random.options.maxSteps = 3 * model.maxGoldenSteps;
    const Simulator interpreted(random.options);
    const faults::RunResult golden = interpreted.run();
    if (golden.steps > model.maxGoldenSteps ||
        (model.options.failures > 1 && random.options.machine.strategy.depth > 2))
      continue;
    ++tried;
    const std::string expected = withoutRuns(checkedSweep(interpreted, model.options));

    random.options.engine = EngineKind::Jit;
    const Simulator compiled(random.options);
    SweepOptions options = model.options;
    options.threads = 3;
    std::vector<std::filesystem::path> folders;
    for (options.shard = {1, 2}; options.shard.index <= 2; ++options.shard.index) {
      options.folder = folders.emplace_back(scratch.path(std::to_string(options.shard.index)));
      static_cast<void>(compiled.sweep(options));
    }
    EXPECT_EQ(withoutRuns(faults::merge(folders)), expected);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Generated, Models,
    testing::Values(Model{"Power", {}, 2000, 12}, Model{"TwoFailures", {.failures = 2}, 150, 24},
                    Model{"ThreeFailures", {.failures = 3}, 40, 4},
                    Model{"Registers", {.faults = FaultKind::Register}, 500, 16},
                    Model{"StuckRegisters",
                          {.faults = FaultKind::Register, .flipWidth = 3, .flipEffect = Effect::Set},
                          300,
                          6},
                    Model{"Memory", {.faults = FaultKind::Memory}, 120, 10},
                    Model{"StuckMemory",
                          {.faults = FaultKind::Memory, .flipWidth = 2, .flipEffect = Effect::Clear},
                          90,
                          4},
                    Model{"Sample", {.faults = FaultKind::Memory, .sample = 500}, 2000, 8}),
    [](const auto& info) { return info.param.name; });

TEST(Skipping, SparseDamageGivesTheSameCountsWithAndWithoutCheckpoints) {
  const char* source = R"(NVM unsigned bins[600], next; int boots;
    int main(void) {
      boots += next > 0;
      for (; next < 500; next++) { CHECKPOINT bins[next * 7 % 450] += next; if (next % 100 == 0) printf("%u\n", next); }
      return bins[7] & 127;
    })";
  for (const char* define : {"CHECKPOINT=", "CHECKPOINT=checkpoint();"}) {
    const Simulator simulator =
        simulatorOf(source, {.compiler = {.defines = {define}}, .engine = EngineKind::Jit});
    EXPECT_TRUE(checkedSweep(simulator).foundBug());
    EXPECT_TRUE(checkedSweep(simulator, {.faults = FaultKind::Register, .sample = 5000}).foundBug());
  }
}

} // namespace
} // namespace brownout::test
