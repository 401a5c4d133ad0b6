// Ends runs that do not end themselves.
#pragma once

#include "machine/compare.h"
#include "machine/engine.h"

#include <optional>
#include <vector>

namespace brownout::faults {

/// The step limit of a run with no golden run to measure it by.
inline constexpr uint64_t defaultMaxSteps = 100'000'000'000;

/// A loop that comes back to the same state with no I/O and no change outside the stack.
struct Spin {
  uint64_t period = 0;
  /// The call chain of its outermost, earliest step, so that it is the same wherever the loop was noticed.
  std::vector<machine::Pc> place;
};

/// Looks for a spin at ever longer intervals and at the step limit. A state that spins does so from then on,
/// so whether a run halts does not depend on when it was looked at.
class Watchdog {
public:
  static constexpr uint64_t maxSpinPeriod = 16'384;

  /// With `provesHangs`, a state that comes round again, changing memory on the way, is put straight at the
  /// step limit. Only its status and clock then mean anything.
  Watchdog(const machine::Program& program, const machine::Engine& engine, bool provesHangs = false)
      : engine_(engine), provesHangs_(provesHangs), comparer_(program) {}

  /// Allows `maxSteps` from the state's clock on. The first look is after `quietSteps`.
  void start(const machine::State& state, uint64_t maxSteps, uint64_t quietSteps = 4 * maxSpinPeriod);
  /// As Engine::run, but may also end the state as Halted, somewhere in its spin, or as StepLimit.
  machine::Stop run(machine::State& state, machine::Limits limits);
  [[nodiscard]] uint64_t stepsLeft(const machine::State& state) const { return limit_ - state.clock.step; }
  /// Of the state that last halted.
  [[nodiscard]] const Spin& spin() const { return spin_; }

  /// The step at which a run has been round its spin exactly once, given a state of it from before the spin
  /// and a later step at which it spins.
  uint64_t haltingStep(const machine::State& before, uint64_t spinningStep);

  /// A spin is noticed late. This puts a state that has halted back to an earlier one of its run, from before
  /// the spin, and gives the point at which it halts exactly.
  machine::Point rewindHalted(machine::State& state, const machine::State& earlier);

  /// Looks now.
  std::optional<Spin> findSpin(const machine::State& state, bool mayChangeMemory = false);

private:
  const machine::Engine& engine_;
  bool provesHangs_;
  machine::StateComparer comparer_;
  std::optional<machine::State> scratch_;
  uint64_t start_ = 0;
  uint64_t nextLook_ = 0;
  uint64_t limit_ = 0;
  Spin spin_;
};

} // namespace brownout::faults
