#pragma once

#include "faults/single_run.h"

#include <unordered_map>

namespace brownout::faults {

/// The interpreter, telling of each step before `end` the first time that the clock shows it.
class StepPrinter final : public machine::Engine {
public:
  StepPrinter(const decltype(RunOptions::onStep)& onStep, uint64_t end) : onStep_(onStep), end_(end) {}

  machine::Stop run(machine::State& state, const machine::Limits& limits) const override;

private:
  const decltype(RunOptions::onStep)& onStep_;
  uint64_t end_;
  mutable uint64_t next_ = 0;
  mutable std::unordered_map<machine::Pc, std::pair<SourcePlace, std::string>> described_;
};

} // namespace brownout::faults
