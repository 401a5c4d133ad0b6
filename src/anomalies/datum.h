#pragma once

#include "machine/variables.h"

#include <string>

namespace brownout::anomalies {

/// The piece of data that a byte belongs to, named as the source would name it.
struct Datum {
  std::string variable;
  machine::Range range;   ///< Of the variable.
  machine::Member member; ///< Within it.

  [[nodiscard]] std::string name() const { return variable + member.path; }
  [[nodiscard]] std::string valueIn(const machine::State& state) const {
    return member.text(state.memory.bytes(range));
  }
};

/// `flipped` says which of the byte's bits are of interest, where it holds several bit-fields.
Datum datumAt(const machine::State& state, machine::Offset offset, uint8_t flipped = 1);

/// The contents of the heap block that an address lies in; empty if there is none.
machine::Range heapBlockAt(const machine::State& state, machine::Address address);

} // namespace brownout::anomalies
