#pragma once

#include "faults/golden.h"

#include <deque>

namespace brownout::faults {

/// Runs ahead of a state with a trace, so that a walk need not interpret the steps at which nothing happens.
class Pilot final : private machine::Tracer {
public:
  /// A walk that has had no event for so many steps does better to ask a pilot.
  static constexpr uint64_t minLeap = 32;

  explicit Pilot(const Golden& golden) : golden_(golden) {}

  /// The first step, from the state's on, that writes NVM, tears, does I/O or is a checkpoint; or else `end`.
  uint64_t nextEventfulStep(const machine::State& from, uint64_t end);
  /// Runs the state to the end of the next step that writes NVM, and gives where it wrote, if that is before
  /// `end`.
  std::optional<machine::Offset> goToNvmWrite(machine::State& state, uint64_t end);
  /// The states that follow are of another run.
  void forget() { knownFrom_ = machine::never; }

private:
  void observe(std::span<const machine::TraceEvent> events) override;

  const Golden& golden_;
  std::optional<machine::State> state_;
  uint64_t knownFrom_ = 0;
  std::deque<uint64_t> eventful_; ///< From `knownFrom_` up to the state's clock.
};

} // namespace brownout::faults
