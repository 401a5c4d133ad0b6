// Helpers that let one lowering serve scalars and vectors alike.
#pragma once

#include "ir/type.h"

#include <llvm/IR/IRBuilder.h>

namespace brownout::codegen {

using Builder = llvm::IRBuilder<>;
using Values = llvm::ArrayRef<llvm::Value*>;

llvm::Type* heldType(llvm::LLVMContext& context, const ir::Type& type);

/// Whether the host has vectors with lanes of this many bits.
bool isHostWidth(uint64_t bits);

/// A vector such as `<3 x i7>`. The back end is unreliable on these, so they are worked on lane by lane.
bool hasOddLanes(llvm::Type* type);

inline llvm::Constant* zeroOf(llvm::Type* type) {
  return llvm::Constant::getNullValue(type);
}

/// A scalar in every lane of `shape`. A value that has the shape already is returned as it is.
llvm::Value* spread(Builder& builder, llvm::Value* value, llvm::Type* shape);

llvm::Value* anyLane(Builder& builder, llvm::Value* condition);

/// Applies `operation` to whole operands, or to each lane if any are odd. `result` may be a struct of
/// vectors.
llvm::Value* lanewise(Builder& builder, llvm::Type* result, Values operands,
                      llvm::function_ref<llvm::Value*(Values)> operation);

/// Combines the lanes in order, beginning with `start`, or with the first lane if that is null.
llvm::Value* foldLanes(Builder& builder, llvm::Value* start, llvm::Value* vector,
                       llvm::function_ref<llvm::Value*(Values)> combine);

/// The same bits as another scalar or vector type.
llvm::Value* reinterpret(Builder& builder, llvm::Value* value, llvm::Type* type);

/// Chooses by a branch that is predicted not to be taken, so that the usual value does not wait for the
/// condition.
llvm::Value* branchOnRare(Builder& builder, llvm::Value* isRare, llvm::function_ref<llvm::Value*()> rare,
                          llvm::function_ref<llvm::Value*()> usual);

} // namespace brownout::codegen
