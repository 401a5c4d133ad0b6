// Floating-point arithmetic and conversions, on scalars and on vectors that have no odd lanes. Operands and
// results are as `heldType` holds them; only the lane of each model type matters.
#pragma once

#include "codegen/shapes.h"
#include "ir/opcode.h"

namespace brownout::codegen {

llvm::Value* floatBinary(Builder& builder, ir::Opcode opcode, const ir::Type& type, Values operands,
                         bool nanBitsUnseen);

/// The intrinsics whose operands and result are all of one type.
llvm::Value* floatIntrinsic(Builder& builder, ir::Intrinsic intrinsic, const ir::Type& type, Values operands,
                            bool nanBitsUnseen);

llvm::Value* floatNegate(Builder& builder, llvm::Value* value);

llvm::Value* floatToFloat(Builder& builder, const ir::Type& from, const ir::Type& to, llvm::Value* value,
                          bool nanBitsUnseen);

/// Rounds toward zero and saturates.
llvm::Value* floatToInteger(Builder& builder, const ir::Type& from, unsigned bits, bool isSigned,
                            llvm::Value* value);

llvm::Value* integerToFloat(Builder& builder, const ir::Type& to, bool isSigned, llvm::Value* value);

} // namespace brownout::codegen
