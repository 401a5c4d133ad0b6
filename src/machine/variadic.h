// Each target's `va_list`.
#pragma once

#include "machine/bus.h"

namespace brownout::machine {

uint32_t variadicListSize(const Program& program);
/// Where in a `va_list` the pointer to the next argument is.
uint32_t variadicCursorOffset(const Program& program);

/// `va_start`, in the top frame.
void startVariadicList(Bus& bus, Address list);
/// The `va_arg` instruction.
void takeVariadic(Bus& bus, Address list, const ir::Type& type, Word* result);

} // namespace brownout::machine
