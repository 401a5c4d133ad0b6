#include "anomalies/influence.h"

#include "machine/variables.h"

#include <algorithm>

namespace brownout::anomalies {
namespace {

using ir::BlockId;
using machine::Action;
using machine::Pc;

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
BlockId findJoin(const ir::Function& function, BlockId branch) {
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

/// The index of the operand that a step writes through, if it does so itself.
std::optional<size_t> writtenOperand(const machine::Program& program, const machine::Step& step) {
  if (step.action == Action::Store)
    return 1;
  const uint32_t callee = program.code.directCallee(step);
  const machine::Service service =
      callee == ir::none ? machine::Service::Body : program.callees[callee].service;
  const bool isBulk = (service == machine::Service::Copy || service == machine::Service::Fill) &&
                      !step.instruction->arguments.empty();
  return isBulk || step.action == Action::Modify || step.action == Action::CompareExchange
             ? std::optional<size_t>(0)
             : std::nullopt;
}

} // namespace

machine::Range wholeVariableAt(const machine::State& state, machine::Offset offset) {
  const std::optional<machine::VariableView> variable = variableAt(state, offset);
  return variable ? variable->range : machine::Range{offset, offset + 1};
}

const Influences::Region& Influences::regionOf(Pc branch) {
  const auto [found, isNew] = regions_.try_emplace(branch);
  Region& region = found->second;
  if (!isNew)
    return region;
  const machine::FunctionCode& code = code_.functionAt(branch);
  region.join = findJoin(*code.function, code_.steps[branch].block);
  for (const BlockId block : reached(*code.function, code_.steps[branch].block, region.join)) {
    for (const ir::Instruction& phi : code.function->blocks[block].instructions)
      if (phi.opcode == ir::Opcode::Phi)
        region.definitions[phi.result] = ir::none;
    for (Pc pc = code.blockStarts[block]; pc < code.end && code_.steps[pc].block == block; ++pc) {
      const machine::Step& step = code_.steps[pc];
      region.definitions[step.instruction->result] = pc;
      if (step.action == Action::Call || writtenOperand(program_, step))
        region.writers.push_back(pc);
    }
  }
  return region;
}

const Influences::Effects& Influences::effectsOf(uint32_t function) {
  const auto [found, isNew] = effects_.try_emplace(function);
  Effects& effects = found->second;
  const machine::FunctionCode& code = code_.functions[function];
  std::map<ir::ValueId, const machine::Step*> definitions;
  for (Pc pc = code.entry; isNew && pc < code.end; ++pc) {
    const machine::Step* step = &code_.steps[pc];
    definitions[step->instruction->result] = step;
    if (std::optional<size_t> operand = writtenOperand(program_, *step)) {
      const auto definition = [&] { return definitions[step->instruction->operands[*operand].value]; };
      for (; step->instruction->operands[*operand].isLocal() && definition() &&
             definition()->instruction->opcode == ir::Opcode::GetElementPtr;
           operand = 0)
        step = definition();
      if (step->instruction->operands[*operand].isLocal())
        effects.writesThroughPointers |= !definition() || definition()->action != Action::Local;
      else if (const auto* global = program_.map.variableAt(
                   *code_.at(code_.operands[step->operands + *operand], nullptr) - program_.map.origin))
        effects.globals.insert(global);
    } else if (step->action == Action::Call && code_.calls[step->detail].callee != ir::none) {
      const Effects inner = effectsOf(code_.calls[step->detail].callee);
      effects.globals.insert(inner.globals.begin(), inner.globals.end());
      effects.writesThroughPointers |= inner.writesThroughPointers;
    }
  }
  return effects;
}

std::optional<Influences::Pointer> Influences::resolve(const machine::State& state, const Region& region,
                                                       const machine::Step& user, size_t operand) const {
  const ir::Operand& pointer = user.instruction->operands[operand];
  if (!pointer.type->isPointer())
    return std::nullopt;
  const auto defined = pointer.isLocal() ? region.definitions.find(pointer.value) : region.definitions.end();
  if (defined == region.definitions.end())
    return Pointer{*state.operand(user, operand), true};
  if (defined->second == ir::none)
    return std::nullopt;
  const machine::Step& step = code_.steps[defined->second];
  const ir::Instruction& instruction = *step.instruction;
  const bool derives =
      instruction.opcode == ir::Opcode::GetElementPtr || instruction.opcode == ir::Opcode::BitCast;
  const std::optional<Pointer> base =
      derives || step.action == Action::Load ? resolve(state, region, step, 0) : std::nullopt;
  const machine::MemoryMap& map = program_.map;
  if (base && derives)
    return base->isExact && instruction.offset.terms.empty()
               ? Pointer{(base->address + instruction.offset.constant) & map.addressMask, true}
               : Pointer{base->address, false};
  if (!base || !base->isExact || !map.permits(base->address, map.wordSize, false))
    return std::nullopt;
  Pointer loaded{0, true};
  std::copy_n(state.memory.data() + (base->address - map.origin), map.wordSize,
              reinterpret_cast<uint8_t*>(&loaded.address));
  return loaded;
}

std::vector<machine::Range> Influences::writtenByArms(const machine::State& state) {
  const Region& region = regionOf(state.top().pc);
  const machine::MemoryMap& map = program_.map;
  std::vector<machine::Range> ranges;
  const auto add = [&](const machine::Step& step, size_t operand) {
    const std::optional<Pointer> pointer = resolve(state, region, step, operand);
    const uint64_t size = step.action == Action::Store ? step.instruction->operands[0].type->storeSize : 1;
    if (!pointer || !map.permits(pointer->address, size, true))
      return;
    const machine::Offset offset = pointer->address - map.origin;
    ranges.push_back(pointer->isExact && step.action == Action::Store
                         ? machine::Range{offset, static_cast<machine::Offset>(offset + size)}
                         : wholeVariableAt(state, offset));
  };
  for (const Pc pc : region.writers) {
    const machine::Step& step = code_.steps[pc];
    if (const std::optional<size_t> operand = writtenOperand(program_, step)) {
      add(step, *operand);
    } else if (const uint32_t callee = code_.calls[step.detail].callee; callee != ir::none) {
      const Effects& effects = effectsOf(callee);
      for (const machine::PlacedVariable* global : effects.globals)
        if (!global->variable->inLibrary)
          ranges.push_back(global->range);
      for (size_t i = 0; effects.writesThroughPointers && i < step.instruction->arguments.size(); ++i)
        add(step, i);
    }
  }
  return ranges;
}

} // namespace brownout::anomalies
