// The instructions that treat each lane alike. They are inline because the interpreter's speed is theirs.
#pragma once

#include "semantics/floats.h"
#include "semantics/integers.h"
#include "semantics/lanes.h"

namespace brownout::semantics {

/// Of a pure instruction.
constexpr bool treatsLanesAlike(ir::Opcode opcode) {
  using enum ir::Opcode;
  return opcode != Call && opcode != Freeze && opcode != BitCast && opcode != ExtractElement &&
         opcode != InsertElement && opcode != ShuffleVector && opcode != ExtractValue &&
         opcode != InsertValue;
}

/// All that most such instructions need to know of themselves. `Int` holds their integers.
template <typename Int>
struct LaneOperation {
  static LaneOperation of(const ir::Instruction& instruction) {
    return {instruction.opcode, instruction.predicate, laneOf(instruction, 0).bits,
            instruction.type->lane().bits};
  }

  ir::Opcode opcode;
  ir::Predicate predicate;
  uint32_t from; ///< The bits in a lane of the first operand.
  uint32_t to;   ///< The bits in a lane of the result.
};

using NarrowOperation = LaneOperation<NarrowInt>;

/// Whether a pure instruction is a lane operation with one lane, of at most 64 bits.
bool isNarrowOperation(const ir::Instruction& instruction);

/// What one index adds to a `getelementptr`. No pointer is wider than a word, so neither is the part of an
/// index that matters.
inline Word scaleIndex(uint32_t bits, Word index, Word scale) {
  return static_cast<Word>(NarrowInt(std::min(bits, 64U), index).getSExtValue()) * scale;
}

inline Word elementAddress(const ir::Instruction& instruction, const auto& operands) {
  Word address = *operands[0] + instruction.offset.constant;
  for (const auto& [operand, scale] : instruction.offset.terms)
    address += scaleIndex(laneOf(instruction, operand).bits, *operands[operand], scale);
  return address;
}

/// `operands[i]` points to the lane's words in operand i.
template <typename Int>
[[gnu::always_inline]] inline Fault evaluateLane(LaneOperation<Int> operation,
                                                 const ir::Instruction& instruction, const auto& operands,
                                                 Word* result) {
  using enum ir::Opcode;
  const auto [opcode, predicate, from, to] = operation;
  const auto fromKind = [&] { return laneOf(instruction, 0).kind; };
  const auto toKind = [&] { return instruction.type->lane().kind; };
  const Word* first = operands[0];
  if (opcode >= Add && opcode <= Xor)
    return integerBinary<Int>(opcode, to, first, operands[1], result);
  switch (opcode) {
  case FAdd:
  case FSub:
  case FMul:
  case FDiv:
  case FRem: floatBinary(opcode, toKind(), first, operands[1], result); break;
  case FNeg: withSign(toKind(), first, !signOf(toKind(), first), result); break;
  case ICmp: *result = compareIntegers<Int>(predicate, from, first, operands[1]); break;
  case FCmp: *result = compareFloats(predicate, fromKind(), first, operands[1]); break;
  case Trunc:
  case ZExt:
  case PtrToInt:
  case PtrToAddr:
  case IntToPtr:
  case AddrSpaceCast: store(loadInteger<Int>(from, first).zextOrTrunc(to), result); break;
  case SExt: store(loadInteger<Int>(from, first).sextOrTrunc(to), result); break;
  case FPTrunc:
  case FPExt: convertFloat(fromKind(), first, toKind(), result); break;
  case FPToUI:
  case FPToSI: floatToInteger(opcode == FPToSI, fromKind(), first, to, result); break;
  case UIToFP:
  case SIToFP: integerToFloat(opcode == SIToFP, from, first, toKind(), result); break;
  case Select: copyValue(instruction.type->lane(), operands[*first != 0 ? 1 : 2], result); break;
  case GetElementPtr: store(NarrowInt(to, elementAddress(instruction, operands)), result); break;
  default: llvm_unreachable("not an operation on lanes");
  }
  return Fault::None;
}

} // namespace brownout::semantics
