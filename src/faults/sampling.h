// Draws faults uniformly from the unpruned space. Faults are numbered in the order of the golden run, so a
// first pass counts those of each part, and a second finds the ones whose numbers were drawn.
#pragma once

#include "faults/memory_worker.h"

#include <map>
#include <memory>

namespace brownout::faults {

class Sample {
public:
  /// `memory` is needed only for faults in memory. If there are no more faults than are asked for, draws all.
  Sample(Campaign& campaign, const DataMemory* memory, const std::vector<Stretch>& parts);

  [[nodiscard]] uint64_t population() const { return population_; }
  [[nodiscard]] std::unique_ptr<Worker> makeWorker() const;

private:
  Campaign& campaign_;
  const DataMemory* memory_;
  uint64_t population_ = 0;
  std::map<uint64_t, std::vector<uint64_t>> drawnByPart_; ///< By first step, numbered within the part.
};

} // namespace brownout::faults
