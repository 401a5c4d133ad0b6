#include "jit/bounds.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace brownout::jit {
namespace {

using ir::Opcode;
using ir::Predicate;

uint64_t lowestBit(uint64_t number) {
  return number & -number;
}

uint64_t roundDown(uint64_t number, uint64_t stride) {
  return stride == 0 ? 0 : number - number % stride;
}

uint64_t signBit(const Bounds& bounds) {
  return uint64_t{1} << (bounds.bits - 1);
}

/// All that survives wrapping round: the bits below the stride's lowest.
Bounds congruent(const Bounds& like, uint64_t first, uint64_t stride) {
  const uint64_t grain = lowestBit(stride & like.mask());
  if (like.inFrame)
    return Bounds::any(like.bits);
  return {like.bits, first & like.mask() & (grain - 1), like.mask() & -grain, grain};
}

/// A span of UINT64_MAX stands for one that overflowed.
Bounds progression(const Bounds& like, uint64_t first, uint64_t span, uint64_t stride) {
  if (span >= like.mask())
    return congruent(like, first, stride);
  return {like.bits, first & like.mask(), span, span == 0 ? 0 : stride, like.inFrame};
}

/// With `first` the least member and `last()` the greatest.
Bounds ordered(const Bounds& bounds) {
  return bounds.inFrame || bounds.wraps() ? congruent(bounds, bounds.first, bounds.stride) : bounds;
}

Bounds quotient(const Bounds& dividend, uint64_t divisor) {
  const Bounds whole = ordered(dividend);
  return Bounds::between(whole.first / divisor, whole.last() / divisor, whole.bits);
}

Bounds masked(const Bounds& left, const Bounds& right) {
  const uint64_t grain = std::max(lowestBit(left.first | left.stride), lowestBit(right.first | right.stride));
  return progression(left, 0, roundDown(std::min(left.last(), right.last()), grain), grain);
}

Bounds withConstant(Opcode opcode, const Bounds& left, uint64_t right) {
  const unsigned bits = left.bits;
  const bool isShift = right < bits;
  if (opcode == Opcode::Mul)
    return left.times(right);
  if (opcode == Opcode::Shl && isShift)
    return left.times(uint64_t{1} << right);
  if (opcode == Opcode::LShr && isShift)
    return quotient(left, uint64_t{1} << right);
  if (opcode == Opcode::AShr && isShift)
    return quotient(left.plus(signBit(left)), uint64_t{1} << right).plus(-(signBit(left) >> right));
  if (opcode == Opcode::UDiv && right != 0)
    return quotient(left, right);
  if (opcode == Opcode::URem && right != 0)
    return Bounds::between(0, right - 1, bits);
  if (opcode == Opcode::SRem && right != 0 && right < signBit(left))
    return Bounds::between(ordered(left).last() < signBit(left) ? 0 : 1 - right, right - 1, bits);
  return Bounds::any(bits);
}

/// Leaves the set as it is if nothing would be left.
Bounds clipped(Bounds bounds, uint64_t least, uint64_t greatest) {
  bounds = ordered(bounds);
  if (greatest < bounds.first || least > bounds.last() || bounds.span == 0)
    return bounds;
  const uint64_t last =
      bounds.first + roundDown(std::min(greatest, bounds.last()) - bounds.first, bounds.stride);
  const uint64_t first =
      bounds.last() - roundDown(bounds.last() - std::max(least, bounds.first), bounds.stride);
  return first <= last ? progression(bounds, first, last - first, bounds.stride) : bounds;
}

} // namespace

Bounds Bounds::any(unsigned bits) {
  return {bits, 0, UINT64_MAX >> (64 - bits), 1};
}

Bounds Bounds::exactly(uint64_t value, unsigned bits) {
  return {bits, value & any(bits).mask(), 0, 0};
}

Bounds Bounds::between(uint64_t first, uint64_t last, unsigned bits) {
  return progression(any(bits), first, (last - first) & any(bits).mask(), 1);
}

bool Bounds::holds(uint64_t value, uint64_t frame) const {
  const uint64_t distance = (value - first - (inFrame ? frame : 0)) & mask();
  return distance <= span &&
         (stride <= 1 || (std::has_single_bit(stride) ? distance & (stride - 1) : distance % stride) == 0);
}

