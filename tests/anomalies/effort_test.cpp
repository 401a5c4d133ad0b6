// What `check` can leave undone.
#include "interp/interpreter.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

namespace brownout::test {
namespace {

class CountingEngine final : public machine::Engine {
public:
  machine::Stop run(machine::State& state, const machine::Limits& limits) const override {
    const uint64_t before = state.clock.step;
    const machine::Stop stop = interp::Interpreter().run(state, limits);
    steps += state.clock.step - before;
    return stop;
  }

  mutable uint64_t steps = 0;
};

TEST(Check, RunsAProgramWithNoHazardOnce) {
  const auto program =
      programOf("NVM int last; int main(void) { for (int i = 0; i < 50; i++) { checkpoint(); last = i; } }");
  const CountingEngine engine;
  const anomalies::CheckResult result = anomalies::check(*program, engine, {}, std::nullopt);
  EXPECT_TRUE(result.findings.empty());
  EXPECT_EQ(engine.steps, result.golden.steps);
}

} // namespace
} // namespace brownout::test
