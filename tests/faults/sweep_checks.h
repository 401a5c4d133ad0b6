#pragma once

#include "tests/support/scratch.h"

namespace brownout::test {

/// A result's JSON, less the count of runs, which is all that pruning may change.
std::string withoutRuns(faults::SweepResult result);

/// Sweeps, and expects that pruning changed nothing and that each replay ends as it says.
faults::SweepResult checkedSweep(const Simulator& simulator, faults::SweepOptions options = {});

} // namespace brownout::test
