// Follows samples through registers, memory and the branches that they decide, to see when they are used.
#pragma once

#include "machine/program.h"

#include <optional>
#include <vector>

namespace brownout::anomalies {

struct InputUse {
  uint64_t sampleStep = 0; ///< The latest sample from this call that can be the one used.
  uint64_t useStep = 0;
};

/// The first uses of what one call in the source samples.
struct SampleSite {
  uint32_t input = 0;
  machine::Pc pc = 0;
  /// Anything that reads it after a checkpoint, or that has an effect on an arm which it chose before one.
  std::optional<InputUse> afterCheckpoint;
  /// A branch, an output or the exit code, with no checkpoint since the sample.
  std::optional<InputUse> beforeCheckpoint;
};

/// Interprets the first `steps` of the golden run.
std::vector<SampleSite> findInputUses(const machine::Program& program, uint64_t steps);

} // namespace brownout::anomalies
