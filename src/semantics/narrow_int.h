// Integers in registers, as numbers to compute with.
#pragma once

#include "ir/type.h"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/ArrayRef.h>

#include <algorithm>

namespace brownout::semantics {

using ir::Word;

/// An integer of at most 64 bits, with APInt's names for its operations. It lets one template serve every
/// width while the common ones stay in host registers.
class NarrowInt {
public:
  NarrowInt(uint32_t bits, Word value) : bits_(bits), value_(value & (~Word{0} >> (64 - bits))) {}

  [[nodiscard]] uint32_t getBitWidth() const { return bits_; }
  [[nodiscard]] Word getZExtValue() const { return value_; }
  [[nodiscard]] int64_t getSExtValue() const {
    return static_cast<int64_t>(value_ << (64 - bits_)) >> (64 - bits_);
  }
  [[nodiscard]] NarrowInt zextOrTrunc(uint32_t bits) const { return {bits, value_}; }
  [[nodiscard]] NarrowInt sextOrTrunc(uint32_t bits) const { return NarrowInt(bits, getSExtValue()); }

  [[nodiscard]] bool isZero() const { return value_ == 0; }
  [[nodiscard]] bool isAllOnes() const { return getSExtValue() == -1; }
  [[nodiscard]] bool isMinSignedValue() const { return value_ == Word{1} << (bits_ - 1); }
  [[nodiscard]] bool eq(NarrowInt b) const { return value_ == b.value_; }
  [[nodiscard]] bool ult(NarrowInt b) const { return value_ < b.value_; }
  [[nodiscard]] bool slt(NarrowInt b) const { return getSExtValue() < b.getSExtValue(); }

  [[nodiscard]] NarrowInt abs() const { return {bits_, getSExtValue() < 0 ? -value_ : value_}; }
  NarrowInt operator+(NarrowInt b) const { return {bits_, value_ + b.value_}; }
  NarrowInt operator-(NarrowInt b) const { return {bits_, value_ - b.value_}; }
  NarrowInt operator*(NarrowInt b) const { return {bits_, value_ * b.value_}; }
  NarrowInt operator&(NarrowInt b) const { return {bits_, value_ & b.value_}; }
  NarrowInt operator|(NarrowInt b) const { return {bits_, value_ | b.value_}; }
  NarrowInt operator^(NarrowInt b) const { return {bits_, value_ ^ b.value_}; }
  [[nodiscard]] NarrowInt udiv(NarrowInt b) const { return {bits_, value_ / b.value_}; }
  [[nodiscard]] NarrowInt urem(NarrowInt b) const { return {bits_, value_ % b.value_}; }
  [[nodiscard]] NarrowInt sdiv(NarrowInt b) const {
    return NarrowInt(bits_, getSExtValue() / b.getSExtValue());
  }
  [[nodiscard]] NarrowInt srem(NarrowInt b) const {
    return NarrowInt(bits_, getSExtValue() % b.getSExtValue());
  }
  [[nodiscard]] Word urem(Word b) const { return value_ < b ? value_ : value_ % b; }
  [[nodiscard]] NarrowInt shl(unsigned amount) const { return {bits_, value_ << amount}; }
  [[nodiscard]] NarrowInt lshr(unsigned amount) const { return {bits_, value_ >> amount}; }
  [[nodiscard]] NarrowInt ashr(unsigned amount) const { return NarrowInt(bits_, getSExtValue() >> amount); }

private:
  uint32_t bits_;
  Word value_;
};

inline bool isNarrow(uint32_t bits) {
  return bits <= 64;
}

template <typename Int = llvm::APInt>
Int loadInteger(uint32_t bits, const Word* words) {
  if constexpr (std::is_same_v<Int, NarrowInt>)
    return {bits, *words};
  else
    return isNarrow(bits) ? Int(bits, *words) : Int(bits, llvm::ArrayRef(words, Int::getNumWords(bits)));
}

inline void store(NarrowInt value, Word* words) {
  *words = value.getZExtValue();
}

inline void store(const llvm::APInt& value, Word* words) {
  if (value.isSingleWord())
    *words = value.getZExtValue();
  else
    std::copy_n(value.getRawData(), value.getNumWords(), words);
}

/// Shifts take their amount modulo the width.
template <typename Int>
unsigned shiftAmount(const Int& amount) {
  return amount.urem(amount.getBitWidth());
}

} // namespace brownout::semantics
