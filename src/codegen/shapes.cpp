#include "codegen/shapes.h"

#include <llvm/IR/MDBuilder.h>

#include <stdexcept>

namespace brownout::codegen {

using llvm::Value;

namespace {

unsigned laneCount(llvm::Type* vector) {
  return llvm::cast<llvm::FixedVectorType>(vector)->getNumElements();
}

Value* setLane(Builder& builder, Value* whole, Value* value, unsigned lane) {
  if (whole->getType()->isVectorTy())
    return builder.CreateInsertElement(whole, value, lane);
  for (unsigned field = 0; field < whole->getType()->getStructNumElements(); ++field) {
    Value* vector = builder.CreateExtractValue(whole, field);
    vector = builder.CreateInsertElement(vector, builder.CreateExtractValue(value, field), lane);
    whole = builder.CreateInsertValue(whole, vector, field);
  }
  return whole;
}

Value* packLanes(Builder& builder, Value* vector, llvm::Type* integer) {
  const uint64_t laneBits = vector->getType()->getScalarSizeInBits();
  Value* packed = zeroOf(integer);
  for (unsigned lane = 0; lane < laneCount(vector->getType()); ++lane) {
    Value* bits = builder.CreateZExt(builder.CreateExtractElement(vector, lane), integer);
    packed = builder.CreateOr(builder.CreateShl(bits, lane * laneBits), packed);
  }
  return packed;
}

Value* unpackLanes(Builder& builder, Value* packed, llvm::Type* type) {
  const uint64_t laneBits = type->getScalarSizeInBits();
  Value* vector = zeroOf(type);
  for (unsigned lane = 0; lane < laneCount(type); ++lane) {
    Value* bits = builder.CreateTrunc(builder.CreateLShr(packed, lane * laneBits), type->getScalarType());
    vector = builder.CreateInsertElement(vector, bits, lane);
  }
  return vector;
}

} // namespace

llvm::Type* heldType(llvm::LLVMContext& context, const ir::Type& type) {
  using enum ir::TypeKind;
  switch (type.kind) {
  case Void: return llvm::Type::getVoidTy(context);
  case Float: return llvm::Type::getFloatTy(context);
  case Double: return llvm::Type::getDoubleTy(context);
  case Integer:
  case Pointer:
  // LLVM may change the bits of these floats when it merely moves or folds them.
  case Half:
  case BFloat:
  case X86Fp80:
  case Fp128: return llvm::IntegerType::get(context, type.bits);
  case Vector: return llvm::FixedVectorType::get(heldType(context, type.lane()), type.count);
  case Array: return llvm::ArrayType::get(heldType(context, type.member(0)), type.count);
  case Struct: {
    llvm::SmallVector<llvm::Type*> fields;
    for (const ir::Type* field : type.members)
      fields.push_back(heldType(context, *field));
    return llvm::StructType::get(context, fields);
  }
  default: throw std::logic_error("no value has the type " + ir::toString(type));
  }
}

bool isHostWidth(uint64_t bits) {
  return bits == 8 || bits == 16 || bits == 32 || bits == 64;
}

bool hasOddLanes(llvm::Type* type) {
  return type->isVectorTy() && !type->isIntOrIntVectorTy(1) && !isHostWidth(type->getScalarSizeInBits());
}

Value* spread(Builder& builder, Value* value, llvm::Type* shape) {
  if (!shape->isVectorTy() || value->getType()->isVectorTy())
    return value;
  Value* zeros = zeroOf(shape->getWithNewType(value->getType()));
  Value* first = builder.CreateInsertElement(zeros, value, uint64_t{0});
  return builder.CreateShuffleVector(first, zeros, llvm::SmallVector<int>(laneCount(shape), 0));
}

Value* anyLane(Builder& builder, Value* condition) {
  if (!condition->getType()->isVectorTy())
    return condition;
  if (auto* known = llvm::dyn_cast<llvm::Constant>(condition);
      known && !known->containsConstantExpression() && !llvm::isa<llvm::ConstantExpr>(known))
    return builder.getInt1(!known->isNullValue());
  return builder.CreateOrReduce(condition);
}

Value* lanewise(Builder& builder, llvm::Type* result, Values operands,
                llvm::function_ref<Value*(Values)> operation) {
  if (!hasOddLanes(result) &&
      llvm::none_of(operands, [](Value* operand) { return hasOddLanes(operand->getType()); }))
    return operation(operands);

  Value* whole = zeroOf(result);
  const unsigned lanes = laneCount(result->isStructTy() ? result->getStructElementType(0) : result);
  for (unsigned lane = 0; lane < lanes; ++lane) {
    llvm::SmallVector<Value*> scalars;
    for (Value* operand : operands)
      scalars.push_back(operand->getType()->isVectorTy() ? builder.CreateExtractElement(operand, lane)
                                                         : operand);
    whole = setLane(builder, whole, operation(scalars), lane);
  }
  return whole;
}

Value* foldLanes(Builder& builder, Value* start, Value* vector, llvm::function_ref<Value*(Values)> combine) {
  Value* total = start;
  for (unsigned lane = 0; lane < laneCount(vector->getType()); ++lane) {
    Value* next = builder.CreateExtractElement(vector, lane);
    total = total ? combine({total, next}) : next;
  }
  return total;
}

Value* reinterpret(Builder& builder, Value* value, llvm::Type* type) {
  if (value->getType() == type)
    return value;
  if (!hasOddLanes(value->getType()) && !hasOddLanes(type))
    return builder.CreateBitCast(value, type);
  llvm::Type* integer = builder.getIntNTy(type->getPrimitiveSizeInBits());
  Value* bits = hasOddLanes(value->getType()) ? packLanes(builder, value, integer)
                                              : builder.CreateBitCast(value, integer);
  return hasOddLanes(type) ? unpackLanes(builder, bits, type) : builder.CreateBitCast(bits, type);
}

Value* branchOnRare(Builder& builder, Value* isRare, llvm::function_ref<Value*()> rare,
                    llvm::function_ref<Value*()> usual) {
  if (auto* known = llvm::dyn_cast<llvm::ConstantInt>(isRare))
    return known->isOne() ? rare() : usual();

  llvm::LLVMContext& context = builder.getContext();
  llvm::BasicBlock* current = builder.GetInsertBlock();
  auto* join = llvm::BasicBlock::Create(context, "", current->getParent(), current->getNextNode());
  auto* usualBlock = llvm::BasicBlock::Create(context, "", current->getParent(), join);
  auto* rareBlock = llvm::BasicBlock::Create(context, "", current->getParent(), join);
  // If simplifycfg makes this a select, the weights have the back end make it a branch again.
  builder.CreateCondBr(isRare, rareBlock, usualBlock, llvm::MDBuilder(context).createUnlikelyBranchWeights());

  const auto emitArm = [&](llvm::BasicBlock* block, llvm::function_ref<Value*()> arm) {
    builder.SetInsertPoint(block);
    Value* value = arm();
    return std::pair(value, builder.CreateBr(join)->getParent());
  };
  const auto [usualValue, usualEnd] = emitArm(usualBlock, usual);
  const auto [rareValue, rareEnd] = emitArm(rareBlock, rare);

  builder.SetInsertPoint(join);
  llvm::PHINode* chosen = builder.CreatePHI(usualValue->getType(), 2);
  chosen->addIncoming(usualValue, usualEnd);
  chosen->addIncoming(rareValue, rareEnd);
  return chosen;
}

} // namespace brownout::codegen
