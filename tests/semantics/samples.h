// Seeded operands, most of them at the edges where arithmetic goes wrong.
#pragma once

#include "ir/type.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APInt.h>
#include <llvm/ADT/ArrayRef.h>

#include <random>
#include <vector>

namespace brownout::semantics::testing {

using Words = std::vector<ir::Word>;

class Samples {
public:
  llvm::APInt integer(unsigned bits) {
    using llvm::APInt;
    const auto small = [&](uint64_t limit) { return APInt(64, below(limit)).zextOrTrunc(bits); };
    switch (below(10)) {
    case 0: return small(3);
    case 1: return APInt::getAllOnes(bits) - small(2);
    case 2: return APInt::getSignedMinValue(bits) - small(2);
    case 3: return small(2 * bits + 2);
    case 4: return APInt::getOneBitSet(bits, below(bits)) + small(3) - 1;
    case 5:
    case 6: return anyBits(bits).ashr(below(bits));
    default: return anyBits(bits);
    }
  }

  /// Never an invalid x86_fp80 encoding, which an LLVM constant cannot hold.
  llvm::APFloat real(const llvm::fltSemantics& format) {
    const llvm::APFloat number = magnitude(format);
    return llvm::APFloat(format, (below(2) == 0 ? number : -number).bitcastToAPInt());
  }

  llvm::APInt anyBits(unsigned bits) {
    Words words(llvm::APInt::getNumWords(bits));
    std::ranges::generate(words, std::ref(random_));
    return {bits, words};
  }

  uint64_t below(uint64_t limit) { return random_() % limit; }

private:
  llvm::APFloat magnitude(const llvm::fltSemantics& format) {
    using llvm::APFloat;
    const auto scaled = [&](const llvm::APInt& integer, int exponent) {
      APFloat number(format);
      number.convertFromAPInt(integer, false, APFloat::rmNearestTiesToEven);
      return scalbn(number, exponent, APFloat::rmNearestTiesToEven);
    };
    const unsigned precision = APFloat::semanticsPrecision(format);
    const llvm::APInt payload = anyBits(8);
    switch (below(16)) {
    case 0:
    case 1: return APFloat::getZero(format);
    case 2: return APFloat::getInf(format);
    case 3: return APFloat::getQNaN(format, false, &payload);
    case 4: return APFloat::getSNaN(format, false, &payload);
    case 5: return below(2) == 0 ? APFloat::getLargest(format) : APFloat::getSmallest(format);
    case 6:
      return scaled(anyBits(precision),
                    APFloat::semanticsMinExponent(format) - static_cast<int>(precision + below(4)) + 2);
    case 7:
    case 8: return scaled(anyBits(4), -1);
    case 9:
    case 10: return nearIntegerLimit(format);
    case 11:
      return scaled(anyBits(precision), static_cast<int>(below(APFloat::semanticsMaxExponent(format))) *
                                            (below(2) == 0 ? 1 : -1));
    default: return scaled(anyBits(precision), -static_cast<int>(below(precision + 4)));
    }
  }

  llvm::APFloat nearIntegerLimit(const llvm::fltSemantics& format) {
    constexpr int exponents[] = {0, 7, 8, 15, 16, 31, 32, 62, 63, 64, 127, 128};
    llvm::APFloat number = scalbn(llvm::APFloat::getOne(format), exponents[below(std::size(exponents))],
                                  llvm::APFloat::rmNearestTiesToEven);
    if (below(2) == 0)
      number.next(below(2) == 0);
    return number;
  }

  std::mt19937_64 random_{20};
};

} // namespace brownout::semantics::testing
