#include "costs/flow_graph.h"

#include "costs/arithmetic.h"
#include "costs/helpers.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace brownout::costs {
namespace {

bool isShift(const ir::Instruction* instruction) {
  return instruction && instruction->type->isInteger() &&
         (instruction->opcode == ir::Opcode::Shl || instruction->opcode == ir::Opcode::LShr ||
          instruction->opcode == ir::Opcode::AShr);
}

bool movesMemory(const ir::Instruction* instruction) {
  using enum ir::Intrinsic;
  if (!instruction || instruction->opcode != ir::Opcode::Call || instruction->arguments.size() < 3)
    return false;
  if (instruction->intrinsic != None)
    return instruction->intrinsic == Memcpy || instruction->intrinsic == Memmove ||
           instruction->intrinsic == Memset;
  const ir::Constant* callee = instruction->callee().constant;
  return callee && callee->symbol &&
         (callee->symbol->name == "memcpy" || callee->symbol->name == "memmove" ||
          callee->symbol->name == "memset");
}

/// The mean size of the arguments that a call passes by value, or 0.
double bytesByValue(const ir::Instruction* instruction) {
  double bytes = 0;
  double count = 0;
  if (instruction)
    for (const ir::ParameterAttributes& argument : instruction->arguments)
      if (argument.byValue) {
        bytes += static_cast<double>(argument.byValue->allocSize);
        ++count;
      }
  return count == 0 ? 0 : bytes / count;
}

class Builder {
public:
  Builder(const ir::Function& function, const MachineFunction& code, const Cpu& cpu,
          std::vector<BlockCosts>& costs)
      : function_(function), code_(code), cpu_(cpu), wordBytes_(isMsp430(cpu.core) ? 2 : 4), costs_(costs) {}

  FlowGraph build() {
    uint32_t count = 0;
    for (const MachineBlock& block : code_) {
      starts_.push_back(count);
      count += block.instructions.size() + 1;
    }
    starts_.push_back(count);
    for (uint32_t i = 0; i < code_.size(); ++i)
      addBlock(i);
    graph_.emplace_back();
    meterMergedCalls();
    return std::move(graph_);
  }

private:
  [[nodiscard]] const ir::Instruction* at(Origin origin) const { return instructionAt(function_, origin); }
  InstructionCost& costAt(Origin origin) { return costs_[origin.block].instructions[origin.index]; }

  /// Each block ends with an empty node, so that none is without one.
  void addBlock(uint32_t index) {
    const MachineBlock& block = code_[index];
    const std::vector<Origin> origins = originsIn(block);
    const uint32_t exit = starts_.back();
    for (size_t i = 0; i < origins.size(); ++i) {
      const MachineInstruction& instruction = block.instructions[i];
      Node node{.cost = instruction.cost + calleeCost(instruction, origins[i]),
                .origin = origins[i],
                .home = block.home,
                .frequency = block.frequency};
      const Node::Way next{static_cast<uint32_t>(graph_.size() + 1)};
      switch (instruction.flow) {
      case Flow::Next: node.ways = {next}; break;
      case Flow::Jump: node.ways = {{starts_[instruction.target]}}; break;
      case Flow::Return: node.ways = {{exit}}; break;
      case Flow::Branch: node.ways = {next, {starts_[instruction.target], instruction.cyclesIfTaken}}; break;
      case Flow::MayReturn: node.ways = {next, {exit, instruction.cyclesIfTaken}}; break;
      case Flow::Dispatch:
        for (const uint32_t successor : block.successors)
          node.ways.push_back({starts_[successor]});
      }
      if (node.ways.size() > 1)
        node.decides = decider(block, i);
      graph_.push_back(std::move(node));
      if (instruction.flow == Flow::Branch && instruction.target == index &&
          graph_.back().decides == ir::none)
        foldLoop(starts_[index]);
    }
    const bool fallsThrough = std::ranges::count(block.successors, index + 1) > 0;
    graph_.push_back({.home = block.home, .ways = {{fallsThrough ? starts_[index + 1] : exit}}});
  }

  /// Spills and copies have no origin. They are put with the instruction before them, or else the one after.
  [[nodiscard]] std::vector<Origin> originsIn(const MachineBlock& block) const {
    const auto isKnown = [](const MachineInstruction& code) {
      return code.origin.isKnown() && !code.isPrologue;
    };
    const auto first = std::ranges::find_if(block.instructions, isKnown);
    Origin latest = first == block.instructions.end() ? Origin{} : first->origin;
    std::vector<Origin> origins;
    for (const MachineInstruction& instruction : block.instructions) {
      if (isKnown(instruction))
        latest = instruction.origin;
      origins.push_back(instruction.isPrologue ? Origin{} : latest);
    }
    return origins;
  }

