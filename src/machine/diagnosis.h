// Says where a state is and what stopped it.
#pragma once

#include "machine/source_place.h"
#include "machine/state.h"

#include <string>
#include <vector>

namespace brownout::machine {

/// The innermost step, under way or calling, that is in the user's code rather than the library's.
Pc userPc(const State& state);
SourcePlace placeOf(const Program& program, Pc pc);

/// The places of the user's frames, innermost first, inlined calls included. Long chains are cut.
std::vector<SourcePlace> callChain(const State& state);

std::string instructionText(const Program& program, Pc pc);

/// Ends the run with a trap. Throws Error instead if the cause is a variable that the program never defines.
void enterTrap(State& state, Trap trap);
/// Such as "division by zero".
std::string trapMessage(const State& state);

/// These throw Error for the step that the state is at or, after a fault, Trap.
[[noreturn]] void refuseUndefined(const State& state, const ir::Function& function);
[[noreturn]] void refuseInstruction(const State& state);

} // namespace brownout::machine
