#pragma once

#include "ir/module.h"

#include <vector>

namespace brownout::ir {

/// Which blocks lie on every path from the entry to which others.
class Dominators {
public:
  /// Every block must end in a terminator whose targets exist.
  explicit Dominators(const Function& function);

  [[nodiscard]] bool isReachable(BlockId block) const { return subtrees_[block].size != 0; }
  /// A block dominates itself, and every block dominates one that the entry cannot reach.
  [[nodiscard]] bool dominates(BlockId dominator, BlockId block) const;

private:
  /// Numbered so that the blocks a block dominates are `first` to `first + size`. The size is 0 if it is
  /// unreachable.
  struct Subtree {
    uint32_t first = 0;
    uint32_t size = 0;
  };
  std::vector<Subtree> subtrees_;
};

} // namespace brownout::ir
