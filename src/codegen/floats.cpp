#include "codegen/floats.h"

#include "codegen/float_format.h"

#include <stdexcept>

namespace brownout::codegen {

using llvm::APInt;
using llvm::ConstantInt;
using llvm::Value;
namespace intrinsics = llvm::Intrinsic;

namespace {

/// The widest integer that the runtime routines convert. The back end's own code for wider ones rounds
/// wrongly.
constexpr unsigned runtimeIntegerBits = 128;
constexpr unsigned doublePrecision = 53;

bool isHeldAsBits(Value* value) {
  return value->getType()->isIntOrIntVectorTy();
}

APInt signMask(Value* value) {
  return APInt::getSignMask(value->getType()->getScalarSizeInBits());
}

Value* clearSign(Builder& builder, Value* value) {
  return isHeldAsBits(value) ? builder.CreateAnd(value, ~signMask(value)) : magnitudeOf(builder, value);
}

Value* copySign(Builder& builder, Value* value, Value* source) {
  if (!isHeldAsBits(value))
    return builder.CreateBinaryIntrinsic(intrinsics::copysign, value, source);
  Value* magnitude = clearSign(builder, value);
  return builder.CreateOr(magnitude, builder.CreateAnd(source, signMask(source)));
}

enum class Extreme { Least, Greatest };
enum class NanRule { Loses, Wins };

/// Spelled out, because LLVM's intrinsics leave signalling NaNs and the order of zeros to the back end.
Value* extreme(Builder& builder, Extreme wanted, NanRule rule, Value* left, Value* right) {
  const bool least = wanted == Extreme::Least;
  Value* leftWins = least ? builder.CreateFCmpOLT(left, right) : builder.CreateFCmpOGT(left, right);
  Value* chosen = builder.CreateSelect(leftWins, left, right);
  // Equal numbers differ at most in the sign of a zero.
  Value* leftBits = bitsOf(builder, left);
  Value* rightBits = bitsOf(builder, right);
  Value* tie = least ? builder.CreateOr(leftBits, rightBits) : builder.CreateAnd(leftBits, rightBits);
  tie = builder.CreateBitCast(tie, left->getType());
  chosen = builder.CreateSelect(builder.CreateFCmpOEQ(left, right), tie, chosen);
  // So far a NaN on either side has chosen the right.
  return builder.CreateSelect(isNan(builder, rule == NanRule::Loses ? right : left), left, chosen);
}

/// The product of two narrow floats is exact in a double, and Knuth's two-sum gives the error of the sum.
Value* narrowFma(Builder& builder, Values operands) {
  Value* product = builder.CreateFMul(operands[0], operands[1]);
  Value* sum = builder.CreateFAdd(product, operands[2]);
  Value* addendPart = builder.CreateFSub(sum, product);
  Value* productError = builder.CreateFSub(product, builder.CreateFSub(sum, addendPart));
  Value* error = builder.CreateFAdd(productError, builder.CreateFSub(operands[2], addendPart));
  Value* zero = zeroOf(sum->getType());
  Value* isInexact = builder.CreateFCmpONE(error, zero);
  Value* isNegative = builder.CreateFCmpOLT(sum, zero);
  return roundToOdd(builder, sum, isInexact,
                    builder.CreateXor(builder.CreateFCmpOLT(error, zero), isNegative));
}

Value* computeIntrinsic(Builder& builder, ir::Intrinsic intrinsic, const FloatFormat& format,
                        Values operands) {
  const auto call = [&](intrinsics::ID id) -> Value* {
    return builder.CreateIntrinsic(id, {operands[0]->getType()}, operands);
  };
  using enum ir::Intrinsic;
  switch (intrinsic) {
  case Sqrt: return call(intrinsics::sqrt);
  case Fma: return format.isNarrow() ? narrowFma(builder, operands) : call(intrinsics::fma);
  case Floor: return call(intrinsics::floor);
  case Ceil: return call(intrinsics::ceil);
  case Trunc: return call(intrinsics::trunc);
  case Round: return call(intrinsics::round);
  case Rint:
  case Nearbyint:
  case Roundeven: return call(intrinsics::rint);
  case Minnum:
  case Minimumnum: return extreme(builder, Extreme::Least, NanRule::Loses, operands[0], operands[1]);
  case Maxnum:
  case Maximumnum: return extreme(builder, Extreme::Greatest, NanRule::Loses, operands[0], operands[1]);
  case Minimum: return extreme(builder, Extreme::Least, NanRule::Wins, operands[0], operands[1]);
  case Maximum: return extreme(builder, Extreme::Greatest, NanRule::Wins, operands[0], operands[1]);
  case Canonicalize: return operands[0];
  default: throw std::logic_error("not an intrinsic on floats");
  }
}

llvm::Instruction::BinaryOps binaryOperator(ir::Opcode opcode) {
  switch (opcode) {
  case ir::Opcode::FAdd: return llvm::Instruction::FAdd;
  case ir::Opcode::FSub: return llvm::Instruction::FSub;
  case ir::Opcode::FMul: return llvm::Instruction::FMul;
  case ir::Opcode::FDiv: return llvm::Instruction::FDiv;
  case ir::Opcode::FRem: return llvm::Instruction::FRem;
  default: throw std::logic_error("not a binary operation on floats");
  }
}

/// Shifts the significand of a number that is known to fit into place.
Value* truncateToWideInteger(Builder& builder, Value* number, llvm::Type* type) {
  constexpr unsigned fractionBits = 112;
  constexpr unsigned integralExponent = 16383 + fractionBits;
  Value* quad = bitsOf(builder, builder.CreateFPExt(number, llvm::Type::getFP128Ty(builder.getContext())));
  Value* exponent = builder.CreateAnd(builder.CreateLShr(quad, fractionBits), 0x7fff);
  Value* fraction = builder.CreateAnd(quad, APInt::getLowBitsSet(128, fractionBits));
  Value* significand = builder.CreateOr(fraction, APInt::getOneBitSet(128, fractionBits));

  Value* integral = builder.getIntN(128, integralExponent);
  Value* up = builder.CreateBinaryIntrinsic(intrinsics::usub_sat, exponent, integral);
  Value* down = builder.CreateBinaryIntrinsic(intrinsics::usub_sat, integral, exponent);
  down = builder.CreateBinaryIntrinsic(intrinsics::umin, down, builder.getIntN(128, 127));
  Value* whole = builder.CreateZExt(builder.CreateLShr(significand, down), type);
  Value* magnitude = builder.CreateShl(whole, builder.CreateZExt(up, type));
  Value* isNegative = builder.CreateIsNeg(quad);
  return builder.CreateSelect(isNegative, builder.CreateNeg(magnitude), magnitude);
}

/// Converts the top `keptBits` of an unsigned integer, with the last one set if any below it is, and scales
/// back.
Value* convertTopBits(Builder& builder, Value* value, unsigned keptBits, llvm::Type* type) {
  llvm::Type* integer = value->getType();
  Value* spare = ConstantInt::get(integer, integer->getScalarSizeInBits() - keptBits);
  Value* leadingZeros = builder.CreateIntrinsic(intrinsics::ctlz, {integer}, {value, builder.getFalse()});
  Value* dropped = builder.CreateBinaryIntrinsic(intrinsics::usub_sat, spare, leadingZeros);
  Value* top = builder.CreateLShr(value, dropped);
  Value* sticky = builder.CreateZExt(builder.CreateICmpNE(builder.CreateShl(top, dropped), value), integer);
  llvm::Type* keptType = integer->getWithNewBitWidth(llvm::alignTo(keptBits, 64));
  Value* kept = builder.CreateZExtOrTrunc(builder.CreateOr(top, sticky), keptType);
  Value* converted = builder.CreateUIToFP(kept, type);
  return builder.CreateLdexp(converted, builder.CreateTrunc(dropped, integer->getWithNewBitWidth(32)));
}

} // namespace

Value* floatBinary(Builder& builder, ir::Opcode opcode, const ir::Type& type, Values operands,
                   bool nanBitsUnseen) {
  const FloatFormat format(builder, type);
  Value* left = format.open(operands[0]);
  Value* right = format.open(operands[1]);
  return format.close(builder.CreateBinOp(binaryOperator(opcode), left, right), nanBitsUnseen);
}

Value* floatIntrinsic(Builder& builder, ir::Intrinsic intrinsic, const ir::Type& type, Values operands,
                      bool nanBitsUnseen) {
  switch (intrinsic) {
  case ir::Intrinsic::Fabs: return clearSign(builder, operands[0]);
  case ir::Intrinsic::Copysign: return copySign(builder, operands[0], operands[1]);
  case ir::Intrinsic::Fmuladd: {
    Value* product = floatBinary(builder, ir::Opcode::FMul, type, operands.take_front(2), true);
    return floatBinary(builder, ir::Opcode::FAdd, type, {product, operands[2]}, nanBitsUnseen);
  }
  default: {
    const FloatFormat format(builder, type);
    llvm::SmallVector<Value*> opened;
    for (Value* operand : operands)
      opened.push_back(format.open(operand));
    return format.close(computeIntrinsic(builder, intrinsic, format, opened), nanBitsUnseen);
  }
  }
}

Value* floatNegate(Builder& builder, Value* value) {
  return isHeldAsBits(value) ? builder.CreateXor(value, signMask(value)) : builder.CreateFNeg(value);
}

Value* floatToFloat(Builder& builder, const ir::Type& from, const ir::Type& to, Value* value,
                    bool nanBitsUnseen) {
  const FloatFormat target(builder, to);
  Value* exact = FloatFormat(builder, from).open(value);
  Value* converted = builder.CreateFPCast(exact, target.computedType(exact->getType()));
  if (target.isNarrow() && from.lane().bits > 64) {
    Value* back = builder.CreateFPExt(converted, exact->getType());
    Value* isInexact = builder.CreateFCmpONE(back, exact);
    Value* before = magnitudeOf(builder, exact);
    converted =
        roundToOdd(builder, converted, isInexact, builder.CreateFCmpOGT(magnitudeOf(builder, back), before));
  }
  return target.close(converted, nanBitsUnseen);
}

Value* floatToInteger(Builder& builder, const ir::Type& from, unsigned bits, bool isSigned, Value* value) {
  Value* number = FloatFormat(builder, from).open(value);
  llvm::Type* floating = number->getType();
  llvm::Type* integer = floating->getWithNewType(builder.getIntNTy(bits));
  Value* zero = zeroOf(floating);

  // The least signed integer counts as outside, and saturates to itself.
  Value* isOutside = builder.CreateFCmpUGE(isSigned ? magnitudeOf(builder, number) : number,
                                           powerOfTwo(floating, isSigned ? bits - 1 : bits));
  if (!isSigned)
    isOutside =
        builder.CreateOr(isOutside, builder.CreateFCmpOLE(number, llvm::ConstantFP::get(floating, -1.0)));

  const auto convert = [&](Value* inside) {
    if (bits > runtimeIntegerBits)
      return truncateToWideInteger(builder, inside, integer);
    return isSigned ? builder.CreateFPToSI(inside, integer) : builder.CreateFPToUI(inside, integer);
  };
  const auto saturate = [&] {
    Value* least =
        ConstantInt::get(integer, isSigned ? APInt::getSignedMinValue(bits) : APInt::getZero(bits));
    Value* limit = builder.CreateSelect(builder.CreateFCmpOLT(number, zero), least, zeroOf(integer));
    Value* greatest = builder.CreateNot(least);
    limit = builder.CreateSelect(builder.CreateFCmpOGT(number, zero), greatest, limit);
    if (!floating->isVectorTy())
      return limit;
    return builder.CreateSelect(isOutside, limit, convert(builder.CreateSelect(isOutside, zero, number)));
  };
  return branchOnRare(builder, anyLane(builder, isOutside), saturate, [&] { return convert(number); });
}

Value* integerToFloat(Builder& builder, const ir::Type& to, bool isSigned, Value* value) {
  const FloatFormat format(builder, to);
  llvm::Type* type = format.computedType(value->getType());
  // A narrow format is rounded by `close`, so nothing may round before it.
  const unsigned keptBits = format.isNarrow() ? doublePrecision : runtimeIntegerBits;
  Value* converted = nullptr;
  if (value->getType()->getScalarSizeInBits() <= keptBits) {
    converted = isSigned ? builder.CreateSIToFP(value, type) : builder.CreateUIToFP(value, type);
  } else if (isSigned) {
    Value* isNegative = builder.CreateIsNeg(value);
    Value* magnitude = builder.CreateSelect(isNegative, builder.CreateNeg(value), value);
    converted = convertTopBits(builder, magnitude, keptBits, type);
    converted = builder.CreateSelect(isNegative, builder.CreateFNeg(converted), converted);
  } else {
    converted = convertTopBits(builder, value, keptBits, type);
  }
  return format.close(converted, true);
}

} // namespace brownout::codegen
