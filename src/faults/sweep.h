#pragma once

#include "faults/sweep_options.h"
#include "machine/engine.h"

namespace brownout::faults {

/// Gives every fault a verdict. The engine should mark its writes. `maxSteps` bounds the golden run and each
/// recovery. Throws Error if the golden run traps or does not end.
SweepResult sweep(const machine::Program& program, const machine::Engine& engine, const SweepOptions& options,
                  std::optional<uint64_t> maxSteps);

/// The whole sweep, from the folders of all its shards. Throws Error if one is missing, unfinished, given
/// twice or of another campaign.
SweepResult merge(const std::vector<std::filesystem::path>& folders);

} // namespace brownout::faults
