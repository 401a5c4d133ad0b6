// No shortcut may change a count.
#include "report/json.h"
#include "tests/faults/sweep_checks.h"
#include "tests/support/random_program.h"

#include <gtest/gtest.h>

namespace brownout::test {
namespace {

class GeneratedPrograms : public testing::TestWithParam<uint64_t> {};

TEST_P(GeneratedPrograms, PruningChangesNoCount) {
  constexpr uint64_t batch = 25;
  unsigned withBugs = 0;
  for (uint64_t seed = GetParam() * batch; seed < (GetParam() + 1) * batch && !HasFailure(); ++seed) {
    RandomProgram random = randomProgram(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, random.source));
    random.options.engine = seed % 4 == 0 ? EngineKind::Jit : EngineKind::Interpreter;
    withBugs += checkedSweep(simulatorOf(random.source, random.options)).foundBug() ? 1 : 0;
  }
  EXPECT_GT(withBugs, 0U);
  EXPECT_LT(withBugs, batch);
}

INSTANTIATE_TEST_SUITE_P(Batches, GeneratedPrograms, testing::Range<uint64_t>(0, 8));

const char* const longCounter = R"(NVM unsigned counts[8];
  int main(void) {
    for (unsigned i = 0; i < 1500; i++) { checkpoint(); if (i % 7 == 0) counts[i * i % 8]++; }
    return counts[1];
  })";

TEST(Pruning, EnginesAndThreadsGiveTheSameResult) {
  const Scratch scratch;
  const std::filesystem::path file = scratch.write("counter.c", withPrelude(longCounter));
  const auto sweep = [&](EngineKind engine, unsigned threads) {
    return report::json(Simulator({.files = {file}, .engine = engine}).sweep({.threads = threads}));
  };
  const std::string expected = sweep(EngineKind::Interpreter, 1);
  EXPECT_EQ(sweep(EngineKind::Jit, 4), expected);
  EXPECT_EQ(sweep(EngineKind::Auto, 3), expected);
}

TEST(Pruning, HoldsAcrossPartsAndManyWindows) {
  const faults::SweepResult result = checkedSweep(simulatorOf(longCounter, {.engine = EngineKind::Jit}));
  EXPECT_GT(result.golden.steps, 5 * 4096U);
  EXPECT_EQ(result.runs, 2 * 215U) << "one before and one after each increment";
}

TEST(Pruning, StaysExactWhenWindowNumbersWrap) {
  // Window 2 writes first, and the window whose number wraps round to that reads first.
  const auto sweep = [](const char* first, const char* last) {
    return simulatorOf(fmt::format("NVM int n; int main(void) {{ int t = 0; checkpoint(); {}\n"
                                   "for (int i = 0; i < 65535; i++) checkpoint(); {} return t; }}",
                                   first, last))
        .sweep();
  };
  EXPECT_TRUE(sweep("n = 1;", "n++;").foundBug());
  EXPECT_EQ(sweep("t = n;", "n = 2;").runs, 0U);
}

TEST(Pruning, AProgramWithNoHazardNeedsNoRun) {
  const faults::SweepResult result =
      simulatorOf(
          "NVM int last; int main(void) { for (int i = 0; i < 100000; i++) { checkpoint(); last = i; } }")
          .sweep();
  EXPECT_EQ(result.runs, 0U);
  EXPECT_EQ(result.pointsWith(faults::Outcome::Correct), result.golden.steps);
}

} // namespace
} // namespace brownout::test
