#include "energy/stand_in.h"

#include "faults/endless_poll.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace brownout::energy {
namespace {

constexpr uint64_t firstLook = 4 * faults::Watchdog::maxSpinPeriod;
constexpr uint64_t leastStepsPerSave = 256;

/// Under these, saving changes what the program does or what its steps cost.
bool noticesSaves(const machine::Program& program) {
  return program.runtime || program.hooks.beforeCheckpoint || program.hooks.afterCheckpoint ||
         program.tariff->barrier;
}

} // namespace

StandIn::StandIn(const Setup& setup, const SimulationOptions& options) : setup_(setup) {
  // Events past an unseen halt would count toward their limit.
  if (noticesSaves(setup.golden.program) || options.recordsEvents)
    setup.requireGolden();
  if (!setup.golden.isKnown())
    nextLook_ = std::min(firstLook, setup.golden.stepLimit);
}

void StandIn::lookNow(machine::State& state, uint64_t saves) {
  const faults::Golden& golden = setup_.golden;
  nextLook_ = std::min(llvm::SaturatingMultiply<uint64_t>(state.clock.step, 2), golden.stepLimit);
  nextStretchLook_ = std::max(nextStretchLook_, 2 * stretches_);
  if (state.isRunning() &&
      (state.clock.step < saves * leastStepsPerSave || !faults::endlessPollText(state).empty() ||
       faults::Watchdog(golden.program, golden.engine).findSpin(state)))
    giveUp(state);
}

void StandIn::giveUp(machine::State& state) {
  nextLook_ = machine::never;
  if (setup_.golden.isKnown())
    return;
  setup_.requireGolden();
  if (setup_.golden.run.status == machine::Status::Halted)
    state.status = machine::Status::Halted;
}

void StandIn::finish(machine::State& state, uint64_t savesAnywhere) {
  if (state.isRunning() || state.status == machine::Status::Halted || setup_.golden.isKnown())
    return giveUp(state);
  machine::State ended = state;
  ended.checkpoints -= savesAnywhere;
  setup_.requireGolden(&ended);
}

} // namespace brownout::energy
