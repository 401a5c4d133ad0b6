#include "samples.h"

#include <gtest/gtest.h>
#include <llvm/ADT/APInt.h>
#include <llvm/ADT/ArrayRef.h>

#include <algorithm>

namespace brownout::codegen::testing {

using llvm::APInt;

namespace {

APInt randomBits(Samples& samples, unsigned bits) {
  Words words((bits + 63) / 64);
  for (ir::Word& word : words)
    word = samples.below(UINT64_MAX);
  return {bits, words};
}

/// Long runs of equal bits put a value on or next to a tie when it is rounded.
APInt pattern(Samples& samples, unsigned bits) {
  const auto someBit = [&] { return APInt::getOneBitSet(bits, samples.below(bits)); };
  switch (samples.below(8)) {
  case 0: return someBit();
  case 1: return someBit() - 1;
  case 2: return ~APInt::getLowBitsSet(bits, samples.below(bits));
  case 3: return randomBits(samples, bits);
  case 4: {
    const APInt value = randomBits(samples, bits);
    return value.lshr(samples.below(bits));
  }
  default: {
    constexpr unsigned precisions[] = {1, 7, 8, 10, 11, 23, 24, 52, 53, 63, 64, 113};
    const unsigned kept = std::min(samples.oneOf(precisions), bits - 1);
    APInt tie = randomBits(samples, bits) & APInt::getHighBitsSet(bits, kept);
    tie.setBit(bits - 1 - kept);
    return tie + samples.below(3) - 1;
  }
  }
}

APInt integer(Samples& samples, unsigned bits) {
  const auto small = [&](uint64_t number) { return APInt(64, number).zextOrTrunc(bits); };
  switch (samples.below(10)) {
  case 0: return small(samples.below(3));
  case 1: return -small(1 + samples.below(2));
  case 2: return APInt::getSignedMinValue(bits) + samples.below(3) - 1;
  case 3: return small(bits - 1 + samples.below(3));
  case 4: return small(samples.below(10));
  case 5: return -pattern(samples, bits);
  case 6: return pattern(samples, 1 + samples.below(bits)).zext(bits);
  default: return pattern(samples, bits);
  }
}

unsigned exponentBits(ir::TypeKind kind) {
  switch (kind) {
  case ir::TypeKind::Half: return 5;
  case ir::TypeKind::BFloat:
  case ir::TypeKind::Float: return 8;
  case ir::TypeKind::Double: return 11;
  default: return 15;
  }
}

int biasedExponent(Samples& samples, int bias) {
  // Where the integer types and the narrower floats end.
  constexpr int limits[] = {7,   8,    10,  15,  23,   31,   33,   52,    63,    112,   127,
                            200, 1023, -14, -24, -126, -133, -149, -1022, -1074, -16382};
  const int greatest = 2 * bias + 1;
  switch (samples.below(10)) {
  case 0: return 0;
  case 1: return greatest;
  case 2: return samples.below(greatest);
  case 3:
  case 4:
  case 5: {
    const int limit = samples.oneOf(limits);
    return std::clamp(bias + limit + static_cast<int>(samples.below(3)) - 1, 1, greatest - 1);
  }
  case 6: return bias;
  default: return bias - 3 + samples.below(8);
  }
}

APInt floating(Samples& samples, const ir::Type& type) {
  const bool storesIntegerBit = type.kind == ir::TypeKind::X86Fp80;
  const unsigned width = exponentBits(type.kind);
  const unsigned fractionBits = type.bits - 1 - width - storesIntegerBit;
  const int exponent = biasedExponent(samples, (1 << (width - 1)) - 1);
  APInt bits =
      samples.below(3) == 0 ? APInt::getZero(type.bits) : pattern(samples, fractionBits).zext(type.bits);
  bits.insertBits(exponent, type.bits - 1 - width, width);
  bits.setBitVal(type.bits - 1, samples.below(2));
  if (storesIntegerBit) {
    const bool isValid = samples.below(8) != 0;
    bits.setBitVal(fractionBits, isValid == (exponent != 0));
  }
  return bits;
}

} // namespace

Samples::Samples() : random_(::testing::GTEST_FLAG(random_seed)) {}

Words Samples::value(const ir::Type& type) {
  if (type.isScalar()) {
    const APInt bits = type.isFloat() ? floating(*this, type) : integer(*this, type.bits);
    return {bits.getRawData(), bits.getRawData() + type.words};
  }
  const bool isSplat = type.isVector() && below(4) == 0;
  Words whole;
  Words member;
  for (uint64_t index = 0; index < type.count; ++index) {
    if (index == 0 || !isSplat)
      member = value(type.member(index));
    whole.insert(whole.end(), member.begin(), member.end());
  }
  return whole;
}

Words Samples::neighbour(const ir::Type& type, Words value) {
  if (type.isAggregate())
    return value;
  for (uint64_t lane = 0; lane < type.lanes(); ++lane) {
    const unsigned bit = below(2) ? 0 : type.lane().bits - 1;
    value[lane * type.lane().words + bit / 64] ^= below(2) << bit % 64;
  }
  return value;
}

} // namespace brownout::codegen::testing
