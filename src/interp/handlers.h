// The quick way to take each common kind of step. Whatever is rare, or would trap, is left to `execute`.
#pragma once

#include "interp/executor.h"
#include "interp/workspace.h"
#include "machine/stack.h"
#include "machine/successor.h"
#include "semantics/encoding.h"
#include "semantics/intrinsics.h"
#include "semantics/lane_operation.h"

namespace brownout::interp::handlers {

using ir::Opcode;
using ir::Predicate;
using machine::Address;
using machine::Step;
using machine::Word;
using semantics::Fault;
using Next = const DecodedStep*;

struct DecodedOperands {
  /// The first few, whether or not the step has so many.
  [[nodiscard]] std::array<const Word*, DecodedStep::maxOperands> list() const {
    return {(*this)[0], (*this)[1], (*this)[2]};
  }
  const Word* operator[](size_t index) const { return work.operand(step, index); }

  const DecodedStep* step;
  const Workspace& work;
};

inline const Step& originalOf(const DecodedStep* step, const Workspace& work) {
  return work.program.code.steps[work.pcOf(step)];
}

inline machine::Operands operandsOf(const Step& step, const Workspace& work) {
  return {work.program.code, step, work.registers};
}

/// Counts the step just taken. An optimising compiler makes the call a jump.
[[gnu::always_inline]] inline Next goOn(const DecodedStep* next, uint64_t left, Workspace& work) {
  if (--left == 0) [[unlikely]]
    return next;
  return next->handler(next, left, work);
}

/// Stops before the step.
inline Next leave(const DecodedStep* step, uint64_t left, Workspace& work) {
  work.untaken = left;
  return step;
}

inline Next skip(const DecodedStep* step, uint64_t left, Workspace& work) {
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
  Word address = *work.operand(step, 0) + step->offset.constant;
  if constexpr (HasIndex)
    address += semantics::scaleIndex(step->from, *work.operand(step, 1), step->offset.scale);
  work.registers[step->result] = address & work.program.map.addressMask;
  return goOn(step + 1, left, work);
}

template <ir::Intrinsic Intrinsic>
Next computeCommonIntrinsic(const DecodedStep* step, uint64_t left, Workspace& work) {
  store(semantics::commonIntrinsic<semantics::NarrowInt>(Intrinsic, step->to, DecodedOperands{step, work}),
        work.registers + step->result);
  return goOn(step + 1, left, work);
}

inline Next computeIntrinsic(const DecodedStep* step, uint64_t left, Workspace& work) {
  semantics::evaluateIntrinsic(*step->instruction, DecodedOperands{step, work}.list().data(),
                               work.registers + step->result);
  return goOn(step + 1, left, work);
}

inline Next computeAny(const DecodedStep* step, uint64_t left, Workspace& work) {
  if (semantics::evaluate(*step->instruction, operandsOf(originalOf(step, work), work).all().data(),
                          work.registers + step->result) != Fault::None)
    return leave(step, left, work);
  return goOn(step + 1, left, work);
}

/// Even a private write can tear.
inline bool mayBeTraced(const DecodedStep* access, uint32_t size, const Workspace& work) {
  return work.tracer && (!access->isPrivate || work.tracer->seesAll || size > work.program.map.wordSize);
}

template <uint32_t Size, bool IsStore>
[[gnu::noinline]] Next accessThroughBus(const DecodedStep* step, uint64_t left, Workspace& work) {
  const Word* first = work.operand(step, 0);
  work.updateState(step, left);
  if constexpr (IsStore)
    work.bus.write(*work.operand(step, 1), {reinterpret_cast<const uint8_t*>(first), Size}, step->isPrivate);
  else
    work.registers[step->result] =
        semantics::decodeNative(Size, work.bus.read(*first, Size, step->isPrivate));
  return goOn(step + 1, left, work);
}

/// A load or a store of a type that has a native size.
template <uint32_t Size, bool IsStore>
Next access(const DecodedStep* step, uint64_t left, Workspace& work) {
  const machine::MemoryMap& map = work.program.map;
  const Address address = *work.operand(step, IsStore ? 1 : 0);
  if (!map.permits(address, Size, IsStore)) [[unlikely]]
    return leave(step, left, work);
  if (mayBeTraced(step, Size, work)) [[unlikely]]
    return accessThroughBus<Size, IsStore>(step, left, work);
  const Address offset = address - map.origin;
  if constexpr (IsStore) {
    semantics::encodeNative(Size, *work.operand(step, 0), work.memory + offset);
    work.bus.state.memory.mark(offset + Size - 1, 1);
  } else {
    work.registers[step->result] = semantics::decodeNative(Size, work.memory + offset);
  }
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
  return *work.operand(step, 0) != 0 ? jump<HasPhis, 0>(step, left, work)
                                     : jump<HasPhis, 1>(step, left, work);
}

inline Next branchAny(const DecodedStep* step, uint64_t left, Workspace& work) {
  const Step& original = originalOf(step, work);
  const uint32_t successor = successorTaken(work.program, original, work.registers);
  if (successor == ir::none)
    return leave(step, left, work);
  return goOn(work.steps + follow(work.program.code, original, successor, work.registers), left, work);
}

template <bool HasFewArguments>
Next callBody(const DecodedStep* step, uint64_t left, Workspace& work) {
  const machine::Code& code = work.program.code;
  const Step& call = originalOf(step, work);
  work.updateState(step, left);
  const machine::FunctionCode& callee = code.functions[code.directCallee(call)];
  if constexpr (HasFewArguments)
    enterFunction(work.bus, call, callee, DecodedOperands{step, work}.list().data());
  else
    enterFunction(work.bus, call, callee, operandsOf(call, work).all().data());
  return goOn(work.enterTopFrame(), left, work);
}

inline Next returnToCaller(const DecodedStep* step, uint64_t left, Workspace& work) {
  machine::State& state = work.bus.state;
  work.updateState(step, left);
  traceReturn(work.bus);
  ++state.clock.step;
  finishReturn(work.bus, work.operand(step, 0));
  if (!state.isRunning()) [[unlikely]]
    return leave(nullptr, left - 1, work);
  return goOn(work.enterTopFrame(), left, work);
}

/// For a step that has no quicker way, but need not end the stretch unless it must be quoted.
inline Next executeInPlace(const DecodedStep* step, uint64_t left, Workspace& work) {
  if (work.program.tariff)
    return leave(step, left, work);
  work.updateState(step, left);
  execute(work.bus);
  return goOn(step + 1, left, work);
}

} // namespace brownout::interp::handlers
