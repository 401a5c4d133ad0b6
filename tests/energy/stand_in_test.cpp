// A simulation that serves as its own golden run gives what it would with one made in advance.
#include "energy/simulate.h"
#include "energy/stand_in.h"
#include "report/energy.h"
#include "support/error.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace brownout::test {
namespace {

std::string programEndingWith(std::string_view ending) {
  return R"(NVM unsigned short total; volatile char done;
    int main(void) {
      unsigned short x = 1;
      for (int round = 0; round < 40; round++) {
        checkpoint();
        for (int i = 0; i < 300; i++) x = x * 5 + i;
        total = x;
        if (round % 16 == 0) printf("%u\n", x);
      })" +
         std::string(ending) + "}";
}

std::string jsonOrError(const std::function<energy::SimulationResult()>& simulate) {
  try {
    return report::json(simulate());
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(StandIn, ChangesNoResult) {
  for (const auto& [ending, expected] :
       {std::pair("return 3;", R"("outcome": "correct")"), std::pair("while (!done) {}", R"("halted")"),
        std::pair("return 1 / done;", "trapped at step"), std::pair("for (;;) total++;", "step limit")}) {
    for (const char* strategy : {"manual", "hibernus", "quickrecall", "chinchilla"}) {
      const Simulator simulator = simulatorOf(
          programEndingWith(ending), {.strategy = strategy, .device = "msp430fr5969", .maxSteps = 2'000'000});
      for (const char* supply : {"200uW", "50mW", "square:1mW:0.01Hz:duty=0.1%", "1nW"}) {
        SCOPED_TRACE(fmt::format("{} {} {}", ending, strategy, supply));
        const energy::SimulationOptions options{
            .source = std::make_shared<supply::Source>(supply::parseSupply(supply)), .farads = 10e-6};
        const std::string result = jsonOrError([&] { return simulator.simulate(options); });
        EXPECT_EQ(result, jsonOrError([&] { return energy::simulate(simulator.energySetup(), options); }));
        if (supply == std::string_view("200uW")) {
          EXPECT_THAT(result, testing::HasSubstr(expected));
        }
      }
    }
  }
}

TEST(StandIn, NoticesALoopThatOnlySavesWithinAFewStretches) {
  const Simulator simulator =
      simulatorOf(programEndingWith("for (;;) checkpoint();"), {.device = "msp430fr5969"});
  const energy::Setup known = simulator.energySetup();
  const faults::Golden& golden = known.golden;
  const energy::Setup setup{known.program,
                            {golden.program, golden.engine, {}, {}, faults::Golden::Later{}},
                            known.device,
                            known.strategy};
  energy::StandIn standIn(setup, {});
  machine::State state(golden.program);
  while (state.isRunning()) {
    golden.engine.run(state, {.checkpoints = state.checkpoints + 1});
    standIn.look(state, 0);
  }
  EXPECT_EQ(state.status, machine::Status::Halted);
  EXPECT_LE(state.checkpoints, 3 * golden.run.checkpoints);

  const energy::Setup listed{known.program,
                             {golden.program, golden.engine, {}, {}, faults::Golden::Later{}},
                             known.device,
                             known.strategy};
  const energy::StandIn unused(listed, {.recordsEvents = true});
  EXPECT_TRUE(listed.golden.isKnown());
}

} // namespace
} // namespace brownout::test
