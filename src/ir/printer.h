// The model as LLVM 22 IR.
#pragma once

#include "ir/module.h"

#include <string>

namespace brownout::ir {

/// A verified module as text that LLVM 22 accepts and that runs the same.
std::string print(const Module& module);

/// One instruction for a message: with the names that it was read with, and no metadata.
std::string print(const Module& module, const Function& function, const Instruction& instruction);

} // namespace brownout::ir
