// Sends each opcode to its operation: on whole values, or lane by lane.
#include "semantics/evaluate.h"

#include "semantics/floats.h"
#include "semantics/integers.h"
#include "semantics/intrinsics.h"
#include "semantics/lanes.h"

#include <array>

namespace brownout::semantics {
namespace {

using ir::Instruction;
using ir::Opcode;
using ir::OpcodeFamily;
using ir::Type;
using enum ir::Opcode;
using Operands = const Word* const*;
using Evaluator = Fault (*)(const Instruction&, Operands, Word*);

Word elementAddress(const Instruction& instruction, Operands operands) {
  Word address = *operands[0] + instruction.offset.constant;
  for (const auto& [operand, scale] : instruction.offset.terms) {
    // No pointer is wider than a word, so neither is the part of an index that matters.
    const NarrowInt index(std::min(laneOf(instruction, operand).bits, 64U), *operands[operand]);
    address += static_cast<Word>(index.getSExtValue()) * scale;
  }
  return NarrowInt(instruction.type->lane().bits, address).getZExtValue();
}

/// As if stored as one type and loaded as the other.
void bitCast(const Type& from, const Word* value, const Type& to, Word* result) {
  if (from.isScalar() && to.isScalar())
    return copyValue(to, value, result);
  llvm::SmallVector<uint8_t, 64> bytes(from.storeSize);
  encode(from, value, bytes.data());
  decode(to, bytes.data(), result);
}

uint64_t laneIndex(const Instruction& instruction, Operands operands, size_t operand) {
  return loadInteger(instruction.operands[operand].type->bits, operands[operand]).getLimitedValue();
}

void extractElement(const Type& vector, const Word* value, uint64_t index, Word* result) {
  const Type& lane = vector.lane();
  if (index < vector.count)
    copyValue(lane, value + index * lane.words, result);
  else
    std::fill_n(result, lane.words, 0);
}

void insertElement(const Type& vector, const Word* value, const Word* element, uint64_t index, Word* result) {
  if (index < vector.count) {
    copyValue(vector, value, result);
    copyValue(vector.lane(), element, result + index * vector.lane().words);
  } else {
    std::fill_n(result, vector.words, 0);
  }
}

/// An undefined lane of the mask is past the end of both vectors, and so gives zero.
void shuffle(const Type& vector, Operands operands, std::span<const uint32_t> mask, Word* result) {
  for (const uint32_t index : mask) {
    const bool second = index >= vector.count;
    extractElement(vector, operands[second ? 1 : 0], second ? index - vector.count : index, result);
    result += vector.lane().words;
  }
}

uint64_t wordOffset(const Type& aggregate, std::span<const uint32_t> path) {
  return path.empty()
             ? 0
             : aggregate.wordOffset(path[0]) + wordOffset(aggregate.member(path[0]), path.subspan(1));
}

/// The operations that do not treat each lane alike.
template <Opcode Op>
Fault evaluateWhole(const Instruction& instruction, Operands operands, Word* result) {
  const Type& type = *instruction.type;
  const Type& first = *instruction.operands[0].type;
  switch (Op) {
  case Call: evaluateIntrinsic(instruction, operands, result); break;
  case Freeze: copyValue(type, operands[0], result); break;
  case BitCast: bitCast(first, operands[0], type, result); break;
  case ExtractElement: extractElement(first, operands[0], laneIndex(instruction, operands, 1), result); break;
  case InsertElement:
    insertElement(first, operands[0], operands[1], laneIndex(instruction, operands, 2), result);
    break;
  case ShuffleVector: shuffle(first, operands, instruction.indices, result); break;
  case ExtractValue: copyValue(type, operands[0] + wordOffset(first, instruction.indices), result); break;
  case InsertValue:
    copyValue(type, operands[0], result);
    copyValue(*instruction.operands[1].type, operands[1], result + wordOffset(first, instruction.indices));
    break;
  default: llvm_unreachable("not a pure instruction");
  }
  return Fault::None;
}

/// One lane, whose result has the type `to` and whose first operand has the type `from`.
template <typename Int>
[[gnu::always_inline]] inline Fault evaluateLane(Opcode opcode, const Instruction& instruction,
                                                 const Type& from, const Type& to, Operands operands,
                                                 Word* result) {
  if (familyOf(opcode) == OpcodeFamily::IntegerBinary)
    return integerBinary<Int>(opcode, to.bits, operands[0], operands[1], result);
  switch (opcode) {
  case FAdd:
  case FSub:
  case FMul:
  case FDiv:
  case FRem: floatBinary(opcode, to.kind, operands[0], operands[1], result); break;
  case FNeg: withSign(to.kind, operands[0], !signOf(to.kind, operands[0]), result); break;
  case ICmp:
    *result = compareIntegers<Int>(instruction.predicate, from.bits, operands[0], operands[1]);
    break;
  case FCmp: *result = compareFloats(instruction.predicate, from.kind, operands[0], operands[1]); break;
  case Trunc:
  case ZExt:
  case SExt:
  case PtrToInt:
  case PtrToAddr:
  case IntToPtr:
  case AddrSpaceCast: resizeInteger<Int>(opcode == SExt, from.bits, operands[0], to.bits, result); break;
  case FPTrunc:
  case FPExt: convertFloat(from.kind, operands[0], to.kind, result); break;
  case FPToUI:
  case FPToSI: floatToInteger(opcode == FPToSI, from.kind, operands[0], to.bits, result); break;
  case UIToFP:
  case SIToFP: integerToFloat(opcode == SIToFP, from.bits, operands[0], to.kind, result); break;
  case Select: copyValue(to, operands[*operands[0] != 0 ? 1 : 2], result); break;
  case GetElementPtr: *result = elementAddress(instruction, operands); break;
  default: llvm_unreachable("not an operation on lanes");
  }
  return Fault::None;
}

template <typename Int>
[[gnu::noinline]] Fault evaluateLanes(const Instruction& instruction, Operands operands, Word* result) {
  const Type& from = laneOf(instruction, 0);
  const Type& to = instruction.type->lane();
  Fault worst = Fault::None;
  forEachLane(instruction, instruction.type->lanes(), operands, [&](uint64_t lane, Operands in) {
    const Fault fault =
        evaluateLane<Int>(instruction.opcode, instruction, from, to, in, result + lane * to.words);
    if (fault != Fault::None && worst != Fault::DivisionByZero)
      worst = fault;
  });
  return worst;
}

/// With the opcode a constant, the path of a narrow scalar compiles to little more than the operation itself.
template <Opcode Op>
Fault evaluateByLane(const Instruction& instruction, Operands operands, Word* result) {
  const Type& from = *instruction.operands[0].type;
  const Type& to = *instruction.type;
  if (!isNarrow(from.lane().bits) || !isNarrow(to.lane().bits))
    return evaluateLanes<llvm::APInt>(instruction, operands, result);
  if (to.isVector())
    return evaluateLanes<NarrowInt>(instruction, operands, result);
  return evaluateLane<NarrowInt>(Op, instruction, from, to, operands, result);
}

template <Opcode Op>
constexpr Evaluator evaluatorOf() {
  if constexpr (Op == Call || Op == Freeze || Op == BitCast || Op == ExtractElement || Op == InsertElement ||
                Op == ShuffleVector || Op == ExtractValue || Op == InsertValue)
    return evaluateWhole<Op>;
  else if constexpr (familyOf(Op) >= OpcodeFamily::IntegerBinary && familyOf(Op) <= OpcodeFamily::OtherPure)
    return evaluateByLane<Op>;
  else
    return nullptr;
}

constexpr std::array evaluators = {
#define OPCODE(id, spelling, family) evaluatorOf<Opcode::id>(),
#include "ir/opcodes.def"
};

} // namespace

Fault evaluate(const Instruction& instruction, const Word* const* operands, Word* result) {
  return evaluators[static_cast<size_t>(instruction.opcode)](instruction, operands, result);
}

} // namespace brownout::semantics
