#include "codegen/float_format.h"

#include <stdexcept>

namespace brownout::codegen {

using llvm::APFloat;
using llvm::APInt;
using llvm::ConstantInt;
using llvm::Value;

namespace {

constexpr int doubleBias = 1023;
constexpr unsigned doubleFractionBits = 52;
constexpr uint64_t doubleExponentMask = uint64_t{0x7ff} << doubleFractionBits;
constexpr uint64_t narrowSignMask = 0x8000;

const llvm::fltSemantics& semanticsOf(const ir::Type& type) {
  using enum ir::TypeKind;
  switch (type.kind) {
  case Half: return APFloat::IEEEhalf();
  case BFloat: return APFloat::BFloat();
  case Float: return APFloat::IEEEsingle();
  case Double: return APFloat::IEEEdouble();
  case X86Fp80: return APFloat::x87DoubleExtended();
  case Fp128: return APFloat::IEEEquad();
  default: throw std::logic_error(ir::toString(type) + " is not a floating-point type");
  }
}

} // namespace

Value* bitsOf(Builder& builder, Value* value) {
  llvm::Type* type = value->getType();
  return builder.CreateBitCast(value, type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits())));
}

Value* isNan(Builder& builder, Value* value) {
  return builder.CreateFCmpUNO(value, value);
}

Value* magnitudeOf(Builder& builder, Value* value) {
  return builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value);
}

llvm::Constant* powerOfTwo(llvm::Type* type, int exponent) {
  const APFloat one = APFloat::getOne(type->getScalarType()->getFltSemantics());
  return llvm::ConstantFP::get(type, scalbn(one, exponent, APFloat::rmNearestTiesToEven));
}

Value* roundToOdd(Builder& builder, Value* nearest, Value* isInexact, Value* grewInMagnitude) {
  Value* bits = bitsOf(builder, nearest);
  Value* truncated = builder.CreateSub(bits, builder.CreateZExt(grewInMagnitude, bits->getType()));
  Value* odd = builder.CreateBitCast(builder.CreateOr(truncated, 1), nearest->getType());
  return builder.CreateSelect(isInexact, odd, nearest);
}

FloatFormat::FloatFormat(Builder& builder, const ir::Type& type)
    : builder_(builder), kind_(type.lane().kind), semantics_(semanticsOf(type.lane())) {}

llvm::Type* FloatFormat::computedType(llvm::Type* shape) const {
  return shape->getWithNewType(isNarrow()
                                   ? builder_.getDoubleTy()
                                   : llvm::Type::getFloatingPointTy(builder_.getContext(), semantics_));
}

Value* FloatFormat::open(Value* held) const {
  if (isNarrow())
    return widen(held);
  if (kind_ == ir::TypeKind::X86Fp80) {
    // What `close` made is valid, and can stay on the x87 stack.
    if (auto* cast = llvm::dyn_cast<llvm::BitCastInst>(held); cast && cast->getSrcTy()->isX86_FP80Ty())
      return cast->getOperand(0);
    held = repairX87(held);
  }
  return builder_.CreateBitCast(held, computedType(held->getType()));
}

Value* FloatFormat::close(Value* computed, bool anyNanWillDo) const {
  if (isNarrow())
    return narrow(computed);
  if (!anyNanWillDo) {
    // If the back end sees where a NaN comes from it may drop the choice, as in `x < 0 ? NaN : sqrt(x)`.
    if (!llvm::isa<llvm::Constant>(computed))
      computed = builder_.CreateArithmeticFence(computed, computed->getType());
    Value* canonical = llvm::ConstantFP::getQNaN(computed->getType());
    Value* nan = isNan(builder_, computed);
    computed = computed->getType()->isVectorTy()
                   ? builder_.CreateSelect(nan, canonical, computed)
                   : branchOnRare(builder_, nan, [&] { return canonical; }, [&] { return computed; });
  }
  return kind_ == ir::TypeKind::Float || kind_ == ir::TypeKind::Double ? computed
                                                                       : bitsOf(builder_, computed);
}

Value* FloatFormat::isInClasses(Value* held, uint64_t classes) const {
  Value* bits = kind_ == ir::TypeKind::X86Fp80 ? repairX87(held) : bitsOf(builder_, held);
  llvm::Type* type = bits->getType();
  const APInt sign = APInt::getSignMask(type->getScalarSizeInBits());
  const APInt zero = APInt::getZero(sign.getBitWidth());
  const APInt normal = APFloat::getSmallestNormalized(semantics_).bitcastToAPInt();
  const APInt infinity = APFloat::getInf(semantics_).bitcastToAPInt();
  const APInt quiet = APFloat::getQNaN(semantics_).bitcastToAPInt();

  // Each class is a range of magnitudes.
  const struct {
    uint64_t positive, negative;
    APInt begin, end;
  } ranges[] = {
      {llvm::fcPosZero, llvm::fcNegZero, zero, zero + 1},
      {llvm::fcPosSubnormal, llvm::fcNegSubnormal, zero + 1, normal},
      {llvm::fcPosNormal, llvm::fcNegNormal, normal, infinity},
      {llvm::fcPosInf, llvm::fcNegInf, infinity, infinity + 1},
      {llvm::fcSNan, llvm::fcSNan, infinity + 1, quiet},
      {llvm::fcQNan, llvm::fcQNan, quiet, sign},
  };
  Value* magnitude = builder_.CreateAnd(bits, ~sign);
  Value* found = ConstantInt::getFalse(type->getWithNewBitWidth(1));
  for (const auto& range : ranges) {
    const bool positive = classes & range.positive;
    const bool negative = classes & range.negative;
    if (!positive && !negative)
      continue;
    Value* offset = builder_.CreateSub(positive && negative ? magnitude : bits,
                                       ConstantInt::get(type, positive ? range.begin : range.begin | sign));
    found = builder_.CreateOr(builder_.CreateICmpULT(offset, ConstantInt::get(type, range.end - range.begin)),
                              found);
  }
  return found;
}

