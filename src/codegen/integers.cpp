#include "codegen/integers.h"

#include <stdexcept>

namespace brownout::codegen {

using llvm::Value;
namespace intrinsics = llvm::Intrinsic;

namespace {

unsigned widthOf(Value* value) {
  return value->getType()->getScalarSizeInBits();
}

/// The host's 32- and 64-bit shifts apply the same mask, so the back end drops it.
Value* shiftAmount(Builder& builder, Value* amount) {
  const unsigned width = widthOf(amount);
  if (llvm::isPowerOf2_32(width))
    return builder.CreateAnd(amount, width - 1);
  return builder.CreateURem(amount, llvm::ConstantInt::get(amount->getType(), width));
}

Value* funnelShift(Builder& builder, bool left, Values operands) {
  llvm::Type* type = operands[0]->getType();
  const unsigned width = widthOf(operands[0]);
  if (isHostWidth(width))
    return builder.CreateIntrinsic(left ? intrinsics::fshl : intrinsics::fshr, {type}, operands);

  // The back end would reduce the amount with a division that it cannot lower at every width.
  llvm::Type* wide = type->getWithNewBitWidth(2 * width);
  Value* high = builder.CreateShl(builder.CreateZExt(operands[0], wide), width);
  Value* joined = builder.CreateOr(high, builder.CreateZExt(operands[1], wide));
  Value* amount = builder.CreateZExt(shiftAmount(builder, operands[2]), wide);
  return builder.CreateTrunc(left ? builder.CreateLShr(builder.CreateShl(joined, amount), width)
                                  : builder.CreateLShr(joined, amount),
                             type);
}

} // namespace

Value* integerBinary(Builder& builder, ir::Opcode opcode, Value* left, Value* right) {
  using enum ir::Opcode;
  switch (opcode) {
  case Add: return builder.CreateAdd(left, right);
  case Sub: return builder.CreateSub(left, right);
  case Mul: return builder.CreateMul(left, right);
  case UDiv: return builder.CreateUDiv(left, right);
  case SDiv: return builder.CreateSDiv(left, right);
  case URem: return builder.CreateURem(left, right);
  case SRem: return builder.CreateSRem(left, right);
  case Shl: return builder.CreateShl(left, shiftAmount(builder, right));
  case LShr: return builder.CreateLShr(left, shiftAmount(builder, right));
  case AShr: return builder.CreateAShr(left, shiftAmount(builder, right));
  case And: return builder.CreateAnd(left, right);
  case Or: return builder.CreateOr(left, right);
  case Xor: return builder.CreateXor(left, right);
  default: throw std::logic_error("not a binary operation on integers");
  }
}

Value* integerIntrinsic(Builder& builder, ir::Intrinsic intrinsic, Values operands, unsigned resultBits) {
  llvm::Type* type = operands[0]->getType();
  const auto call = [&](intrinsics::ID id, Values arguments) -> Value* {
    return builder.CreateIntrinsic(id, {type}, arguments);
  };
  const auto withoutPoison = [&](intrinsics::ID id) { return call(id, {operands[0], builder.getFalse()}); };
  const auto shift = [&](intrinsics::ID id) {
    return call(id, {operands[0], shiftAmount(builder, operands[1])});
  };
  const auto compare = [&](intrinsics::ID id) -> Value* {
    return builder.CreateIntrinsic(id, {type->getWithNewBitWidth(resultBits), type}, operands);
  };

  using enum ir::Intrinsic;
  switch (intrinsic) {
  case Abs: return withoutPoison(intrinsics::abs);
  case Ctlz: return withoutPoison(intrinsics::ctlz);
  case Cttz: return withoutPoison(intrinsics::cttz);
  case Smin: return call(intrinsics::smin, operands);
  case Smax: return call(intrinsics::smax, operands);
  case Umin: return call(intrinsics::umin, operands);
  case Umax: return call(intrinsics::umax, operands);
  case Scmp: return compare(intrinsics::scmp);
  case Ucmp: return compare(intrinsics::ucmp);
  case Bswap: return call(intrinsics::bswap, operands);
  case Bitreverse: return call(intrinsics::bitreverse, operands);
  case Ctpop: return call(intrinsics::ctpop, operands);
  case Fshl: return funnelShift(builder, true, operands);
  case Fshr: return funnelShift(builder, false, operands);
  case SaddWithOverflow: return call(intrinsics::sadd_with_overflow, operands);
  case UaddWithOverflow: return call(intrinsics::uadd_with_overflow, operands);
  case SsubWithOverflow: return call(intrinsics::ssub_with_overflow, operands);
  case UsubWithOverflow: return call(intrinsics::usub_with_overflow, operands);
  case SmulWithOverflow: return call(intrinsics::smul_with_overflow, operands);
  case UmulWithOverflow: return call(intrinsics::umul_with_overflow, operands);
  case SaddSat: return call(intrinsics::sadd_sat, operands);
  case UaddSat: return call(intrinsics::uadd_sat, operands);
  case SsubSat: return call(intrinsics::ssub_sat, operands);
  case UsubSat: return call(intrinsics::usub_sat, operands);
  case SshlSat: return shift(intrinsics::sshl_sat);
  case UshlSat: return shift(intrinsics::ushl_sat);
  case Ptrmask: return builder.CreateAnd(operands[0], builder.CreateZExtOrTrunc(operands[1], type));
  default: throw std::logic_error("not an intrinsic on integers");
  }
}

Value* integerReduction(Builder& builder, ir::Intrinsic intrinsic, Value* vector) {
  const auto reduce = [&](intrinsics::ID whole, llvm::function_ref<Value*(Values)> step) {
    return hasOddLanes(vector->getType()) ? foldLanes(builder, nullptr, vector, step)
                                          : builder.CreateUnaryIntrinsic(whole, vector);
  };
  const auto byOpcode = [&](intrinsics::ID whole, ir::Opcode step) {
    return reduce(whole, [&](Values pair) { return integerBinary(builder, step, pair[0], pair[1]); });
  };
  const auto byIntrinsic = [&](intrinsics::ID whole, intrinsics::ID step) {
    return reduce(whole, [&](Values pair) { return builder.CreateBinaryIntrinsic(step, pair[0], pair[1]); });
  };

  using enum ir::Intrinsic;
  switch (intrinsic) {
  case VectorReduceAdd: return byOpcode(intrinsics::vector_reduce_add, ir::Opcode::Add);
  case VectorReduceMul: return byOpcode(intrinsics::vector_reduce_mul, ir::Opcode::Mul);
  case VectorReduceAnd: return byOpcode(intrinsics::vector_reduce_and, ir::Opcode::And);
  case VectorReduceOr: return byOpcode(intrinsics::vector_reduce_or, ir::Opcode::Or);
  case VectorReduceXor: return byOpcode(intrinsics::vector_reduce_xor, ir::Opcode::Xor);
  case VectorReduceSmin: return byIntrinsic(intrinsics::vector_reduce_smin, intrinsics::smin);
  case VectorReduceSmax: return byIntrinsic(intrinsics::vector_reduce_smax, intrinsics::smax);
  case VectorReduceUmin: return byIntrinsic(intrinsics::vector_reduce_umin, intrinsics::umin);
  case VectorReduceUmax: return byIntrinsic(intrinsics::vector_reduce_umax, intrinsics::umax);
  default: throw std::logic_error("not a reduction of integers");
  }
}

Value* integerModify(Builder& builder, ir::RmwOperation operation, Value* old, Value* operand) {
  Value* one = llvm::ConstantInt::get(old->getType(), 1);
  using enum ir::RmwOperation;
  switch (operation) {
  case Add: return builder.CreateAdd(old, operand);
  case Sub: return builder.CreateSub(old, operand);
  case And: return builder.CreateAnd(old, operand);
  case Nand: return builder.CreateNot(builder.CreateAnd(old, operand));
  case Or: return builder.CreateOr(old, operand);
  case Xor: return builder.CreateXor(old, operand);
  case Max: return builder.CreateBinaryIntrinsic(intrinsics::smax, old, operand);
  case Min: return builder.CreateBinaryIntrinsic(intrinsics::smin, old, operand);
  case UMax: return builder.CreateBinaryIntrinsic(intrinsics::umax, old, operand);
  case UMin: return builder.CreateBinaryIntrinsic(intrinsics::umin, old, operand);
  case USubSat: return builder.CreateBinaryIntrinsic(intrinsics::usub_sat, old, operand);
  case UIncWrap: {
    Value* wraps = builder.CreateICmpUGE(old, operand);
    return builder.CreateSelect(wraps, zeroOf(old->getType()), builder.CreateAdd(old, one));
  }
  // Zero less one is the largest number, so it too wraps to the operand.
  case UDecWrap: return builder.CreateBinaryIntrinsic(intrinsics::umin, builder.CreateSub(old, one), operand);
  case USubCond: {
    Value* fits = builder.CreateICmpUGE(old, operand);
    return builder.CreateSelect(fits, builder.CreateSub(old, operand), old);
  }
  default: throw std::logic_error("not an atomic operation on integers");
  }
}

} // namespace brownout::codegen
