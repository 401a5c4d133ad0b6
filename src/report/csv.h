#pragma once

#include "faults/results.h"

#include <string>

namespace brownout::report {

/// A row for each ending and source line.
std::string csv(const faults::SweepResult& sweep);

} // namespace brownout::report
