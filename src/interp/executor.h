// Carries out single steps, as the LangRef describes them.
#pragma once

#include "machine/bus.h"

namespace brownout::interp {

/// Executes the step that the state is at, without counting it. Throws Trap. Returns whether it was a return,
/// which `completeReturn` must complete once the step is counted.
bool execute(machine::Bus& bus);
void completeReturn(machine::Bus& bus);

} // namespace brownout::interp
