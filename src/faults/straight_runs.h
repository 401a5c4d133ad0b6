// Entering the interpreter costs more than a step. So an analysis that looks at every step takes together
// those whose order it knows beforehand.
#pragma once

#include "machine/program.h"

#include <vector>

namespace brownout::faults {

/// By step: how many from there on only compute, load or store, so that a run which does not trap takes them
/// one after another in the same frame. All are 0 if an interrupt could come between.
std::vector<uint32_t> straightRunLengths(const machine::Program& program);

} // namespace brownout::faults
