// Both engines add up the same time and energy, and stop on the same point within a budget.
#include "interp/interpreter.h"
#include "jit/jit.h"
#include "machine/compare.h"
#include "machine/meter.h"
#include "tests/engines/tariffs.h"
#include "tests/support/random_program.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <random>

namespace brownout::test {
namespace {

using machine::Price;
using machine::State;
using machine::Stop;

TEST(Meter, EnginesStopOnTheSamePointWithinAnyBudget) {
  for (uint64_t seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const RandomProgram sample = randomProgram(seed);
    const std::unique_ptr<machine::Program> program = programOf(sample.source, sample.options);
    program->tariff = randomTariff(*program, random);
    const auto jit = jit::makeEngine(*program, {.marksWrites = true});
    machine::StateComparer comparer(*program);

    State whole(*program);
    jit->run(whole, {.clock = {20'000, 0}});
    State expected(*program);
    State actual(*program);
    for (Stop stop = Stop::Spent; stop == Stop::Spent;) {
      const Price room = quoteNext(expected, *program->tariff).nextPoint() +
                         Price{random() % 4000, random() % 70'000} * (random() % 3);
      const machine::Limits limits{.clock = {20'000, 0}, .spent = expected.spent + room};
      stop = interp::Interpreter().run(expected, limits);
      ASSERT_EQ(jit->run(actual, limits), stop);
      ASSERT_EQ(comparer.difference(expected, actual), std::nullopt);
      ASSERT_TRUE(expected.spent.isWithin(limits.spent));
      ASSERT_TRUE(
          stop != Stop::Spent ||
          !(expected.spent + quoteNext(expected, *program->tariff).nextPoint()).isWithin(limits.spent));
    }
    EXPECT_EQ(comparer.difference(whole, expected), std::nullopt) << "stopping must not change the price";
    EXPECT_GT(whole.spent.ticks, 0U);
  }
}

TEST(Meter, PricesEachWordOfNvmAndStopsInsideALongCopy) {
  const std::unique_ptr<machine::Program> program =
      programOf("NVM char to[400]; const char from[400] = {1}; volatile char x;\n"
                "int main(void) { x = 1; memcpy(to, from, 400); x = to[3]; return 0; }");
  program->tariff = freeTariff(*program);
  program->tariff->nvmRead = {1, 0};
  program->tariff->nvmWrite = {0, 1};
  const auto jit = jit::makeEngine(*program, {});
  State state(*program);
  EXPECT_EQ(jit->run(state, {.spent = {machine::never, 30}}), Stop::Spent);
  EXPECT_EQ(state.clock.position, 30U);
  EXPECT_EQ(jit->run(state, {}), Stop::Ended);
  EXPECT_EQ(state.spent, (Price{101, 100}));
}

} // namespace
} // namespace brownout::test
