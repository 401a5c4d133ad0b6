// `--engine auto` foresees how long a run will be, and compiles at once or not at all.
#include "jit/compiled_program.h"
#include "jit/forecast.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

namespace brownout::test {
namespace {

/// The forecast of the whole run after its first 1,000 steps, and its true length.
std::pair<uint64_t, uint64_t> foreseenAndTrue(const std::string& loop, const char* target,
                                              const char* level) {
  const auto program =
      programOf("volatile int x; volatile int n = 3000; int main(void) {" + loop + " return 0; }",
                {.compiler = {.target = target, .optimization = level}});
  jit::Forecast forecast(program->code);
  machine::State state(*program);
  while (!forecast.interpret(state, {.clock = {1000, 0}})) {
  }
  const uint64_t foreseen = forecast.stepsAfter(0);
  while (!forecast.interpret(state, {})) {
  }
  return {foreseen, state.clock.step};
}

TEST(Forecast, ForeseesCountedLoops) {
  for (const char* loop : {"for (int i = 0; i < n; i++) x++;", "for (int i = n; i > -n; i -= 3) x++;",
                           "for (unsigned i = 0; i < 20u * n; i++) x++;",
                           "for (int i = 0; i < n; i++) for (int j = 0; j < n / 300; j++) x++;"}) {
    for (const char* target : {"msp430", "x86_64"}) {
      for (const char* level : {"0", "2"}) {
        SCOPED_TRACE(fmt::format("{} {} -O{}", loop, target, level));
        const auto [foreseen, length] = foreseenAndTrue(loop, target, level);
        EXPECT_GE(foreseen, length);
        EXPECT_LE(foreseen, length * 5 / 4);
      }
    }
  }
}

TEST(Forecast, ForeseesNothingOfACounterThatMovesAway) {
  EXPECT_EQ(foreseenAndTrue("for (x = 1; x > 0; x++) if (x == n) x = -2;", "x86_64", "0").first, 0U);
}

TEST(Forecast, HastensOrPutsOffCompiling) {
  const auto program = programOf("volatile int x; int main(void) { while (x < 9) x++; return 0; }");
  const jit::Plan plan(*program, {});
  const uint32_t main = program->module->find("main")->index;
  const auto stepsUntilCompiled = [&](double aheadPerStep) {
    jit::CompiledProgram compiled(*program, plan, jit::Mode::Plain);
    uint64_t clock = 0;
    while (!compiled.find(main)) {
      clock += 100;
      compiled.noteInterpreted(main, 100, clock,
                               static_cast<uint64_t>(aheadPerStep * static_cast<double>(clock)));
    }
    return clock;
  };
  const uint64_t unforeseen = stepsUntilCompiled(0);
  EXPECT_LT(stepsUntilCompiled(1000), unforeseen / 50);
  EXPECT_GE(stepsUntilCompiled(0.01), unforeseen);
  EXPECT_LE(stepsUntilCompiled(0.01), 2 * unforeseen);
}

} // namespace
} // namespace brownout::test
