// Sends each opcode to its operation: on whole values, or lane by lane.
#include "semantics/evaluate.h"

#include "semantics/encoding.h"
#include "semantics/intrinsics.h"
#include "semantics/lane_operation.h"

namespace brownout::semantics {
namespace {

using ir::Instruction;
using ir::Type;
using enum ir::Opcode;
using Operands = const Word* const*;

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

void evaluateWhole(const Instruction& instruction, Operands operands, Word* result) {
  const Type& type = *instruction.type;
  const Type& first = *instruction.operands[0].type;
  switch (instruction.opcode) {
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
}

bool hasNarrowLanes(const Instruction& instruction) {
  return isNarrow(laneOf(instruction, 0).bits) && isNarrow(instruction.type->lane().bits);
}

template <typename Int>
[[gnu::noinline]] Fault evaluateLanes(const Instruction& instruction, Operands operands, Word* result) {
  const auto operation = LaneOperation<Int>::of(instruction);
  const uint64_t words = instruction.type->lane().words;
  Fault worst = Fault::None;
  forEachLane(instruction, instruction.type->lanes(), operands, [&](uint64_t lane, Operands in) {
    const Fault fault = evaluateLane(operation, instruction, in, result + lane * words);
    if (fault != Fault::None && worst != Fault::DivisionByZero)
      worst = fault;
  });
  return worst;
}

} // namespace

bool isNarrowOperation(const Instruction& instruction) {
  return treatsLanesAlike(instruction.opcode) && hasNarrowLanes(instruction) && !instruction.type->isVector();
}

Fault evaluate(const Instruction& instruction, const Word* const* operands, Word* result) {
  if (isNarrowOperation(instruction))
    return evaluateLane(NarrowOperation::of(instruction), instruction, operands, result);
  if (treatsLanesAlike(instruction.opcode))
    return hasNarrowLanes(instruction) ? evaluateLanes<NarrowInt>(instruction, operands, result)
                                       : evaluateLanes<llvm::APInt>(instruction, operands, result);
  evaluateWhole(instruction, operands, result);
  return Fault::None;
}

} // namespace brownout::semantics
