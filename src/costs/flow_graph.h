// One function's machine code as a graph of single instructions, with what the model cannot see folded in.
#pragma once

#include "costs/machine_code.h"

#include <vector>

namespace brownout::costs {

/// Whether the model chooses among several successors here.
bool isDecision(const ir::Block& block);

struct Node {
  struct Way {
    uint32_t to = 0;
    double cycles = 0;
  };
  Cost cost;                      ///< With the helper that it calls, and every trip of a loop of its own.
  Origin origin;                  ///< A neighbour's, where the back end gave none.
  ir::BlockId home = ir::none;    ///< Of its machine block.
  ir::BlockId decides = ir::none; ///< The block whose decision this branch makes, or helps to make.
  double frequency = 1;
  std::vector<Way> ways;

  [[nodiscard]] std::vector<uint32_t> successors() const;
};

/// The first node is the entry, and the last is an empty one that stands for leaving the function.
using FlowGraph = std::vector<Node>;

/// Parts that grow with an operand go straight to `costs`, which must have the function's shape.
FlowGraph buildFlowGraph(const ir::Function& function, const MachineFunction& code, const Cpu& cpu,
                         std::vector<BlockCosts>& costs);

} // namespace brownout::costs
