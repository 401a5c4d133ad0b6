// Runs failures to see what the findings do to the program's result.
#pragma once

#include "anomalies/hazard_collector.h"
#include "faults/golden.h"

#include <optional>
#include <vector>

namespace brownout::anomalies {

struct Candidate {
  std::optional<HazardKey> key; ///< If it comes from the traced run.
  Finding finding;
};

/// Gives each finding the verdict of its replay. Where that is right, sweeps the program for a failure at
/// which the hazard does harm, and marks it tolerated if there is none. A bad outcome that no finding
/// accounts for becomes a finding. Returns the number of runs.
uint64_t evaluate(const faults::Golden& golden, std::vector<Candidate>& candidates);

} // namespace brownout::anomalies
