#include "ir/control_flow.h"

#include <algorithm>

namespace brownout::ir {

ControlFlow::ControlFlow(const Function& function)
    : predecessors(function.blocks.size()), isLoopHead(function.blocks.size()) {
  enum class Mark : uint8_t { Unseen, Open, Closed };
  struct Visit {
    BlockId block;
    size_t successorsLeft;
  };
  const auto successors = [&](BlockId block) -> const auto& {
    return function.blocks[block].instructions.back().blocks;
  };
  std::vector<Mark> marks(function.blocks.size(), Mark::Unseen);
  std::vector<Visit> path{{0, successors(0).size()}};
  marks[0] = Mark::Open;
  while (!path.empty()) {
    const BlockId block = path.back().block;
    if (path.back().successorsLeft == 0) {
      marks[block] = Mark::Closed;
      order.push_back(block);
      path.pop_back();
      continue;
    }
    // Last successor first, so that the order stays close to the text's.
    const BlockId next = successors(block)[--path.back().successorsLeft];
    predecessors[next].push_back(block);
    if (marks[next] == Mark::Open) {
      isLoopHead[next] = true;
    } else if (marks[next] == Mark::Unseen) {
      marks[next] = Mark::Open;
      path.push_back({next, successors(next).size()});
    }
  }
  std::ranges::reverse(order);
}

} // namespace brownout::ir
