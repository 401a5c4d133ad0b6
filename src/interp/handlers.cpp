// The quick way to take each common kind of step, and the choice among them. `execute` can take any step, and
// is left all that is rare or would trap.
#include "interp/decoded.h"

#include "interp/executor.h"
#include "machine/stack.h"
#include "machine/stint.h"
#include "machine/successor.h"
#include "semantics/encoding.h"
#include "semantics/intrinsics.h"
#include "semantics/lane_operation.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <utility>

namespace brownout::interp {
namespace {

using ir::Opcode;
using ir::Predicate;
using machine::Action;
using machine::Address;
using machine::Step;
using machine::Word;
using semantics::Fault;
using Next = const DecodedStep*;

struct DecodedOperands {
  const Word* operator[](size_t index) const {
    return work.values[step->isConstant[index] ? 1 : 0] + step->slots[index];
  }

  const DecodedStep* step;
  const Workspace& work;
};

Word operand(const DecodedStep* step, size_t index, const Workspace& work) {
  return *DecodedOperands{step, work}[index];
}

const Step& originalOf(const DecodedStep* step, const Workspace& work) {
  return work.program.code.steps[work.pcOf(step)];
}

machine::Operands operandsOf(const Step& step, const Workspace& work) {
  return {work.program.code, step, work.registers};
}

/// Counts the step just taken. An optimising compiler makes the call a jump.
[[gnu::always_inline]] inline Next goOn(const DecodedStep* next, uint64_t left, Workspace& work) {
  if (--left == 0) [[unlikely]]
    return next;
  return next->handler(next, left, work);
}

Next leave(const DecodedStep* step, uint64_t left, Workspace& work) {
  work.untaken = left;
  return step;
}

Next skip(const DecodedStep* step, uint64_t left, Workspace& work) {
  return goOn(step + 1, left, work);
}

template <Opcode Op, Predicate Relation = Predicate::Eq>
Next computeNarrow(const DecodedStep* step, uint64_t left, Workspace& work) {
  const semantics::NarrowOperation operation{Op, Op == Opcode::FCmp ? step->instruction->predicate : Relation,
                                             step->from, step->to};
  if (evaluateLane(operation, *step->instruction, DecodedOperands{step, work},
                   work.registers + step->result) != Fault::None)
    return leave(step, left, work);
  return goOn(step + 1, left, work);
}

template <bool HasIndex>
Next computeAddress(const DecodedStep* step, uint64_t left, Workspace& work) {
  Word address = operand(step, 0, work) + step->offset.constant;
  if constexpr (HasIndex)
    address += semantics::scaleIndex(step->from, operand(step, 1, work), step->offset.scale);
  work.registers[step->result] = address & work.program.map.addressMask;
  return goOn(step + 1, left, work);
}

template <ir::Intrinsic Intrinsic>
Next computeCommonIntrinsic(const DecodedStep* step, uint64_t left, Workspace& work) {
  store(semantics::commonIntrinsic<semantics::NarrowInt>(Intrinsic, step->to, DecodedOperands{step, work}),
        work.registers + step->result);
  return goOn(step + 1, left, work);
}

Next computeIntrinsic(const DecodedStep* step, uint64_t left, Workspace& work) {
  {
    const DecodedOperands operands{step, work};
    const std::array arguments{operands[0], operands[1], operands[2]};
    semantics::evaluateIntrinsic(*step->instruction, arguments.data(), work.registers + step->result);
  }
  return goOn(step + 1, left, work);
}

Next computeAny(const DecodedStep* step, uint64_t left, Workspace& work) {
  if (semantics::evaluate(*step->instruction, operandsOf(originalOf(step, work), work).all().data(),
                          work.registers + step->result) != Fault::None)
    return leave(step, left, work);
  return goOn(step + 1, left, work);
}

/// Even a private write can tear.
bool mayBeTraced(const DecodedStep* access, uint32_t size, const Workspace& work) {
  return work.tracer && (!access->isPrivate || work.tracer->seesAll || size > work.program.map.wordSize);
}

template <uint32_t Size>
[[gnu::noinline]] Next loadThroughBus(const DecodedStep* step, uint64_t left, Workspace& work) {
  work.updateState(step, left);
  work.registers[step->result] =
      semantics::decodeNative(Size, work.bus.read(operand(step, 0, work), Size, step->isPrivate));
  return goOn(step + 1, left, work);
}

template <uint32_t Size>
Next load(const DecodedStep* step, uint64_t left, Workspace& work) {
  const machine::MemoryMap& map = work.program.map;
  const Address address = operand(step, 0, work);
  if (!map.permits(address, Size, false)) [[unlikely]]
    return leave(step, left, work);
  if (mayBeTraced(step, Size, work)) [[unlikely]]
    return loadThroughBus<Size>(step, left, work);
  work.registers[step->result] = semantics::decodeNative(Size, work.memory + (address - map.origin));
  return goOn(step + 1, left, work);
}

template <uint32_t Size>
[[gnu::noinline]] Next storeThroughBus(const DecodedStep* step, uint64_t left, Workspace& work) {
  work.updateState(step, left);
  {
    std::array<uint8_t, Size> bytes{};
    semantics::encodeNative(Size, operand(step, 0, work), bytes.data());
    work.bus.write(operand(step, 1, work), bytes, step->isPrivate);
  }
  return goOn(step + 1, left, work);
}

template <uint32_t Size>
Next store(const DecodedStep* step, uint64_t left, Workspace& work) {
  const machine::MemoryMap& map = work.program.map;
  const Address address = operand(step, 1, work);
  if (!map.permits(address, Size, true)) [[unlikely]]
    return leave(step, left, work);
  if (mayBeTraced(step, Size, work)) [[unlikely]]
    return storeThroughBus<Size>(step, left, work);
  const machine::Offset offset = address - map.origin;
  semantics::encodeNative(Size, operand(step, 0, work), work.memory + offset);
  work.bus.state.memory.mark(offset + Size - 1, 1);
  return goOn(step + 1, left, work);
}

/// Of a `br` whose moves can be made one after another.
template <bool HasPhis, size_t Successor>
Next jump(const DecodedStep* step, uint64_t left, Workspace& work) {
  if constexpr (HasPhis) {
    const machine::Code& code = work.program.code;
    for (const machine::Edge::Move& move : code.edges[originalOf(step, work).detail + Successor].moves)
      work.registers[move.to] = *code.at(move.from, work.registers);
  }
  return goOn(work.steps + step->targets[Successor], left, work);
}

template <bool HasPhis>
Next branch(const DecodedStep* step, uint64_t left, Workspace& work) {
  return operand(step, 0, work) != 0 ? jump<HasPhis, 0>(step, left, work)
                                     : jump<HasPhis, 1>(step, left, work);
}

Next branchAny(const DecodedStep* step, uint64_t left, Workspace& work) {
  const Step& original = originalOf(step, work);
  const std::optional<size_t> successor = successorTaken(work.program, original, operandsOf(original, work));
  if (!successor)
    return leave(step, left, work);
  return goOn(work.steps + follow(work.program.code, original, *successor, work.registers), left, work);
}

Next callBody(const DecodedStep* step, uint64_t left, Workspace& work) {
  const machine::Code& code = work.program.code;
  const Step& call = originalOf(step, work);
  work.updateState(step, left);
  enterFunction(work.bus, call, code.functions[code.calls[call.detail].callee],
                operandsOf(call, work).all().data());
  return goOn(work.enterTopFrame(), left, work);
}

Next returnToCaller(const DecodedStep* step, uint64_t left, Workspace& work) {
  machine::State& state = work.bus.state;
  work.updateState(step, left);
  traceReturn(work.bus);
  ++state.clock.step;
  finishReturn(work.bus, DecodedOperands{step, work}[0]);
  if (!state.isRunning()) [[unlikely]]
    return leave(nullptr, left - 1, work);
  return goOn(work.enterTopFrame(), left, work);
}

/// For a step that has no quicker way, but need not end the stretch unless it must be quoted.
Next executeInPlace(const DecodedStep* step, uint64_t left, Workspace& work) {
  if (work.program.tariff)
    return leave(step, left, work);
  work.updateState(step, left);
  execute(work.bus);
  return goOn(step + 1, left, work);
}

/// `instance<constant>()` for the constant that equals `value`, an enumerator from `First` to `Last`.
template <auto First, auto Last>
Handler instanceFor(decltype(First) value, auto instance) {
  if constexpr (First != Last)
    if (value != First)
      return instanceFor<static_cast<decltype(First)>(static_cast<int>(First) + 1), Last>(value, instance);
  return instance.template operator()<First>();
}

Handler intrinsicHandler(const ir::Instruction& call) {
  if (!semantics::isCommonIntrinsic(call.intrinsic) || !call.type->isInteger() ||
      !semantics::isNarrow(call.type->bits))
    return call.arguments.size() <= DecodedStep::maxOperands ? computeIntrinsic : computeAny;
  return instanceFor<ir::Intrinsic::Abs, ir::Intrinsic::Fshr>(
      call.intrinsic, []<ir::Intrinsic Intrinsic>() -> Handler {
        if constexpr (semantics::isCommonIntrinsic(Intrinsic))
          return computeCommonIntrinsic<Intrinsic>;
        return nullptr;
      });
}

Handler pureHandler(const ir::Instruction& instruction) {
  if (instruction.opcode == Opcode::Call)
    return intrinsicHandler(instruction);
  if (!semantics::isNarrowOperation(instruction) || instruction.operands.size() > DecodedStep::maxOperands)
    return computeAny;
  if (instruction.opcode == Opcode::ICmp)
    return instanceFor<Predicate::Eq, Predicate::Sle>(
        instruction.predicate,
        []<Predicate Relation>() -> Handler { return computeNarrow<Opcode::ICmp, Relation>; });
  return instanceFor<Opcode::Add, Opcode::GetElementPtr>(instruction.opcode, []<Opcode Op>() -> Handler {
    if constexpr (semantics::treatsLanesAlike(Op))
      return computeNarrow<Op>;
    return computeAny;
  });
}

Handler accessHandler(const ir::Type& type, bool isStore) {
  switch (semantics::nativeSize(type)) {
  case 1: return isStore ? store<1> : load<1>;
  case 2: return isStore ? store<2> : load<2>;
  case 4: return isStore ? store<4> : load<4>;
  case 8: return isStore ? store<8> : load<8>;
  default: return nullptr;
  }
}

/// Whether each move is of one word, and reads nothing that an earlier one wrote.
bool movesInTurn(const machine::Edge& edge) {
  constexpr size_t mostWorthComparing = 32;
  const auto isInTurn = [&](const machine::Edge::Move& move) {
    return move.words == 1 && std::none_of(edge.moves.data(), &move,
                                           [&](const auto& earlier) { return earlier.to == move.from; });
  };
  return edge.moves.size() <= mostWorthComparing && std::ranges::all_of(edge.moves, isInTurn);
}

Handler branchHandler(std::span<const machine::Edge> edges) {
  if (!std::ranges::all_of(edges, movesInTurn))
    return branchAny;
  const bool hasPhis =
      std::ranges::any_of(edges, [](const machine::Edge& edge) { return !edge.moves.empty(); });
  if (edges.size() == 1)
    return hasPhis ? jump<true, 0> : jump<false, 0>;
  return hasPhis ? branch<true> : branch<false>;
}

std::span<const machine::Edge> edgesOfBr(const machine::Code& code, const Step& step) {
  if (step.instruction->opcode != Opcode::Br)
    return {};
  return std::span(code.edges).subspan(step.detail, step.instruction->blocks.size());
}

Handler callHandler(const machine::Program& program, const Step& call) {
  const uint32_t callee = program.code.calls[call.detail].callee;
  if (callee == ir::none || program.callees[callee].endsRun)
    return leave;
  switch (program.callees[callee].service) {
  case machine::Service::Body: return callBody;
  case machine::Service::Copy:
  case machine::Service::Fill:
  case machine::Service::Math:
  case machine::Service::Nothing: return executeInPlace;
  default: return leave;
  }
}

/// Null unless the step has a handler that never throws and keeps to its frame.
Handler quietHandler(const machine::Code& code, const Step& step) {
  switch (step.action) {
  case Action::Pure: return pureHandler(*step.instruction);
  case Action::Nothing:
  case Action::Local: return skip;
  case Action::Load: return accessHandler(*step.instruction->type, false);
  case Action::Store: return accessHandler(*step.instruction->operands[0].type, true);
  case Action::Jump:
  case Action::Branch: return branchHandler(edgesOfBr(code, step));
  case Action::Switch:
  case Action::IndirectBranch: return branchAny;
  default: return nullptr;
  }
}

Handler handlerOf(const machine::Program& program, const Step& step) {
  if (const Handler handler = quietHandler(program.code, step))
    return handler;
  // A stint must be finished before a trap, and before a change of frame changes the role or the mask.
  if (machine::Stint::isNeededBy(program))
    return leave;
  switch (step.action) {
  case Action::Call: return callHandler(program, step);
  case Action::Return: return returnToCaller;
  case Action::Math:
  case Action::Allocate: return executeInPlace;
  case Action::Load:
  case Action::Store: return step.instruction->isVolatile ? leave : executeInPlace;
  default: return leave;
  }
}

void setOperand(DecodedStep& decoded, size_t index, machine::Slot slot) {
  decoded.slots[index] = slot & ~machine::constantFlag;
  decoded.isConstant[index] = (slot & machine::constantFlag) != 0;
}

/// Gives a `getelementptr` a quicker handler, if its offset is short.
void shortenOffset(DecodedStep& decoded, const machine::Program& program, const Step& step) {
  const ir::Instruction& instruction = *step.instruction;
  const auto& [constant, terms] = instruction.offset;
  const int64_t distance = llvm::SignExtend64(constant, 8 * program.map.wordSize);
  if (instruction.type->bits != 8 * program.map.wordSize || !llvm::isInt<32>(distance) || terms.size() > 1 ||
      (!terms.empty() && !llvm::isUInt<32>(terms[0].scale)))
    return;
  decoded.handler = terms.empty() ? computeAddress<false> : computeAddress<true>;
  decoded.offset = {static_cast<int32_t>(distance),
                    terms.empty() ? 0 : static_cast<uint32_t>(terms[0].scale)};
  if (terms.empty())
    return;
  setOperand(decoded, 1, program.code.operands[step.operands + terms[0].operand]);
  decoded.from = std::min(instruction.operands[terms[0].operand].type->bits, 64U);
}

DecodedStep decode(const machine::Program& program, const Step& step) {
  const ir::Instruction& instruction = *step.instruction;
  DecodedStep decoded{
      .handler = handlerOf(program, step),
      .instruction = &instruction,
      .isPrivate = step.isPrivate,
      .from = static_cast<uint8_t>(instruction.operands.empty() ? 0 : instruction.operands[0].type->bits),
      .to = static_cast<uint8_t>(instruction.type->bits),
      .result = step.result};
  for (size_t i = 0; i < std::min(instruction.operands.size(), DecodedStep::maxOperands); ++i)
    setOperand(decoded, i, program.code.operands[step.operands + i]);
  std::ranges::transform(edgesOfBr(program.code, step), decoded.targets.begin(), &machine::Edge::target);
  if (instruction.opcode == Opcode::GetElementPtr && instruction.type->isPointer())
    shortenOffset(decoded, program, step);
  return decoded;
}

} // namespace

DecodedCode::DecodedCode(const machine::Program& program) {
  steps.reserve(program.code.steps.size());
  for (const Step& step : program.code.steps)
    steps.push_back(decode(program, step));
}

} // namespace brownout::interp
