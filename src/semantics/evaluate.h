// What each pure operation computes: the interpreter's arithmetic. The JIT has its own, in codegen.
#pragma once

#include "ir/instruction.h"

#include <cstdint>

namespace brownout::semantics {

using ir::Word;

enum class Fault : uint8_t { None, DivisionByZero, DivisionOverflow };

/// Computes an instruction that `isPure()`. `operands[i]` points to the words of operand i; `result` overlaps
/// none of them. If lanes of a vector fault in both ways, the answer is DivisionByZero.
Fault evaluate(const ir::Instruction& instruction, const Word* const* operands, Word* result);

/// What `atomicrmw` stores.
void modify(ir::RmwOperation operation, const ir::Type& type, const Word* old, const Word* operand,
            Word* result);

} // namespace brownout::semantics
