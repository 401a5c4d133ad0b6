#include "transform/linear_scan.h"

#include <algorithm>
#include <set>

namespace brownout::transform {
namespace {

struct Interval {
  ir::ValueId value = ir::none;
  size_t begin = SIZE_MAX;
  size_t end = 0;
};

std::vector<Interval> intervalsOf(const ir::Function& function, const ir::ControlFlow& flow,
                                  const ir::Liveness& liveness) {
  std::vector<Interval> intervals(function.values.size());
  size_t position = 0;
  const auto touch = [&](ir::ValueId value) {
    intervals[value] = {value, std::min(intervals[value].begin, position), position};
  };
  for (ir::ValueId parameter = 0; parameter < function.parameters.size(); ++parameter)
    touch(parameter);
  for (const ir::BlockId block : flow.order) {
    const std::vector<ir::Instruction>& instructions = function.blocks[block].instructions;
    for (size_t i = 0; i < instructions.size(); ++i) {
      const ir::Instruction& instruction = instructions[i];
      const bool isPhi = instruction.opcode == ir::Opcode::Phi;
      position += isPhi ? 0 : 1;
      if (!isPhi && (i == 0 || instructions[i - 1].opcode == ir::Opcode::Phi || instruction.isTerminator()))
        std::ranges::for_each(liveness.before(block, i), touch);
      for (const ir::Operand& operand : instruction.operands)
        if (operand.isLocal() && instruction.takesStep())
          touch(operand.value);
      if (instruction.result != ir::none)
        touch(instruction.result);
    }
  }
  return intervals;
}

} // namespace

std::vector<bool> chooseSpills(const ir::Function& function, const ir::ControlFlow& flow,
                               const ir::Liveness& liveness, const std::vector<bool>& needsNoRegister,
                               unsigned registers, unsigned wordSize) {
  std::vector<Interval> intervals = intervalsOf(function, flow, liveness);
  std::erase_if(intervals,
                [&](const Interval& each) { return each.begin >= each.end || needsNoRegister[each.value]; });
  std::ranges::stable_sort(intervals, {}, &Interval::begin);
  const auto width = [&](ir::ValueId value) {
    return (function.values[value].type->storeSize + wordSize - 1) / wordSize;
  };

  std::vector<bool> spilled(function.values.size());
  std::set<std::pair<size_t, ir::ValueId>> activeByEnd;
  uint64_t used = 0;
  for (const Interval& interval : intervals) {
    // A result can take the register of an operand that dies in making it.
    for (; !activeByEnd.empty() && activeByEnd.begin()->first <= interval.begin;
         activeByEnd.erase(activeByEnd.begin()))
      used -= width(activeByEnd.begin()->second);
    activeByEnd.emplace(interval.end, interval.value);
    for (used += width(interval.value); used > registers; activeByEnd.erase(std::prev(activeByEnd.end()))) {
      spilled[activeByEnd.rbegin()->second] = true;
      used -= width(activeByEnd.rbegin()->second);
    }
  }
  return spilled;
}

} // namespace brownout::transform
