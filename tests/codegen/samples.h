// Seeded operand values, biased toward the edges of each type.
#pragma once

#include "ir/type.h"

#include <random>
#include <string>
#include <vector>

namespace brownout::codegen::testing {

using Words = std::vector<ir::Word>;

class Samples {
public:
  /// The seed is `--gtest_random_seed`, which is 0 unless given.
  Samples();

  uint64_t below(uint64_t limit) { return random_() % limit; }

  template <typename Range>
  auto oneOf(const Range& range) {
    return *(std::begin(range) + below(std::size(range)));
  }

  Words value(const ir::Type& type);

  /// The same value, or one that differs in the sign or the last bit of some lanes.
  Words neighbour(const ir::Type& type, Words value);

private:
  std::mt19937_64 random_;
};

} // namespace brownout::codegen::testing
