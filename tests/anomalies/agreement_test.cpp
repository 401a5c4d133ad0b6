// Ties `check` to `sweep` on generated programs.
#include "anomalies/datum.h"
#include "faults/recovery.h"
#include "interp/interpreter.h"
#include "machine/diagnosis.h"
#include "tests/support/random_program.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace brownout::test {
namespace {

using anomalies::Finding;
using anomalies::Kind;

/// Replays a finding by hand, and expects the variable to hold the value that the finding says a replay sees.
void expectReplayShowsTheValue(const machine::Program& program, const Finding& finding) {
  const interp::Interpreter interpreter;
  machine::State golden(program);
  interpreter.run(golden, {.clock = {finding.first.step, 0}});
  std::vector<anomalies::Datum> named;
  for (machine::Offset offset = program.map.nvmBegin; offset < program.map.size; ++offset)
    if (program.map.nvmGlobals.contains(offset) || offset >= golden.top().stackPointer)
      if (anomalies::Datum datum = anomalies::datumAt(golden, offset);
          datum.name() == finding.variable + finding.member)
        named.push_back(std::move(datum));

  machine::State state(program);
  faults::Recovery recovery;
  for (const faults::Point checkpoint : finding.scenario.checkpoints) {
    interpreter.run(state, {.clock = checkpoint});
    recovery.saveAnywhere(state);
  }
  while (interpreter.run(state, {.clock = finding.scenario.failures[0],
                                 .checkpoints = state.checkpoints + 1}) == machine::Stop::Checkpoint)
    recovery.save(state);
  recovery.failAndRecover(state);
  EXPECT_NE(finding.seen, finding.expected) << finding.message;
  EXPECT_TRUE(std::ranges::any_of(named, [&](const anomalies::Datum& datum) {
    return datum.valueIn(golden) == finding.expected && datum.valueIn(state) == finding.seen;
  })) << finding.message;
}

class Agreement : public testing::TestWithParam<uint64_t> {};

TEST_P(Agreement, EveryBadSweepHasAFindingWhoseReplayShowsIt) {
  constexpr uint64_t batch = 30;
  unsigned bad = 0;
  unsigned replays = 0;
  for (uint64_t seed = 1000 + GetParam() * batch; seed < 1000 + (GetParam() + 1) * batch && !HasFailure();
       ++seed) {
    RandomProgram random = randomProgram(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, random.source));
    random.options.engine = seed % 4 == 0 ? EngineKind::Jit : EngineKind::Interpreter;
    const Simulator simulator = simulatorOf(random.source, random.options);
    const bool sweepIsBad = simulator.sweep({.prune = false, .threads = 1}).foundBug();
    const anomalies::CheckResult result = simulator.check();
    bad += sweepIsBad ? 1 : 0;
    EXPECT_TRUE(!sweepIsBad || result.foundBug());
    EXPECT_TRUE(!sweepIsBad || simulator.check({.evaluate = false}).foundBug());

    const auto program = programOf(random.source, random.options);
    for (const Finding& finding : result.findings) {
      EXPECT_TRUE(sweepIsBad || !finding.verdict || finding.verdict->outcome == faults::Outcome::Correct);
      EXPECT_TRUE(sweepIsBad || finding.kind != Kind::DataAccess || !finding.isBug());
      const bool isAboutAValue = finding.kind == Kind::DataAccess || finding.kind == Kind::ActivationRecord;
      if (isAboutAValue && !finding.harmless && !finding.variable.starts_with("*") &&
          !finding.variable.starts_with("heap") && finding.variable != "unused stack") {
        expectReplayShowsTheValue(*program, finding);
        ++replays;
      }
    }
  }
  EXPECT_GT(bad, 0U);
  EXPECT_GT(replays, batch / 4);
}

INSTANTIATE_TEST_SUITE_P(Batches, Agreement, testing::Range<uint64_t>(0, 6));

} // namespace
} // namespace brownout::test
