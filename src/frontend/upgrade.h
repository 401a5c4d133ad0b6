// Old forms of intrinsics and inline assembly, brought to those of LLVM 22.
#pragma once

#include "ir/module.h"

namespace brownout::frontend {

void upgradeDeclaration(ir::TypeTable& types, ir::Function& declaration);

/// The call must have as many arguments as its type has parameters for anything to change.
void upgradeCall(ir::Module& module, ir::Instruction& call);

/// For each argument of inline assembly, whether it is a memory operand, which now needs `elementtype`.
std::vector<bool> indirectOperands(std::string_view constraints);

} // namespace brownout::frontend
