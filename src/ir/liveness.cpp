// Walks up from each use to its definition, so the cost follows the live ranges and not values times blocks.
// Brandner et al., "Computing Liveness Sets for SSA-Form Programs".
#include "ir/liveness.h"

#include <algorithm>
#include <set>

namespace brownout::ir {

Liveness::Liveness(const Function& function, const ControlFlow& flow, std::vector<bool> ignored)
    : function_(&function), ignored_(std::move(ignored)), outlivesBlock_(function.values.size()),
      liveOut_(function.blocks.size()) {
  struct Use {
    BlockId block;
    bool atEnd;
  };
  std::vector<BlockId> definedIn(function.values.size(), 0);
  std::vector<std::vector<Use>> uses(function.values.size());
  for (const BlockId block : flow.order) {
    for (const Instruction& instruction : function.blocks[block].instructions) {
      if (instruction.result != none)
        definedIn[instruction.result] = block;
      const bool isPhi = instruction.opcode == Opcode::Phi;
      if (!isPhi && !instruction.takesStep())
        continue;
      for (size_t i = 0; i < instruction.operands.size(); ++i)
        if (const Operand& operand = instruction.operands[i]; operand.isLocal() && !ignored_[operand.value])
          uses[operand.value].push_back({isPhi ? instruction.blocks[i] : block, isPhi});
    }
  }

  std::vector<ValueId> lastLiveIn(function.blocks.size(), none);
  for (ValueId value = 0; value < uses.size(); ++value) {
    std::vector<Use>& work = uses[value];
    while (!work.empty()) {
      const auto [block, atEnd] = work.back();
      work.pop_back();
      if (atEnd && (liveOut_[block].empty() || liveOut_[block].back() != value)) {
        liveOut_[block].push_back(value);
        outlivesBlock_[value] = true;
      }
      if (block == definedIn[value] || lastLiveIn[block] == value)
        continue;
      lastLiveIn[block] = value;
      for (const BlockId predecessor : flow.predecessors[block])
        work.push_back({predecessor, true});
    }
  }
  for (const BlockId block : flow.order)
    addLandmarks(block);
}

/// They lie at least as far apart as they are large, so their memory follows the length of the block.
void Liveness::addLandmarks(BlockId block) {
  constexpr size_t leastDistance = 128;
  size_t index = function_->blocks[block].instructions.size();
  for (size_t distance = std::max(leastDistance, liveOut_[block].size()); index > distance;) {
    index -= distance;
    std::vector<ValueId> live = before(block, index);
    distance = std::max(leastDistance, live.size());
    landmarks_.emplace(std::pair(block, index), std::move(live));
  }
}

std::vector<ValueId> Liveness::before(BlockId block, size_t index) const {
  const std::vector<Instruction>& instructions = function_->blocks[block].instructions;
  const auto landmark = landmarks_.lower_bound({block, index});
  const bool hasLandmark = landmark != landmarks_.end() && landmark->first.first == block;
  const std::vector<ValueId>& known = hasLandmark ? landmark->second : liveOut_[block];
  std::set<ValueId> live(known.begin(), known.end());
  for (size_t i = hasLandmark ? landmark->first.second : instructions.size(); i-- > index;) {
    live.erase(instructions[i].result);
    if (!instructions[i].takesStep())
      continue;
    for (const Operand& operand : instructions[i].operands)
      if (operand.isLocal() && !ignored_[operand.value])
        live.insert(operand.value);
  }
  return {live.begin(), live.end()};
}

} // namespace brownout::ir
