#pragma once

#include "faults/ending.h"
#include "faults/hazard_scout.h"
#include "machine/engine.h"

#include <functional>
#include <optional>

namespace brownout::faults {

/// The run without faults, and what every run with one is measured by. Threads share it.
struct Golden {
  /// Unless `maxSteps` is given, a run with faults hangs after this many times the golden run's steps, plus
  /// some.
  static constexpr uint64_t hangFactor = 10;
  static constexpr uint64_t hangMargin = 100'000;

  /// Gives a fresh tracer for a run from `start`. If it is called again, the earlier trace is void.
  using TracerMaker = std::function<machine::Tracer&(const machine::State& start)>;
  /// For a run that is only there to judge others by. It waits for `runUntraced` or `adopt`.
  struct Later {};

  /// Throws Error if the run traps or does not end. With a tracer of the caller's, `scout` is still to be
  /// done.
  Golden(const machine::Program& program, const machine::Engine& engine,
         const std::vector<std::string>& ignoredGlobals, std::optional<uint64_t> maxSteps,
         const TracerMaker& makeTracer = {});
  Golden(const machine::Program& program, const machine::Engine& engine,
         const std::vector<std::string>& ignoredGlobals, std::optional<uint64_t> maxSteps, Later);

  [[nodiscard]] bool isKnown() const { return run.status != Status::Running; }
  void runUntraced();
  /// Takes for its own end that of a run which has had no fault, and its output.
  void adopt(machine::State& state, const std::vector<machine::Pc>& haltedAt = {});
  void scout();

  const machine::Program& program;
  const machine::Engine& engine;
  ComparedGlobals globals;

  RunResult run;
  Completion completion;         ///< From the first step.
  uint64_t stepLimit;            ///< Until the run is known, its own.
  machine::Price spentByRuntime; ///< The part of the run's usage that went on a runtime in the device.
  /// Whether recovery is nothing but restoring: no hook or runtime runs, and no region is lost.
  bool replaysPlainly = true;

  /// The step after the last that read, from a peripheral register, something that a failure would clear.
  uint64_t registerReadsEnd = 0;

  // What scouting finds.
  uint64_t points = 0; ///< At which the power can fail.
  /// The points of a sweep of single power failures, unless a bound on the depth makes them harder to count.
  std::optional<uint64_t> sweepPoints;
  Leftovers leftovers;
  /// Restoring a checkpoint from before this step may not bring back all that the run goes on to read.
  uint64_t doubtfulUntil = 0;
  bool hasHazards = false;

private:
  void execute(const std::function<machine::Tracer*(const machine::State&)>& makeTracer);
  void takeFindings(const HazardScout& scout);

  std::optional<uint64_t> maxSteps_;
};

} // namespace brownout::faults
