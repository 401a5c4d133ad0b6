#pragma once

#include "ir/module.h"

#include <vector>

namespace brownout::ir {

/// The shape of a function's blocks, leaving out those that the entry cannot reach.
struct ControlFlow {
  explicit ControlFlow(const Function& function);

  std::vector<BlockId> order; ///< Reverse postorder.
  std::vector<std::vector<BlockId>> predecessors;
  std::vector<bool> isLoopHead; ///< Every cycle passes through one.
};

} // namespace brownout::ir
