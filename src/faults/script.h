// ScEpTIC's profiling calls, with which a program scripts its own failures, and the log that goes with them.
#pragma once

#include "faults/results.h"

#include <set>
#include <vector>

namespace brownout::faults {

class Script {
public:
  enum class Request : uint8_t { None, ChangedInput, Fail };

  static bool isUsedBy(const machine::Program& program);

  /// Takes the input, output or script call that the state is at. Throws Error if it is malformed.
  Request takeCall(machine::State& state);
  void noteFailure(const machine::State& state);

  std::vector<LogEntry> log;

private:
  [[nodiscard]] uint64_t failuresInInterval(const machine::State& state) const {
    return state.checkpoints == lastFailedInterval_ ? failures_ : 0;
  }
  bool fires(machine::State& state, const std::string& mode);

  std::set<machine::Pc> fired_;
  uint64_t lastFailedInterval_ = 0;
  uint64_t failures_ = 0;
};

} // namespace brownout::faults
