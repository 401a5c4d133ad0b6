#include "machine/code.h"

#include "machine/assembly.h"
#include "machine/constants.h"
#include "machine/private_locals.h"
#include "support/error.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace brownout::machine {
namespace {

using ir::Opcode;

constexpr uint64_t maxRegisterWords = uint64_t{1} << 27;

Action actionOf(const ir::Instruction& instruction) {
  if (instruction.isPure())
    return Action::Pure;
  switch (instruction.opcode) {
  case Opcode::Ret: return Action::Return;
  case Opcode::Br: return instruction.operands.empty() ? Action::Jump : Action::Branch;
  case Opcode::Switch: return Action::Switch;
  case Opcode::IndirectBr: return Action::IndirectBranch;
  case Opcode::Unreachable: return Action::Unreachable;
  case Opcode::Alloca: return Action::Allocate;
  case Opcode::Load: return Action::Load;
  case Opcode::Store: return Action::Store;
  case Opcode::AtomicRmw: return Action::Modify;
  case Opcode::CmpXchg: return Action::CompareExchange;
  case Opcode::Fence: return Action::Nothing;
  case Opcode::VaArg: return Action::VaArg;
  case Opcode::Call: break;
  default: return Action::Refuse;
  }
  const ir::Constant* callee = instruction.callee().constant;
  if (callee && callee->kind == ir::ConstantKind::Assembly)
    return !isHarmlessAssembly(callee->text) ? Action::Refuse
           : instruction.result == ir::none  ? Action::Nothing
                                             : Action::Assembly;
  return familyOf(instruction.intrinsic) == ir::IntrinsicFamily::Math ? Action::Math : Action::Call;
}

class FunctionBuilder {
public:
  FunctionBuilder(Code& code, FunctionCode& out, const MemoryMap& map, const std::vector<Callee>& callees,
                  std::unordered_map<const ir::Constant*, Slot>& constantSlots)
      : code_(code), out_(out), function_(*out.function), map_(map), callees_(callees),
        constantSlots_(constantSlots), localBelow_(function_.values.size(), ir::none) {}

  void build() {
    out_.flow.emplace(function_);
    placeLocals();
    numberSteps();
    assignSlots();
    const std::vector<bool> isPrivate = findPrivateLocals(out_);
    for (Pc pc = out_.entry; pc < out_.end; ++pc)
      fill(code_.steps[pc], isPrivate);
  }

private:
  /// The first local is the highest, next to the return address.
  void placeLocals() {
    std::vector<bool> isLocal(function_.values.size());
    uint64_t below = 0;
    for (const ir::Instruction& instruction : function_.blocks[0].instructions) {
      if (instruction.opcode != Opcode::Alloca)
        continue;
      const ir::Constant* count = instruction.operands.empty() ? nullptr : instruction.operands[0].constant;
      if (!instruction.operands.empty() && (!count || count->kind != ir::ConstantKind::Scalar))
        continue;
      const uint64_t copies = count ? count->bits[0] : 1;
      const uint64_t alignment =
          instruction.alignment ? instruction.alignment : instruction.subject->alignment;
      if (alignment > map_.stackAlignment || copies > map_.size || instruction.subject->allocSize > map_.size)
        continue;
      const uint64_t size = copies * instruction.subject->allocSize;
      if (below + size > map_.stack.size())
        continue;
      below = alignUp(below + size, alignment);
      out_.locals.push_back({instruction.result, static_cast<uint32_t>(below), static_cast<uint32_t>(size),
                             instruction.subject});
      localBelow_[instruction.result] = below;
      isLocal[instruction.result] = true;
    }
    out_.localsSize = alignUp(below, map_.stackAlignment);
    out_.liveness.emplace(function_, *out_.flow, std::move(isLocal));
  }

  void numberSteps() {
    out_.entry = code_.steps.size();
    out_.blockStarts.resize(function_.blocks.size());
    for (const ir::BlockId block : out_.flow->order) {
      out_.blockStarts[block] = code_.steps.size();
      for (const ir::Instruction& instruction : function_.blocks[block].instructions)
        if (instruction.takesStep())
          code_.steps.push_back({.instruction = &instruction,
                                 .action = actionOf(instruction),
                                 .function = function_.index,
                                 .block = block});
    }
    out_.end = code_.steps.size();

    std::vector<ir::ValueId> kept;
    for (Pc pc = out_.entry; pc < out_.end; ++pc) {
      const uint32_t callee =
          code_.steps[pc].action == Action::Call ? calleeOf(*code_.steps[pc].instruction) : ir::none;
      if (callee == ir::none || callees_[callee].service != Service::SetJump)
        continue;
      code_.setJumps.push_back(pc);
      std::ranges::copy(code_.liveValues(pc + 1), std::back_inserter(kept));
    }
    std::ranges::sort(kept);
    std::ranges::unique_copy(kept, std::back_inserter(out_.keptForLongJump));
  }

  /// Values that die in their own block share registers with those of other blocks, which keeps frames small.
  void assignSlots() {
    out_.slots.assign(function_.values.size(), ir::none);
    uint64_t next = 0;
    const auto assign = [&](ir::ValueId value) {
      out_.slots[value] = next;
      next += function_.values[value].type->words;
      if (next > maxRegisterWords)
        throw Error("function '{}' holds more than the limit of {} words in registers", function_.name,
                    maxRegisterWords);
      out_.registerWords = std::max<uint32_t>(out_.registerWords, next);
    };
    for (ir::ValueId value = 0; value < function_.values.size(); ++value)
      if (value < function_.parameters.size() || localBelow_[value] != ir::none ||
          out_.liveness->outlivesItsBlock(value) || std::ranges::binary_search(out_.keptForLongJump, value))
        assign(value);
    const uint64_t shared = next;
    for (const ir::Block& block : function_.blocks) {
      next = shared;
      for (const ir::Instruction& instruction : block.instructions)
        if (instruction.result != ir::none && out_.slots[instruction.result] == ir::none)
          assign(instruction.result);
    }
  }

