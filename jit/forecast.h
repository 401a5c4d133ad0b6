#pragma once

#include "machine/engine.h"

#include <atomic>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

namespace brownout::jit {

/// Guesses how long a run will last from how fast its loop counters approach their bounds. That shows whether
/// compiling will pay long before interpreting has cost as much. No result depends on it. Threads share it.
class Forecast {
public:
  explicit Forecast(const machine::Code& code, uint64_t maxSteps = machine::never);

  /// As the interpreter, but it also gives way, with no value, at the first few passes of each loop's test.
  std::optional<machine::Stop> interpret(machine::State& state, const machine::Limits& limits);
  /// Zero if no loop is known to last beyond this step.
  [[nodiscard]] uint64_t stepsAfter(uint64_t clock) const { return std::max(end_.load(), clock) - clock; }

private:
  struct Sight {
    uint64_t clock = 0;
    uint64_t gap = 0; ///< Between the two sides of the test.
    unsigned count = 0;
  };

  void look(const machine::State& state);

  uint64_t maxSteps_;
  std::mutex watching_;
  std::vector<uint32_t> isWatched_; ///< By step.
  std::unordered_map<machine::Pc, Sight> sights_;
  std::atomic<uint64_t> end_ = 0;
};

} // namespace brownout::jit
