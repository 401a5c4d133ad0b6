// Chooses each step's handler, and looks up what that needs.
#include "interp/decoded.h"

#include "interp/handlers.h"
#include "machine/stint.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace brownout::interp {
namespace {

using namespace handlers;
using machine::Action;

/// `instance<constant>()` for the constant that equals `value`, an enumerator from `First` to `Last`.
template <auto First, auto Last>
Handler instanceFor(decltype(First) value, auto instance) {
  if constexpr (First != Last)
    if (value != First)
      return instanceFor<static_cast<decltype(First)>(static_cast<int>(First) + 1), Last>(value, instance);
  return instance.template operator()<First>();
}

bool hasFewArguments(const ir::Instruction& call) {
  return call.arguments.size() <= DecodedStep::maxOperands;
}

Handler intrinsicHandler(const ir::Instruction& call) {
  if (!semantics::isCommonIntrinsic(call.intrinsic) || !call.type->isInteger() ||
      !semantics::isNarrow(call.type->bits))
    return hasFewArguments(call) ? computeIntrinsic : computeAny;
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

template <bool IsStore>
Handler accessHandler(const ir::Type& type) {
  switch (semantics::nativeSize(type)) {
  case 1: return handlers::access<1, IsStore>;
  case 2: return handlers::access<2, IsStore>;
  case 4: return handlers::access<4, IsStore>;
  case 8: return handlers::access<8, IsStore>;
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
  const uint32_t callee = program.code.directCallee(call);
  if (callee == ir::none || program.callees[callee].endsRun)
    return leave;
  switch (program.callees[callee].service) {
  case machine::Service::Body: return hasFewArguments(*call.instruction) ? callBody<true> : callBody<false>;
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
  case Action::Load: return accessHandler<false>(*step.instruction->type);
  case Action::Store: return accessHandler<true>(*step.instruction->operands[0].type);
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
  const int64_t distance = llvm::SignExtend64(constant, instruction.type->bits);
  if (!llvm::isInt<32>(distance) || terms.size() > 1 || (!terms.empty() && !llvm::isUInt<32>(terms[0].scale)))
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
