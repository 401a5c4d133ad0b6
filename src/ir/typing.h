// The typing rules of single instructions. All of these throw Defect.
#pragma once

#include "ir/instruction.h"

namespace brownout::ir {

/// Checks the operands, flags and orderings of an instruction and gives the type of its result.
/// `instruction.type` is read only where the text spells it out: casts, `alloca`, `load`, `va_arg`, `phi` and
/// `landingpad`.
const Type* resultType(TypeTable& types, const Instruction& instruction);

/// The offset of a well-typed `getelementptr`.
AddressOffset addressOffset(const Instruction& instruction);

/// Checks that a value of this type can be held in registers.
void checkValueType(const Type& type);

/// Checks a call against the signature that its intrinsic has in LLVM 22.
void checkIntrinsicCall(const Instruction& call);

void checkParameter(const Type& type, const ParameterAttributes& attributes);

} // namespace brownout::ir
