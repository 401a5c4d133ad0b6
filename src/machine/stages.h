// From boot to exit: the functions of Program::stages, one after another.
#pragma once

#include "machine/bus.h"

namespace brownout::machine {

/// Starts the program from its first stage. Memory is left as it is.
void boot(State& state);
void boot(Bus& bus);

/// Drops every frame and starts that stage. Past the last, the run ends.
void enterStage(Bus& bus, uint32_t stage);

/// Drops every frame and goes on to the exit handlers.
void exitProgram(Bus& bus, int64_t code);

/// Drops every frame and enters the function at this address, which takes the place of `main`.
void dispatch(Bus& bus, Address task);

} // namespace brownout::machine
