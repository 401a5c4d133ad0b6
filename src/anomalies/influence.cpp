#include "anomalies/influence.h"

#include <algorithm>

namespace brownout::anomalies {
namespace {

using ir::BlockId;

const std::vector<BlockId>& successors(const ir::Function& function, BlockId block) {
  return function.blocks[block].instructions.back().blocks;
}

/// The blocks reached from the successors of `from` without passing `barrier` or `from` itself.
std::vector<BlockId> reached(const ir::Function& function, BlockId from, BlockId barrier) {
  std::vector<bool> seen(function.blocks.size());
  std::vector<BlockId> order;
  const auto visit = [&](BlockId block) {
    for (const BlockId next : successors(function, block)) {
      if (!seen[next] && next != barrier)
        order.push_back(next);
      seen[next] = true;
    }
  };
  visit(from);
  for (size_t i = 0; i < order.size(); ++i) // NOLINT(modernize-loop-convert): it grows.
    if (order[i] != from)
      visit(order[i]);
  return order;
}

/// The nearest block that every way on passes through. A way that ends in `unreachable`, as after `exit`,
/// does not count. In a loop that never ends, coming round to the branch again takes the place of returning.
BlockId joinOf(const ir::Function& function, BlockId branch) {
  const auto returns = [&](BlockId block) {
    return function.blocks[block].instructions.back().opcode == ir::Opcode::Ret;
  };
  const std::vector<BlockId> ahead = reached(function, branch, ir::none);
  const bool canReturn = std::ranges::any_of(ahead, returns);
  const auto escapes = [&](BlockId block) { return canReturn ? returns(block) : block == branch; };
  for (const BlockId candidate : ahead)
    if (!std::ranges::any_of(reached(function, branch, candidate), escapes))
      return candidate;
  return ir::none;
}

} // namespace

const Influence& Influences::of(machine::Pc branch) {
  const auto [found, isNew] = known_.try_emplace(branch);
  Influence& influence = found->second;
  if (!isNew)
    return influence;
  const machine::FunctionCode& code = code_.functionAt(branch);
  influence.join = joinOf(*code.function, code_.steps[branch].block);
  for (const BlockId block : reached(*code.function, code_.steps[branch].block, influence.join)) {
    for (machine::Pc pc = code.blockStarts[block]; pc < code.end && code_.steps[pc].block == block; ++pc) {
      if (code_.steps[pc].action != machine::Action::Store)
        continue;
      const ir::Operand& address = code_.steps[pc].instruction->operands[1];
      if (!address.isLocal() ||
          std::ranges::count(code.locals, address.value, &machine::LocalVariable::value) > 0)
        influence.stores.push_back(pc);
    }
  }
  return influence;
}

} // namespace brownout::anomalies
