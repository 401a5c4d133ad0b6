// Time and energy as weights on steps. They are whole numbers, so both engines add up to the same totals.
#pragma once

#include "machine/memory_map.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace brownout::machine {

/// Finer than a cycle, since wait states and the paths that the model lacks are priced at their means.
inline constexpr uint64_t ticksPerCycle = 16;

inline constexpr double picojoulesPerJoule = 1e12;

struct Price {
  uint64_t ticks = 0;
  uint64_t picojoules = 0;

  bool operator==(const Price&) const = default;
  Price operator+(Price other) const { return {ticks + other.ticks, picojoules + other.picojoules}; }
  Price operator-(Price other) const { return {ticks - other.ticks, picojoules - other.picojoules}; }
  Price operator*(uint64_t count) const { return {ticks * count, picojoules * count}; }
  Price& operator+=(Price other) { return *this = *this + other; }
  [[nodiscard]] bool isWithin(Price limit) const {
    return ticks <= limit.ticks && picojoules <= limit.picojoules;
  }
};

inline double joulesOf(Price price) {
  return static_cast<double>(price.picojoules) / picojoulesPerJoule;
}

inline uint64_t cyclesIn(uint64_t ticks) {
  return (ticks + ticksPerCycle / 2) / ticksPerCycle;
}

struct Tariff {
  struct Step {
    Price fixed;   ///< For a direct call, this includes its `routines` entry.
    Price perUnit; ///< For each unit of `operand`'s low word, under `mask`.
    uint32_t operand = 0;
    uint64_t mask = 0;
    Price perWord; ///< That a `memcpy`, `memmove` or `memset` writes.
  };

  /// Instrumented stores, which note in State::writtenBlocks what they write. Two of the prices are for those
  /// outside the stack.
  struct Barrier {
    unsigned blockShift = 3;
    Price perStore;
    Price perNewBlock;

    [[nodiscard]] uint64_t blocksIn(uint64_t bytes) const {
      return (bytes + (1U << blockShift) - 1) >> blockShift;
    }
  };

  std::vector<Step> steps;
  std::vector<Price> edges;    ///< As Code::edges.
  std::vector<Price> routines; ///< By function, for those that the machine provides.

  /// Each word of an access that starts outside this range costs one of the two below.
  Range sram;
  Price nvmRead;
  Price nvmWrite;
  std::optional<Barrier> barrier;
  double clockHertz = 0;
};

} // namespace brownout::machine
