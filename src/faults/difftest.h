// Runs a second engine beside the interpreter and compares whole states.
#pragma once

#include "faults/results.h"
#include "machine/engine.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace brownout::faults {

struct DifftestOptions {
  uint64_t seed = 1;
  /// After the run without faults, so many with seeded power failures and flipped bits.
  unsigned rounds = 8;
};

struct Mismatch {
  unsigned round = 0; ///< 0 is the run without faults.
  uint64_t step = 0;  ///< The first after which the states differ.
  SourcePlace place;
  std::string instruction;
  std::string difference; ///< The interpreter's value against the other engine's.
};

struct DifftestResult {
  uint64_t seed = 0;
  RunResult golden;    ///< By the interpreter.
  unsigned rounds = 0; ///< With faults.
  uint64_t steps = 0;
  uint64_t comparisons = 0;
  uint64_t faults = 0;
  std::optional<Mismatch> mismatch;
};

/// Makes the engine under test. Its own code must be able to stop at each of `steps`.
using EngineMaker =
    std::function<std::unique_ptr<machine::Engine>(bool marksWrites, const std::vector<machine::Pc>& steps)>;

DifftestResult difftest(const machine::Program& program, const EngineMaker& makeEngine,
                        const DifftestOptions& options, uint64_t maxSteps);

} // namespace brownout::faults
