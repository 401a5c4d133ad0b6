// What the next step costs. Knowing that before taking it is what lets an engine stop exactly within a
// budget.
#pragma once

#include "machine/state.h"

#include <algorithm>
#include <bit>

namespace brownout::machine {

struct Quote {
  Price head;
  /// A `memcpy`, `memmove` or `memset` is paid for as it goes, so it can outlast a charge.
  Price perWord;
  uint64_t words = 0;
  Range blocks; ///< Those that a write barrier notes.

  [[nodiscard]] Price wholeStep() const { return head + perWord * words; }
  [[nodiscard]] Price nextPoint() const { return head + perWord * std::min<uint64_t>(words, 1); }
};

/// For a running state. Inside a write, it covers only the next word.
Quote quoteNext(const State& state, const Tariff& tariff);

/// Records that the quoted step, or one point of it, has been taken.
void pay(State& state, const Quote& quote, Price price);

/// The operands that hold the addresses of a step's priced accesses, and how many bytes those are.
struct PricedAccess {
  uint32_t source = ir::none;
  uint32_t destination = ir::none;
  uint64_t size = 0;
  bool isBulk = false; ///< Its size is its third operand.
};
/// `callee` is the function that a call reaches, or `none`.
PricedAccess pricedAccessOf(const Program& program, const Step& step, uint32_t callee);

inline uint64_t wordsIn(uint64_t bytes, const MemoryMap& map) {
  return (bytes + map.wordSize - 1) >> std::countr_zero(map.wordSize);
}

} // namespace brownout::machine
