// The rules that the engines rely on. All of these throw Defect.
#pragma once

#include "ir/defect.h"
#include "ir/module.h"

namespace brownout::ir {

/// Checks the whole module. The message names the symbol at fault. Checking may add types to the module.
void verify(Module& module);

// The parts of `verify`, for a reader that knows where each thing was written.

/// Checks one constant, taking its members as sound.
void verifyConstant(TypeTable& types, const Constant& constant);
/// Checks the definition of a function, taking its constants as sound.
void verifyFunction(TypeTable& types, const Function& function);
void verifyVariable(const Variable& variable);
void verifyAlias(const Alias& alias);

} // namespace brownout::ir
