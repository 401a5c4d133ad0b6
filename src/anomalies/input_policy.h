#pragma once

#include "anomalies/check.h"
#include "faults/golden.h"

namespace brownout::anomalies {

/// The inputs with their declared policies. Throws Error for a name that is no input, or that has both.
std::vector<InputReport> declaredPolicies(const machine::Program& program, const CheckOptions& options);

/// Fills in the observed policies, and gives a finding for each sample that breaks the declared one.
std::vector<Finding> checkPolicies(const faults::Golden& golden, std::vector<InputReport>& inputs);

} // namespace brownout::anomalies
