// Integer arithmetic, on scalars and on vectors that have no odd lanes.
#pragma once

#include "codegen/shapes.h"
#include "ir/opcode.h"

namespace brownout::codegen {

llvm::Value* integerBinary(Builder& builder, ir::Opcode opcode, llvm::Value* left, llvm::Value* right);

/// `resultBits` is the width of a lane of the result.
llvm::Value* integerIntrinsic(Builder& builder, ir::Intrinsic intrinsic, Values operands,
                              unsigned resultBits);

/// Takes any vector of integers.
llvm::Value* integerReduction(Builder& builder, ir::Intrinsic intrinsic, llvm::Value* vector);

llvm::Value* integerModify(Builder& builder, ir::RmwOperation operation, llvm::Value* old,
                           llvm::Value* operand);

} // namespace brownout::codegen
