#pragma once

#include "ir/instruction.h"

namespace brownout::semantics {

/// Computes a call to an intrinsic of the Pure family, on scalars or vectors.
void evaluateIntrinsic(const ir::Instruction& call, const ir::Word* const* operands, ir::Word* result);

} // namespace brownout::semantics
