// Running an operation on vectors one lane at a time.
#pragma once

#include "ir/instruction.h"

#include <llvm/ADT/SmallVector.h>

namespace brownout::semantics {

using ir::Word;

/// The type of one lane of an operand.
inline const ir::Type& laneOf(const ir::Instruction& instruction, size_t operand) {
  return instruction.operands[operand].type->lane();
}

/// Calls `visit(lane, operandsOfThatLane)` for each lane. A scalar operand serves every lane.
template <typename Visit>
void forEachLane(const ir::Instruction& instruction, uint64_t lanes, const Word* const* operands,
                 Visit visit) {
  const size_t count = instruction.operands.size() - (instruction.opcode == ir::Opcode::Call ? 1 : 0);
  llvm::SmallVector<const Word*, 4> current(operands, operands + count);
  for (uint64_t lane = 0; lane < lanes; ++lane) {
    visit(lane, current.data());
    for (size_t i = 0; i < count; ++i)
      if (instruction.operands[i].type->isVector())
        current[i] += laneOf(instruction, i).words;
  }
}

/// Most values are one word, which is not worth a call to memmove.
inline void copyWords(const Word* from, uint64_t count, Word* to) {
  if (count == 1)
    *to = *from;
  else
    std::copy_n(from, count, to);
}

inline void copyValue(const ir::Type& type, const Word* value, Word* result) {
  copyWords(value, type.words, result);
}

} // namespace brownout::semantics
