#pragma once

#include "faults/golden.h"
#include "faults/sweep_options.h"

namespace brownout::faults {

/// Covers all that decides a sweep's result, and nothing else: not the engine, the threads, the shard, nor
/// the folder that the program was compiled in.
Digest fingerprintOf(const Golden& golden, const SweepOptions& options);

} // namespace brownout::faults
