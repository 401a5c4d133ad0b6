#include "semantics/floats.h"

#include "semantics/host_float.h"
#include "semantics/libm.h"
#include "semantics/real.h"

namespace brownout::semantics {
namespace {

using ir::TypeKind;
using llvm::RoundingMode;

template <typename Real>
Real arithmetic(ir::Opcode opcode, const Real& a, const Real& b) {
  using enum ir::Opcode;
  switch (opcode) {
  case FAdd: return a + b;
  case FSub: return a - b;
  case FMul: return a * b;
  case FDiv: return a / b;
  case FRem: return modulo(a, b);
  default: llvm_unreachable("not a floating-point binary operation");
  }
}

/// In LLVM's order, a predicate's number is the set of relations for which it holds.
template <typename Real>
bool holds(ir::Predicate predicate, const Real& a, const Real& b) {
  const int relations = static_cast<int>(predicate) - static_cast<int>(ir::Predicate::FFalse);
  enum { Equal = 1, Greater = 2, Less = 4, Unordered = 8 };
  const int relation = a == b ? Equal : a > b ? Greater : a < b ? Less : Unordered;
  return (relations & relation) != 0;
}

template <typename Real>
Real extreme(ir::Intrinsic intrinsic, const Real& a, const Real& b) {
  using enum ir::Intrinsic;
  const bool nanWins = intrinsic == Minimum || intrinsic == Maximum;
  const bool lesserWins = intrinsic == Minimum || intrinsic == Minnum || intrinsic == Minimumnum;
  if (isNaN(a) || isNaN(b))
    return isNaN(a) == nanWins ? a : b;
  const bool aIsLesser = a < b || (a == b && isNegative(a));
  return aIsLesser == lesserWins ? a : b;
}

/// APFloat has no square root. The host's is correctly rounded, and float is wide enough that rounding it
/// again to half or bfloat is too.
void squareRoot(TypeKind kind, const Word* value, Word* result) {
  withHostFloat(kind, [=](auto host) { host.store(libm::sqrt(host.load(value)), result); });
}

double loadNative(TypeKind kind, const Word* value) {
  return kind == TypeKind::Float ? loadFloat(value) : loadDouble(value);
}

void storeNative(TypeKind kind, auto number, Word* result) {
  if (kind == TypeKind::Float)
    store(static_cast<float>(number), result);
  else
    store(static_cast<double>(number), result);
}

} // namespace

bool signOf(TypeKind kind, const Word* value) {
  const uint32_t signBit = floatBits(kind) - 1;
  return ((value[signBit / 64] >> (signBit % 64)) & 1) != 0;
}

void withSign(TypeKind kind, const Word* value, bool negative, Word* result) {
  const uint32_t signBit = floatBits(kind) - 1;
  const Word sign = Word{1} << (signBit % 64);
  const Word top = value[signBit / 64];
  result[0] = value[0];
  result[signBit / 64] = negative ? top | sign : top & ~sign;
}

void floatBinary(ir::Opcode opcode, TypeKind kind, const Word* left, const Word* right, Word* result) {
  withReals(
      kind, [=](const auto& a, const auto& b) { store(arithmetic(opcode, a, b), result); }, left, right);
}

bool compareFloats(ir::Predicate predicate, TypeKind kind, const Word* left, const Word* right) {
  return withReals(kind, [=](const auto& a, const auto& b) { return holds(predicate, a, b); }, left, right);
}

void floatIntrinsic(ir::Intrinsic intrinsic, TypeKind kind, const Word* const* operands, Word* result) {
  using enum ir::Intrinsic;
  const auto compute = [=](auto operation, auto... indices) {
    withReals(kind, [=](const auto&... x) { store(operation(x...), result); }, operands[indices]...);
  };
  const auto round = [&](RoundingMode mode) { compute([=](const auto& a) { return integral(a, mode); }, 0); };
  switch (intrinsic) {
  case Fabs: return withSign(kind, operands[0], false, result);
  case Copysign: return withSign(kind, operands[0], signOf(kind, operands[1]), result);
  case Canonicalize: return convertFloat(kind, operands[0], kind, result);
  case Sqrt: return squareRoot(kind, operands[0], result);
  case Fma: return compute([](const auto&... x) { return fusedMultiplyAdd(x...); }, 0, 1, 2);
  case Fmuladd:
    return compute([](const auto& a, const auto& b, const auto& c) { return a * b + c; }, 0, 1, 2);
  case Floor: return round(RoundingMode::TowardNegative);
  case Ceil: return round(RoundingMode::TowardPositive);
  case Trunc: return round(RoundingMode::TowardZero);
  case Round: return round(RoundingMode::NearestTiesToAway);
  case Rint:
  case Nearbyint:
  case Roundeven: return round(toNearest);
  case Minnum:
  case Maxnum:
  case Minimum:
  case Maximum:
  case Minimumnum:
  case Maximumnum: return compute([=](const auto&... x) { return extreme(intrinsic, x...); }, 0, 1);
  default: llvm_unreachable("not a floating-point intrinsic");
  }
}

Word classOf(TypeKind kind, const Word* value) {
  return loadSoft(kind, value).classify();
}

void convertFloat(TypeKind from, const Word* value, TypeKind to, Word* result) {
  if (isNative(from) && isNative(to))
    return storeNative(to, loadNative(from, value), result);
  llvm::APFloat number = loadSoft(from, value);
  // Converting would turn some invalid x86_fp80 encodings into infinities.
  if (number.isNaN())
    return store(llvm::APFloat::getQNaN(semanticsOf(to)), result);
  bool inexact = false;
  number.convert(semanticsOf(to), toNearest, &inexact);
  store(number, result);
}

void integerToFloat(bool isSigned, uint32_t bits, const Word* value, TypeKind kind, Word* result) {
  if (isNarrow(bits) && isNative(kind))
    return isSigned ? storeNative(kind, NarrowInt(bits, *value).getSExtValue(), result)
                    : storeNative(kind, *value, result);
  llvm::APFloat number(semanticsOf(kind));
  number.convertFromAPInt(loadInteger(bits, value), isSigned, toNearest);
  store(number, result);
}

void floatToInteger(bool isSigned, TypeKind kind, const Word* value, uint32_t bits, Word* result) {
  if (isNarrow(bits) && isNative(kind)) {
    // A number well in range needs no saturation, so the host can convert it.
    const double number = loadNative(kind, value);
    const auto limit = static_cast<double>(Word{1} << std::min(isSigned ? bits - 1 : bits, 62U));
    if (number >= (isSigned ? -limit : 0) && number < limit)
      return store(NarrowInt(bits, static_cast<int64_t>(number)), result);
  }
  llvm::APSInt integer(bits, !isSigned);
  bool exact = false;
  // Saturates, and gives 0 for a NaN.
  loadSoft(kind, value).convertToInteger(integer, RoundingMode::TowardZero, &exact);
  store(integer, result);
}

void roundToInteger(ir::Intrinsic rounding, TypeKind kind, const Word* value, uint32_t bits, Word* result) {
  Word rounded[2];
  floatIntrinsic(rounding, kind, &value, rounded);
  floatToInteger(true, kind, rounded, bits, result);
}

} // namespace brownout::semantics
