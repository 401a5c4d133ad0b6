// Model to model.
#pragma once

#include "ir/module.h"

#include <string>
#include <string_view>
#include <vector>

namespace brownout::transform {

/// Around each direct call to one of `targets`, calls those of the two hooks that the program defines.
void insertHooks(ir::Module& module, const std::vector<std::string>& targets, std::string_view before,
                 std::string_view after);

/// Makes do with so many word-sized registers, as a back end would: linear scan spills values to the stack,
/// and the rest are saved there across calls. Calls to `checkpoints` leave the registers alone.
void limitRegisters(ir::Module& module, unsigned registers, const std::vector<std::string>& checkpoints);

} // namespace brownout::transform
