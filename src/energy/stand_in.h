#pragma once

#include "energy/options.h"
#include "energy/setup.h"
#include "faults/watchdog.h"

namespace brownout::energy {

/// Until its first failure, a run on a supply takes the very steps of the golden run. So that is made only
/// when the two part, and one that never loses power serves as its own.
///
/// The golden run is needed in advance if it halts. Finding that out late ends the state as Halted, and the
/// simulation must then be made again.
class StandIn {
public:
  StandIn(const Setup& setup, const SimulationOptions& options);

  /// After each stretch. Makes the golden run if this one seems not to end, or stops too often for the saving
  /// to matter.
  void look(machine::State& state, uint64_t saves) {
    if (nextLook_ != machine::never && (++stretches_ == nextStretchLook_ || state.clock.step >= nextLook_))
      lookNow(state, saves);
  }
  /// Makes the golden run, unless it is known.
  void giveUp(machine::State& state);
  /// Of the state's checkpoints, `savesAnywhere` were not the program's calls.
  void finish(machine::State& state, uint64_t savesAnywhere);

private:
  void lookNow(machine::State& state, uint64_t saves);

  const Setup& setup_;
  uint64_t nextLook_ = machine::never;
  // A loop that only saves or sleeps takes few steps and much time.
  uint64_t stretches_ = 0;
  uint64_t nextStretchLook_ = 64;
};

} // namespace brownout::energy
