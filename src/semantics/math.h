// The C maths library, for both engines. Results come from the host's libm, and a NaN is the canonical one.
#pragma once

#include "ir/instruction.h"

#include <string_view>

namespace brownout::semantics {

using ir::Word;

/// The arguments lie one after another in register layout. `result` does not overlap them.
using MathFunction = void (*)(const Word* arguments, Word* result);

/// A real-valued function of <math.h> that takes no pointer. Null if the name is unknown, or if no target
/// declares it with this type.
MathFunction findMath(std::string_view name, const ir::Type& functionType);

/// An intrinsic of the Math family on scalars. Null if the type does not fit.
MathFunction findMath(ir::Intrinsic intrinsic, const ir::Type& scalarFunctionType);

/// Computes a call to an intrinsic of the Math family, a vector lane by lane. `operands` are as for
/// `evaluate`. Throws Error if the types do not fit the intrinsic.
void evaluateMath(const ir::Instruction& call, const Word* const* operands, Word* result);

} // namespace brownout::semantics
