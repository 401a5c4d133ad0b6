#pragma once

#include "faults/recovery.h"
#include "faults/results.h"
#include "machine/bus.h"
#include "machine/engine.h"

#include <optional>

namespace brownout::faults {

/// A place in the golden run, with the checkpoint that a failure there would go back to.
class Follower {
public:
  /// Where sites need not fire, none does unless `takeCheckpoint` says so, or all do with `firesEverySite`.
  Follower(const machine::Program& program, const machine::Engine& engine, bool firesEverySite = false);

  /// Going back starts again from the first step.
  void moveTo(Point point);
  /// Adds any output to `calls`.
  machine::Effects advance(std::vector<OutputCall>* calls = nullptr);
  /// Takes a straight run of so many steps.
  void advanceStraight(uint64_t steps);
  /// Follows a run that has just recovered instead, and can then only advance.
  void takeUp(const machine::State& recovered, const Recovery& recovery);
  /// Under a dynamic strategy, makes the checkpoint fall here.
  void takeCheckpoint();
  /// Under a dynamic strategy: goes to where another is, and takes the checkpoint there. If that
  /// is no site but the boot or a recovery, it keeps what the other has.
  void branchFrom(const Follower& other);

  /// Under a dynamic strategy: whether `branchFrom` can start here.
  [[nodiscard]] bool canBranch() const;
  [[nodiscard]] const machine::State& state() const { return state_; }
  [[nodiscard]] const Recovery& recovery() const { return recovery_; }
  [[nodiscard]] Point checkpointPoint() const { return checkpointPoint_; }
  /// The state at the checkpoint or, before any, the first. It is only kept for a program that has inputs.
  [[nodiscard]] const machine::State& windowStart() const { return windowStart_; }

private:
  void beginWindow();

  const machine::Engine& engine_;
  bool savesAtCalls_;
  machine::State state_;
  machine::State windowStart_;
  Recovery recovery_;
  Point checkpointPoint_;
  std::optional<machine::State> ahead_;
  std::optional<machine::State> first_;
};

} // namespace brownout::faults
