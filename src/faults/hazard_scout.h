// Pruning rule 2: finds the stretches of the golden run in which a failure is not certain to be harmless.
//
// A window runs from a checkpoint to a failure. If it has read no input, made no output that must not repeat,
// and nothing that it read before writing has changed or been lost, then a replay retraces it and arrives at
// the same state.
#pragma once

#include "faults/hazard_tracer.h"
#include "machine/engine.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

namespace brownout::faults {

/// What the golden run reads from the stack without having written it since it was last out of use. Those are
/// the only unused bytes that can matter.
struct Leftovers {
  std::vector<machine::Range> ranges;
  uint64_t end = 0; ///< The step after the last such read.
};

class HazardScout final : public HazardTracer {
public:
  /// A checkpoint before `doubtfulUntil` is suspect whatever follows it.
  HazardScout(const machine::State& start, uint64_t doubtfulUntil);

  /// Nothing before this step is kept for the two questions below.
  void forgetBefore(uint64_t step);
  /// The trace must have gone past the stretch by the strategy's depth, or to the end.
  [[nodiscard]] std::vector<Stretch> suspectWithin(Stretch stretch) const;
  /// Failure points or, under a dynamic strategy, pairs of a checkpoint and a failure, in a run of `steps`.
  [[nodiscard]] uint64_t pointsWithin(Stretch stretch, uint64_t steps) const;

  /// That, where sites need not fire and the run has so many failure points. If the depth is no less than the
  /// steps, the trace need not have gone past the stretch.
  [[nodiscard]] uint64_t sitePairsWithin(Stretch stretch, uint64_t steps, uint64_t points) const;
  /// That for the whole trace, with no bound on the depth. It saturates.
  [[nodiscard]] uint64_t allSitePairs(uint64_t points) const;

  /// No checkpoint from this step on is suspect on account of what the trace has shown.
  [[nodiscard]] uint64_t suspectUntil() const { return suspectUntil_; }
  [[nodiscard]] bool foundAny() const { return foundAny_; }
  [[nodiscard]] uint64_t tornPoints() const { return tornPoints_; }
  [[nodiscard]] Leftovers leftovers() const;

private:
  struct Tear {
    uint64_t step;
    uint64_t points;
    uint64_t before; ///< The torn points of earlier steps.
  };

  void onOverwrite(const machine::TraceEvent& write, uint64_t step, const Overwritten& overwritten) override;
  void onLeftoverRead(const machine::TraceEvent& read, uint64_t step, uint8_t bytes) override;
  void onLostRead(const machine::TraceEvent& /*read*/, uint64_t /*step*/) override {}
  void onEvent(const machine::TraceEvent& event, uint64_t step) override;
  /// A replay that starts no later than `cause` goes wrong once `step` has been taken.
  void suspect(uint64_t cause, uint64_t step);
  void add(Stretch stretch);
  void noteSite(uint64_t start);
  [[nodiscard]] uint64_t pointsBefore(uint64_t step) const;

  std::optional<uint64_t> depth_;
  uint64_t doubtfulUntil_;
  uint64_t floor_ = machine::never;
  std::deque<Stretch> stretches_;        ///< In order, and apart.
  std::optional<uint64_t> suspectSince_; ///< In the window that is still open.
  std::deque<Tear> tears_;
  std::deque<uint64_t> starts_{0}; ///< Where sites need not fire: the boot, and the step after each.
  uint64_t startCount_ = 1;
  unsigned __int128 pointsBeforeStarts_ = 0;
  uint64_t suspectUntil_ = 0;

  bool foundAny_ = false;
  uint64_t tornPoints_ = 0;
  std::vector<bool> readAsLeftover_; ///< By byte of the stack, from the top down.
  uint64_t leftoversEnd_ = 0;
};

} // namespace brownout::faults
