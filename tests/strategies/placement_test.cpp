#include "strategies/placements.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace brownout::test {
namespace {

using testing::HasSubstr;

uint64_t sitesMet(const char* strategy, std::string_view source) {
  const faults::RunResult run = simulatorOf(source, {.strategy = strategy}).run();
  EXPECT_EQ(run.status, faults::Status::Exited) << run.trap;
  return run.checkpoints;
}

std::string refusal(std::string_view source, const Options& options) {
  return errorOf([&] { simulatorOf(source, options); });
}

const char* const loops = R"(static int twice(int x) { return 2 * x; }
  int main(void) {
    int sum = 0;
    for (int i = 0; i < 3; i++) { checkpoint(); for (int k = 0; k < 5; k++) sum += k; sum = twice(sum); }
    return sum;
  })";

TEST(Placement, EachStrategyMeetsItsOwnSitesAndNoOthers) {
  const std::map<std::string_view, uint64_t> expected{
      {"manual", 3},        {"dino", 4},       {"mementos-loop", 18}, {"mementos-timer", 18},
      {"mementos-call", 3}, {"periodic", 18},  {"dice", 18},          {"chinchilla", 18},
      {"hibernus", 0},      {"hibernus++", 0}, {"quickrecall", 0},    {"ratchet", 37}};
  ASSERT_EQ(strategies::catalogue().size(), expected.size());
  for (const strategies::Strategy& strategy : strategies::catalogue()) {
    const Simulator simulator = simulatorOf(loops, {.strategy = std::string(strategy.name)});
    EXPECT_EQ(simulator.run().exitCode, 140) << strategy.name;
    EXPECT_EQ(simulator.run().checkpoints, expected.at(strategy.name)) << strategy.name;
    EXPECT_FALSE(simulator.difftest({.seed = 1, .rounds = 2}).mismatch) << strategy.name;
  }
}

TEST(Placement, DenseSitesLieOnEveryWayToRepeat) {
  const char* const recursion =
      "static int down(int n) { return n ? down(n - 1) + 1 : 0; } int main(void) { return down(10); }";
  EXPECT_EQ(sitesMet("mementos-loop", recursion), 0U);
  EXPECT_EQ(sitesMet("periodic", recursion), 20U) << "on the way down and on the way back";
  EXPECT_EQ(sitesMet("periodic", "#include <setjmp.h>\njmp_buf at; int n; int main(void) { setjmp(at); if "
                                 "(++n < 7) longjmp(at, 1); }"),
            7U);
  EXPECT_GE(sitesMet("periodic", R"(char text[] = "twelve chars"; int main(void) { return strlen(text); })"),
            12U);
}

TEST(Placement, OwnCallsDoNothingEvenThroughAPointerOrWithAResult) {
  const char* const source = R"(int __mementos_checkpoint(void) { return 7; }
    void (*volatile save)(void) = checkpoint;
    int main(void) { save(); return __mementos_checkpoint(); })";
  EXPECT_EQ(sitesMet("manual", source), 2U);
  EXPECT_EQ(sitesMet("mementos-loop", source), 0U);
  EXPECT_EQ(simulatorOf(source, {.strategy = "mementos-loop"}).run().exitCode, 0);
}

TEST(Placement, ASiteInTheLibraryIsReportedAtTheUsersCall) {
  const anomalies::CheckResult result =
      simulatorOf("NVM int n; char text[] = \"abc\";\nint main(void) {\n"
                  "n = 5;\nint length = strlen(text);\nn += length;\nreturn n; }",
                  {.strategy = "mementos-loop"})
          .check();
  ASSERT_EQ(result.findings.size(), 1U);
  ASSERT_TRUE(result.findings[0].checkpoint);
  EXPECT_EQ(result.findings[0].checkpoint->callChain.front().line, 4U);
}

TEST(Placement, EmittedCodeLinksWithARealCheckpoint) {
  const Scratch scratch;
  const std::filesystem::path program =
      scratch.write("program.c", withPrelude(R"(char text[40] = "abcdef"; _Atomic int n;
    int main(void) {
      for (int i = 0; i < 3; i++) { checkpoint(); memmove(text + 1, text, 8); n += i; }
      printf("%s %d ", text, n);
    })"));
  const std::filesystem::path runtime =
      scratch.write("runtime.c", R"(int printf(const char*, ...); static int count;
    void checkpoint(void) { count++; }
    __attribute__((destructor)) static void report(void) { printf("%d", count); })");
  for (const char* strategy : {"ratchet", "mementos-loop", "dino"}) {
    const Options options{.files = {program}, .compiler = {.target = "x86_64"}, .strategy = strategy};
    const Finished linked =
        execute({BROWNOUT_CLANG_PATH, "-no-pie", scratch.write("placed.ll", emit(options, EmitFormat::Text)),
                 runtime, "-o", scratch.path("placed")});
    ASSERT_EQ(linked.status, 0) << linked.err;
    EXPECT_EQ(execute({scratch.path("placed")}).out,
              fmt::format("aaaabcdef 3 {}", Simulator(options).run().checkpoints));
  }
}

TEST(Placement, WhatCannotApplyIsRefused) {
  const char* const empty = "int main(void) { checkpoint(); }";
  EXPECT_THAT(refusal(empty, {.strategy = "rachet"}), HasSubstr("did you mean 'ratchet'"));
  EXPECT_THAT(refusal(empty, {.strategy = "dynamic"}), HasSubstr("needs --depth"));
  EXPECT_THAT(refusal(empty, {.machine = {.strategy = {.depth = 3}}, .strategy = "ratchet"}),
              HasSubstr("--depth does not apply"));
  EXPECT_THAT(refusal(empty, {.machine = {.until = machine::Until{"checkpoint"}}, .strategy = "dice"}),
              HasSubstr("name another function"));
  EXPECT_THAT(refusal("void sceptic_after_checkpoint(void) {} int main(void) {}", {.strategy = "ratchet"}),
              HasSubstr("hook"));
  EXPECT_EQ(strategies::placementNamed("dense", "--sites"), strategies::placeDensely);
  EXPECT_THROW(strategies::placementNamed("everywhere", "--sites"), Error);
}

} // namespace
} // namespace brownout::test