/// The processor, the maths library and LLVM's folder each read the invalid encodings in their own way. A
/// missing integer bit makes a NaN, and a pseudo-denormal becomes the normal number of the same value.
Value* FloatFormat::repairX87(Value* bits) const {
  const APInt exponentMask = APInt::getBitsSet(80, 64, 79);
  const APInt integerMask = APInt::getOneBitSet(80, 63);
  Value* hasExponent = builder_.CreateIsNotNull(builder_.CreateAnd(bits, exponentMask));
  Value* hasIntegerBit = builder_.CreateIsNotNull(builder_.CreateAnd(bits, integerMask));
  Value* repair = builder_.CreateSelect(hasExponent, builder_.getInt(exponentMask | integerMask | 1),
                                        builder_.getInt(APInt::getOneBitSet(80, 64)));
  Value* isValid = builder_.CreateICmpEQ(hasExponent, hasIntegerBit);
  return builder_.CreateOr(bits, builder_.CreateSelect(isValid, zeroOf(bits->getType()), repair));
}

unsigned FloatFormat::droppedBits() const {
  return doubleFractionBits + 1 - APFloat::semanticsPrecision(semantics_);
}

int FloatFormat::biasDifference() const {
  return doubleBias - APFloat::semanticsMaxExponent(semantics_);
}

/// The exponent and fraction, moved to where a double has them, are the value divided by a power of two.
Value* FloatFormat::widen(Value* bits) const {
  llvm::Type* type = computedType(bits->getType());
  llvm::Type* wideBits = bits->getType()->getWithNewBitWidth(64);
  Value* magnitude = builder_.CreateAnd(bits, narrowSignMask - 1);
  Value* moved = builder_.CreateShl(builder_.CreateZExt(magnitude, wideBits), droppedBits());
  Value* finite =
      builder_.CreateFMul(builder_.CreateBitCast(moved, type), powerOfTwo(type, biasDifference()));
  Value* special = builder_.CreateOr(moved, doubleExponentMask);
  Value* infinity = ConstantInt::get(bits->getType(), APFloat::getInf(semantics_).bitcastToAPInt());
  Value* isFinite = builder_.CreateICmpULT(magnitude, infinity);
  Value* positive = builder_.CreateSelect(isFinite, bitsOf(builder_, finite), special);
  Value* sign =
      builder_.CreateShl(builder_.CreateZExt(builder_.CreateAnd(bits, narrowSignMask), wideBits), 48);
  return builder_.CreateBitCast(builder_.CreateOr(positive, sign), type);
}

/// Adding and subtracting a power of two whose last place is that of the result makes the processor round
/// there.
Value* FloatFormat::narrow(Value* wide) const {
  llvm::Type* type = wide->getType();
  llvm::Type* narrowBits = type->getWithNewType(builder_.getInt16Ty());
  Value* overflow = powerOfTwo(type, APFloat::semanticsMaxExponent(semantics_) + 1); // Encodes as infinity.
  Value* magnitude = magnitudeOf(builder_, wide);
  magnitude = builder_.CreateSelect(builder_.CreateFCmpOLT(magnitude, overflow), magnitude, overflow);

  Value* smallestNormal = powerOfTwo(type, APFloat::semanticsMinExponent(semantics_));
  Value* binade =
      builder_.CreateBitCast(builder_.CreateAnd(bitsOf(builder_, magnitude), doubleExponentMask), type);
  binade = builder_.CreateSelect(builder_.CreateFCmpOGT(binade, smallestNormal), binade, smallestNormal);
  Value* rounder = builder_.CreateFMul(binade, powerOfTwo(type, droppedBits()));
  Value* rounded = builder_.CreateFSub(builder_.CreateFAdd(magnitude, rounder), rounder);

  Value* moved = bitsOf(builder_, builder_.CreateFMul(rounded, powerOfTwo(type, -biasDifference())));
  Value* positive = builder_.CreateLShr(moved, droppedBits());
  Value* sign = builder_.CreateAnd(builder_.CreateLShr(bitsOf(builder_, wide), 48), narrowSignMask);
  Value* number = builder_.CreateTrunc(builder_.CreateOr(positive, sign), narrowBits);
  Value* canonical = ConstantInt::get(narrowBits, APFloat::getQNaN(semantics_).bitcastToAPInt());
  return builder_.CreateSelect(isNan(builder_, wide), canonical, number);
}

} // namespace brownout::codegen
