#pragma once

#include "machine/code.h"

#include <vector>

namespace brownout::machine {

/// Marks, by value, the locals that are only ever loaded and stored whole, and always stored first. What such
/// a local held before its frame began cannot matter, so a trace can leave it out.
std::vector<bool> findPrivateLocals(const FunctionCode& code);

} // namespace brownout::machine
