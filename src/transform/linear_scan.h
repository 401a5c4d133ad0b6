#pragma once

#include "ir/control_flow.h"
#include "ir/liveness.h"

#include <vector>

namespace brownout::transform {

/// Marks the values that do not get registers. Poletto and Sarkar, "Linear Scan Register Allocation".
std::vector<bool> chooseSpills(const ir::Function& function, const ir::ControlFlow& flow,
                               const ir::Liveness& liveness, const std::vector<bool>& needsNoRegister,
                               unsigned registers, unsigned wordSize);

} // namespace brownout::transform
