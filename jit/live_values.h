#pragma once

#include "jit/plan.h"

#include <map>
#include <vector>

namespace brownout::jit {

using Values = std::vector<ir::ValueId>; ///< In ascending order.
using LiveValues = std::map<Pc, Values>; ///< Before some steps of one function.

} // namespace brownout::jit
