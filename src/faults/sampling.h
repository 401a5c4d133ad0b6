// Draws faults uniformly from the unpruned space. Faults are numbered in the order of the golden run, so a
// first pass counts those of each short piece of it, and a second visits the pieces whose numbers were drawn.
#pragma once

#include "faults/memory_worker.h"

#include <memory>

namespace brownout::faults {

class Sample {
public:
  struct Piece {
    Stretch steps;
    std::vector<uint64_t> numbers; ///< Of the faults drawn, from its first.
  };

  /// `memory` is needed only for faults in memory. If there are no more faults than are asked for, draws all.
  Sample(Campaign& campaign, const DataMemory* memory, const std::vector<Stretch>& parts);

  [[nodiscard]] uint64_t population() const { return population_; }
  [[nodiscard]] std::unique_ptr<Worker> makeWorker() const;

private:
  Campaign& campaign_;
  const DataMemory* memory_;
  uint64_t population_ = 0;
  std::vector<Piece> drawn_; ///< In order.
};

} // namespace brownout::faults
