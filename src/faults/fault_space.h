// Numbers the faults of a sweep in the order of the golden run, so that a sample can be drawn from them.
#pragma once

#include "faults/memory_worker.h"

#include <memory>

namespace brownout::faults {

/// Serves one thread, either to count or to try. Its stretches must come in order.
class FaultSpace {
public:
  virtual ~FaultSpace() = default;

  /// How many faults the stretch has.
  virtual uint64_t count(Stretch stretch) = 0;
  /// The numbers ascend, and count from the stretch's first fault. Some may wait for `finishPart`.
  virtual void tryFaults(Stretch stretch, const std::vector<uint64_t>& numbers, Tally& tally) = 0;
  virtual void finishPart(Tally& /*tally*/) {}
};

/// `memory` is needed only for faults in memory.
std::unique_ptr<FaultSpace> makeFaultSpace(Campaign& campaign, const DataMemory* memory);

} // namespace brownout::faults
