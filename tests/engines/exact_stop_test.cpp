// Both engines stop on any step, and take up each other's states.
#include "interp/interpreter.h"
#include "jit/jit.h"
#include "machine/compare.h"
#include "tests/support/random_program.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <numeric>

namespace brownout::test {
namespace {

using machine::State;

const char* const nestedCalls = R"(
  NVM long long total; NVM char line[10];
  struct Pair { long long a; float b; };
  static int fib(int n) { checkpoint(); return n < 2 ? n : fib(n - 1) + fib(n - 2); }
  static struct Pair twice(struct Pair p) { p.a *= 2; p.b *= 2; return p; }
  int (*volatile indirect)(int) = fib;
  int main(void) {
    struct Pair p = {3, 1.5f};
    for (volatile int i = 0; i < 3; i++) {
      char row[i + 1];
      memset(row, i, sizeof row);
      p = twice(p);
      total += indirect(4) + row[i];
      snprintf(line, sizeof line, "%lld", total + p.a);
      puts(line);
    }
    return total;
  })";

/// Compares the engines at every point, in three ways that between them use every way in and out of compiled
/// code.
void expectAgreementEverywhere(const machine::Program& program, uint64_t maxSteps) {
  std::vector<machine::Pc> everyStep(program.code.steps.size());
  std::iota(everyStep.begin(), everyStep.end(), 0);
  const auto jit = jit::makeEngine(program, {.marksWrites = true});
  const auto stepwise = jit::makeEngine(program, {.marksWrites = true, .extraEntries = everyStep});
  machine::StateComparer comparer(program);

  const State start(program);
  State end = start;
  interp::Interpreter().run(end, {.clock = {maxSteps, 0}});
  State expected = start;
  State stepped = start;
  State other = start;
  while (expected.isRunning() && expected.clock.step < maxSteps) {
    interp::advance(expected);
    const machine::Limits limits{.clock =
                                     expected.isRunning() ? expected.clock : machine::Point{maxSteps, 0}};
    SCOPED_TRACE(toString(expected.clock));

    stepwise->run(stepped, limits);
    ASSERT_EQ(comparer.difference(expected, stepped), std::nullopt) << "one point at a time";
    other = start;
    jit->run(other, limits);
    ASSERT_EQ(comparer.difference(expected, other), std::nullopt) << "straight from the start";
    ASSERT_TRUE(!other.isRunning() || comparer.digest(other, {}) == comparer.digest(expected, {}));
    other = expected;
    jit->run(other, {.clock = {maxSteps, 0}});
    ASSERT_EQ(comparer.difference(end, other), std::nullopt) << "from the interpreter's state to the end";
  }
  EXPECT_GT(expected.clock.step, 20U);
}

TEST(ExactStop, InsideNestedCalls) {
  for (const char* target : {"thumbv7m", "msp430", "x86_64"})
    for (const char* level : {"0", "2"})
      expectAgreementEverywhere(
          *programOf(nestedCalls,
                     {.compiler = {.target = target, .optimization = level}, .machine = {.stackSize = 4096}}),
          5000);
}

TEST(ExactStop, InGeneratedPrograms) {
  for (uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const RandomProgram random = randomProgram(seed);
    expectAgreementEverywhere(*programOf(random.source, random.options), 1500);
  }
}

TEST(ExactStop, RecursionDeeperThanTheHostStackAllows) {
  const char* source = "int down(int n) { volatile int v = n; return n ? down(n - 1) + (v == n) : 0; }\n"
                       "int main(void) { return down(2000000) == 2000000 ? 7 : 1; }";
  const Options options{
      .compiler = {.optimization = "1"}, .machine = {.stackSize = 64 << 20}, .engine = EngineKind::Jit};
  EXPECT_EQ(simulatorOf(source, options).run().exitCode, 7);
}

TEST(ExactStop, TheDefaultEngineChangesOverWithoutLosingAStep) {
  const char* source =
      "int main(void) { unsigned h = 1; for (int i = 0; i < 200000; i++) h = h * 31 + i; return h; }";
  const faults::RunResult interpreted = simulatorOf(source, {.engine = EngineKind::Interpreter}).run();
  const faults::RunResult automatic = simulatorOf(source, {.engine = EngineKind::Auto}).run();
  EXPECT_EQ(automatic.steps, interpreted.steps);
  EXPECT_EQ(automatic.exitCode, interpreted.exitCode);
}

} // namespace
} // namespace brownout::test