bool Bounds::holds(const Bounds& other) const {
  return inFrame == other.inFrame && holds(other.first) &&
         other.span <= span - ((other.first - first) & mask()) &&
         roundDown(other.stride, stride) == other.stride;
}

bool Bounds::isDisjointFrom(uint64_t number) const {
  return !inFrame && (first & number) == 0 && (stride == 0 || number < lowestBit(stride));
}

Bounds Bounds::plus(const Bounds& other) const {
  if (inFrame && other.inFrame)
    return any(bits);
  return progression(inFrame ? *this : other, first + other.first, llvm::SaturatingAdd(span, other.span),
                     std::gcd(stride, other.stride));
}

Bounds Bounds::times(uint64_t factor) const {
  factor &= mask();
  if (inFrame)
    return factor == 1 ? *this : any(bits);
  const bool isNegative = factor >= signBit(*this);
  const uint64_t magnitude = isNegative ? -factor & mask() : factor;
  return progression(*this, (isNegative ? last() : first) * factor, llvm::SaturatingMultiply(span, magnitude),
                     stride * magnitude);
}

Bounds Bounds::resized(unsigned width, bool isSigned) const {
  if (width == bits)
    return *this;
  if (isSigned && width > bits)
    return plus(signBit(*this)).resized(width, false).plus(-signBit(*this));
  const Bounds source = inFrame || width > bits ? ordered(*this) : *this;
  return progression(any(width), source.first, source.span, source.stride);
}

Bounds Bounds::joined(const Bounds& other) const {
  if (inFrame != other.inFrame)
    return any(bits);
  const bool isLower = ((other.first - first) & mask()) <= ((first - other.first) & mask());
  const Bounds& lower = isLower ? *this : other;
  const Bounds& upper = isLower ? other : *this;
  const uint64_t gap = (upper.first - lower.first) & mask();
  return progression(lower, lower.first, std::max(lower.span, llvm::SaturatingAdd(gap, upper.span)),
                     std::gcd(std::gcd(stride, other.stride), gap));
}

Bounds Bounds::stepped(uint64_t step) const {
  return congruent(*this, first, stride | step);
}

Bounds Bounds::where(Predicate predicate, const Bounds& right) const {
  const uint64_t least = ordered(right).first;
  const uint64_t greatest = ordered(right).last();
  const auto asSigned = [&](Predicate same) {
    return plus(signBit(*this)).where(same, right.plus(signBit(*this))).plus(signBit(*this));
  };
  switch (predicate) {
  case Predicate::Ne:
    if (span == 0 || right.span != 0 || inFrame != right.inFrame ||
        (right.first != first && right.first != last()))
      return *this;
    return progression(*this, right.first == first ? first + stride : first, span - stride, stride);
  case Predicate::Ult: return clipped(*this, 0, greatest - 1);
  case Predicate::Ule: return clipped(*this, 0, greatest);
  case Predicate::Ugt: return clipped(*this, least + 1, mask());
  case Predicate::Uge: return clipped(*this, least, mask());
  case Predicate::Slt: return asSigned(Predicate::Ult);
  case Predicate::Sle: return asSigned(Predicate::Ule);
  case Predicate::Sgt: return asSigned(Predicate::Ugt);
  case Predicate::Sge: return asSigned(Predicate::Uge);
  default: return *this;
  }
}

Bounds boundsOf(Opcode opcode, const Bounds& left, const Bounds& right) {
  switch (opcode) {
  case Opcode::Add: return left.plus(right);
  case Opcode::Sub: return left.plus(right.times(UINT64_MAX));
  case Opcode::And: return masked(ordered(left), ordered(right));
  case Opcode::Or:
  case Opcode::Xor: {
    if (right.isConstant() && left.isDisjointFrom(right.first))
      return left.plus(right);
    const unsigned width = std::bit_width(ordered(left).last() | ordered(right).last());
    return Bounds::between(0, llvm::maskTrailingOnes<uint64_t>(width), left.bits);
  }
  default: return right.isConstant() ? withConstant(opcode, left, right.first) : Bounds::any(left.bits);
  }
}

} // namespace brownout::jit
