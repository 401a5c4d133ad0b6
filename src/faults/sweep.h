#pragma once

#include "faults/results.h"
#include "machine/engine.h"

#include <optional>
#include <string>
#include <vector>

namespace brownout::faults {

struct SweepOptions {
  bool prune = true;
  unsigned threads = 0;                    ///< 0 means one for each core.
  std::vector<std::string> ignoredGlobals; ///< Glob patterns.
};

/// Gives every power failure a verdict. The engine should mark its writes. `maxSteps` bounds the golden run
/// and each recovery. Throws Error if the golden run traps or does not end.
SweepResult sweep(const machine::Program& program, const machine::Engine& engine, const SweepOptions& options,
                  std::optional<uint64_t> maxSteps);

} // namespace brownout::faults
