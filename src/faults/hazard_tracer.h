#pragma once

#include "faults/shadows.h"
#include "faults/timeline.h"
#include "machine/state.h"

#include <variant>

namespace brownout::faults {

/// Picks out of a trace the accesses that a failure could make a difference to, given what the strategy
/// restores.
class HazardTracer : public machine::Tracer {
public:
  /// The trace starts at `state`, as if a window did. With `asOneWindow`, a dynamic strategy's checkpoint is
  /// taken to be there and nowhere else.
  explicit HazardTracer(const machine::State& state, bool asOneWindow = false);

  [[nodiscard]] const StepCounts& checkpointSteps() const { return checkpointSteps_; }
  [[nodiscard]] std::optional<machine::Sieve> sieve() const final;

protected:
  /// A write to NVM that a replay would read and that no restore would undo.
  virtual void onOverwrite(const machine::TraceEvent& write, uint64_t step,
                           const Overwritten& overwritten) = 0;
  /// A read of stack bytes, a bit for each, that were not written since they were last out of use.
  virtual void onLeftoverRead(const machine::TraceEvent& read, uint64_t step, uint8_t bytes) = 0;
  /// A read of a volatile region that a checkpoint before it did not save.
  virtual void onLostRead(const machine::TraceEvent& read, uint64_t step) = 0;
  virtual void onStackPointer(const machine::TraceEvent& /*move*/, uint64_t /*step*/) {}
  /// Any other event that is not an access.
  virtual void onEvent(const machine::TraceEvent& event, uint64_t step) = 0;

  [[nodiscard]] bool hasCheckpoint() const { return hasCheckpoint_; }

  const machine::Program& program_;
  const machine::MemoryMap& map_;
  const bool passesSites_; ///< No checkpoint call begins a window.

private:
  void observe(std::span<const machine::TraceEvent> events) final;
  template <typename Shadow>
  void observeWith(Shadow& shadow, std::span<const machine::TraceEvent> events);
  void accessBelowNvmGlobals(const machine::TraceEvent& event);
  void report(const machine::TraceEvent& write, const Overwritten& overwritten);

  std::variant<WindowShadow, DepthShadow, SiteShadow> shadow_;
  StackShadow stack_;
  machine::Offset shadowedBegin_;
  machine::Offset keptBegin_; ///< From here on, memory is NVM that no restore touches.
  bool hasCheckpoint_;
  const machine::Versions* versions_; ///< Of the last checkpoint.
  StepCounts checkpointSteps_;
};

} // namespace brownout::faults