  void fill(Step& step, const std::vector<bool>& isPrivate) {
    const ir::Instruction& instruction = *step.instruction;
    step.result = instruction.result == ir::none ? 0 : out_.slots[instruction.result];
    step.operands = code_.operands.size();
    for (const ir::Operand& operand : instruction.operands)
      code_.operands.push_back(slotOf(operand));

    if (std::vector<Control> controls = controlsOf(instruction, map_.architecture); !controls.empty()) {
      step.action = Action::Control;
      step.detail = code_.controls.size();
      code_.controls.push_back(std::move(controls));
    } else if (step.action == Action::Allocate && localBelow_[instruction.result] != ir::none) {
      step.action = Action::Local;
      step.detail = localBelow_[instruction.result];
    } else if (step.action == Action::Load || step.action == Action::Store) {
      const ir::Operand& address = instruction.operands.back();
      step.isPrivate = address.isLocal() && isPrivate[address.value] && map_.stackIsPrivate();
    } else if (step.action == Action::Call) {
      step.detail = code_.calls.size();
      code_.calls.push_back(callSite(instruction));
    } else if (instruction.isTerminator()) {
      step.detail = code_.edges.size();
      for (const ir::BlockId target : instruction.blocks)
        code_.edges.push_back(edge(step.block, target));
    }
  }

  Slot slotOf(const ir::Operand& operand) {
    if (operand.isLocal())
      return out_.slots[operand.value];
    const auto [found, isNew] =
        constantSlots_.emplace(operand.constant, code_.constants.size() | constantFlag);
    if (isNew)
      appendConstant(*operand.constant, map_, code_.constants);
    if (code_.constants.size() > maxRegisterWords)
      throw Error("the constant operands take more than the limit of {} words", maxRegisterWords);
    return found->second;
  }

  /// Searching a wide phi for each of its edges would take quadratic time.
  size_t positionOf(ir::BlockId from, const ir::Instruction& phi) {
    constexpr size_t widestSearched = 32;
    if (phi.blocks.size() <= widestSearched)
      return std::ranges::find(phi.blocks, from) - phi.blocks.begin();
    const auto [positions, isNew] = widePhis_.try_emplace(&phi);
    for (size_t i = 0; isNew && i < phi.blocks.size(); ++i)
      positions->second.emplace(phi.blocks[i], i);
    return positions->second.at(from);
  }

  Edge edge(ir::BlockId from, ir::BlockId to) {
    Edge result{.target = out_.blockStarts[to]};
    for (const ir::Instruction& phi : function_.blocks[to].instructions) {
      if (phi.opcode != Opcode::Phi)
        break;
      const ir::Operand& incoming = phi.operands[positionOf(from, phi)];
      result.moves.push_back(
          {slotOf(incoming), out_.slots[phi.result], static_cast<uint32_t>(phi.type->words)});
    }
    return result;
  }

  [[nodiscard]] const ir::Function* calledFunction(const ir::Instruction& call) const {
    const ir::Constant* callee = call.callee().constant;
    if (!callee)
      return nullptr;
    if (call.intrinsic != ir::Intrinsic::None)
      return static_cast<const ir::Function*>(callee->symbol);
    std::vector<Word> address;
    appendConstant(*callee, map_, address);
    return map_.functionAt(address[0]);
  }

  [[nodiscard]] uint32_t calleeOf(const ir::Instruction& call) const {
    const ir::Function* callee = calledFunction(call);
    return callee ? callee->index : ir::none;
  }

  [[nodiscard]] CallSite callSite(const ir::Instruction& call) const {
    CallSite site{.callee = calleeOf(call)};
    const ir::Type& type = site.callee == ir::none ? *call.subject : *calledFunction(call)->type;
    site.fixedArguments = type.variadic ? type.parameters().size() : call.arguments.size();
    if (call.intrinsic == ir::Intrinsic::None)
      site.area = layOutCall(call, site.fixedArguments, map_);
    return site;
  }

  Code& code_;
  FunctionCode& out_;
  const ir::Function& function_;
  const MemoryMap& map_;
  const std::vector<Callee>& callees_;
  std::unordered_map<const ir::Constant*, Slot>& constantSlots_;
  std::vector<uint32_t> localBelow_;
  std::unordered_map<const ir::Instruction*, std::unordered_map<ir::BlockId, size_t>> widePhis_;
};

} // namespace

Code::Code(const ir::Module& module, const MemoryMap& map, const std::vector<Callee>& callees)
    : functions(module.functions.size()) {
  std::unordered_map<const ir::Constant*, Slot> constantSlots;
  for (const ir::Function& function : module.functions) {
    functions[function.index].function = &function;
    if (callees[function.index].service == Service::Body)
      FunctionBuilder(*this, functions[function.index], map, callees, constantSlots).build();
  }
}

std::vector<ir::ValueId> Code::liveValues(Pc pc) const {
  const Step& step = steps[pc];
  const FunctionCode& code = functions[step.function];
  const size_t index = step.instruction - code.function->blocks[step.block].instructions.data();
  std::vector<ir::ValueId> live;
  std::ranges::set_union(code.liveness->before(step.block, index), code.keptForLongJump,
                         std::back_inserter(live));
  return live;
}

} // namespace brownout::machine