  [[nodiscard]] ir::BlockId decider(const MachineBlock& block, size_t index) const {
    const auto decides = [&](ir::BlockId id) { return id != ir::none && isDecision(function_.blocks[id]); };
    const MachineInstruction& branch = block.instructions[index];
    if (const ir::Instruction* source = at(branch.origin);
        source && !source->isTerminator() && branch.flow != Flow::MayReturn)
      return ir::none;
    if (decides(branch.origin.block))
      return branch.origin.block;
    // If-conversion puts a decision's condition on a jump or return from elsewhere.
    for (size_t i = index; i-- > 0;)
      if (block.instructions[i].isCompare && decides(block.instructions[i].origin.block))
        return block.instructions[i].origin.block;
    return decides(block.last) ? block.last : ir::none;
  }

  /// What a shift by a loop, or by a helper with one, adds to its fixed cost.
  Cost shiftCost(Origin origin, const Cost& perBit, uint64_t width) {
    const ir::Instruction* shift = at(origin);
    if (!isShift(shift) || shift->type->bits > width)
      return static_cast<double>(width) / 2 * perBit;
    const uint64_t mask = std::bit_ceil(uint64_t{shift->type->bits}) - 1;
    if (const ir::Constant* count = shift->operands[1].constant;
        count && count->kind == ir::ConstantKind::Scalar)
      return static_cast<double>(count->bits[0] & mask) * perBit;
    costAt(origin).scaled = {.operand = 1, .mask = mask, .perUnit = perBit};
    return {};
  }

  /// The nodes from `first` on are a loop that the model lacks.
  void foldLoop(uint32_t first) {
    Node& branch = graph_.back();
    const double takenCycles = branch.ways.back().cycles;
    branch.ways.pop_back();
    Cost trip{.cycles = takenCycles};
    for (uint32_t i = first; i < graph_.size(); ++i)
      trip += std::exchange(graph_[i].cost, {});
    // The MSP430 shifts one bit at a time. Thumb loops to copy a large argument, and to retry an atomic.
    if (isMsp430(cpu_.core))
      branch.cost = shiftCost(branch.origin, trip, 16);
    else
      branch.cost = excess(std::max(1.0, bytesByValue(at(branch.origin)) / wordBytes_) * trip, {takenCycles});
  }

  Cost calleeCost(const MachineInstruction& call, Origin origin) {
    if (call.callee.empty())
      return {};
    const Helper helper = findHelper(call.callee, cpu_);
    const bool isMetered = helper.unit == Helper::Unit::Word && movesMemory(at(origin));
    if (isMetered)
      costAt(origin).perWord = helper.perUnit;
    if (!call.callsHelper)
      return {};
    if (helper.unit == Helper::Unit::Bit)
      return helper.fixed + shiftCost(origin, helper.perUnit, 32);
    return helper.fixed + (isMetered ? 0 : bytesByValue(at(origin)) / wordBytes_) * helper.perUnit;
  }

  /// Where tail merging leaves one call of `memcpy` for several, that call has no origin.
  void meterMergedCalls() {
    constexpr uint64_t longestInlined = 64;
    for (ir::BlockId block = 0; block < costs_.size(); ++block)
      for (uint32_t index = 0; index < costs_[block].instructions.size(); ++index) {
        const ir::Instruction* call = at({block, index});
        Cost& perWord = costAt({block, index}).perWord;
        if (!movesMemory(call) || perWord.cycles > 0)
          continue;
        const ir::Constant* size = call->operands[2].constant;
        if (!size || (size->kind == ir::ConstantKind::Scalar && size->bits[0] > longestInlined))
          perWord = findHelper(call->operands[1].type->isPointer() ? "memcpy" : "memset", cpu_).perUnit;
      }
  }

  const ir::Function& function_;
  const MachineFunction& code_;
  Cpu cpu_;
  double wordBytes_;
  std::vector<BlockCosts>& costs_;
  std::vector<uint32_t> starts_; ///< The first node of each machine block, and then the exit.
  FlowGraph graph_;
};

} // namespace

std::vector<uint32_t> Node::successors() const {
  std::vector<uint32_t> nodes;
  nodes.reserve(ways.size());
  for (const Way& way : ways)
    nodes.push_back(way.to);
  return nodes;
}

bool isDecision(const ir::Block& block) {
  const std::vector<ir::BlockId>& successors = block.instructions.back().blocks;
  return std::ranges::any_of(successors, [&](ir::BlockId id) { return id != successors.front(); });
}

FlowGraph buildFlowGraph(const ir::Function& function, const MachineFunction& code, const Cpu& cpu,
                         std::vector<BlockCosts>& costs) {
  return Builder(function, code, cpu, costs).build();
}

} // namespace brownout::costs
