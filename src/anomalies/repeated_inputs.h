#pragma once

#include "anomalies/findings.h"
#include "faults/golden.h"

namespace brownout::anomalies {

/// Replays each window that read an input, with the next samples, and finds the writes of the first attempt
/// that are still in NVM at the next checkpoint although an unbroken run on those samples never makes them.
std::vector<Finding> findRepeatedInputs(const faults::Golden& golden);

} // namespace brownout::anomalies
