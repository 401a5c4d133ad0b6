#pragma once

#include "faults/worker.h"

#include <memory>

namespace brownout::faults {

/// The golden run's parts, for threads and shards to take. They depend on nothing but its length and the kind
/// of work, so neither does any result.
std::vector<Stretch> cutIntoParts(uint64_t steps, const SweepOptions& options);

/// Takes a part's tally, which is not whole if the sweep was stopped in it.
using PartTaker = std::function<void(uint64_t part, Tally& tally, bool isWhole)>;

/// Sweeps the parts listed in `wanted`, in ascending order, on threads of its own. `onPart` is called for one
/// at a time, and `keepGoing` now and then on the caller's thread.
void sweepParts(const std::vector<Stretch>& parts, const std::vector<uint64_t>& wanted, unsigned threads,
                const std::function<std::unique_ptr<Worker>()>& makeWorker, const PartTaker& onPart,
                const std::function<bool()>& keepGoing);

} // namespace brownout::faults
