#pragma once

#include "faults/results.h"
#include "machine/engine.h"

#include <functional>

namespace brownout::faults {

struct RunOptions {
  Scenario scenario;
  /// Keeps a log of inputs and outputs. A program that uses ScEpTIC's profiling calls always has one.
  bool logs = false;
  bool listsGlobals = false;
  /// If set, is told of each step before it is taken.
  std::function<void(uint64_t step, const SourcePlace& place, const std::string& instruction)> onStep;
};

/// Whether such a run saves checkpoints, and so is better off with an engine that marks its writes.
bool mayFail(const machine::Program& program, const RunOptions& options);

/// Runs the program to its end. `maxSteps` counts from the last recovery. Throws Error if the scenario names
/// a point that cannot exist.
RunResult runOnce(const machine::Program& program, const machine::Engine& engine, const RunOptions& options,
                  uint64_t maxSteps);

/// The result of a state that has ended. Takes its output.
RunResult summarize(machine::State& state);

/// Why a run did not end well, with the place; empty if it exited or halted.
std::string whyUnfinished(const RunResult& run);

} // namespace brownout::faults
