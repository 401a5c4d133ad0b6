// Calls, returns and the stack pointer.
#pragma once

#include "machine/frames.h"

namespace brownout::machine {

/// Drops every frame and calls a function as start-up code does, with its frame below `top`.
void enterOutermost(Bus& bus, uint32_t function, Offset top);
/// Makes a function the only one running, with its frame below `stackPointer`. The run ends when it returns.
void enterAlone(State& state, uint32_t function, Offset stackPointer);

/// Makes the call that the top frame is at. Arguments that the prototypes disagree on pass their bits.
void enterFunction(Bus& bus, const Step& step, const FunctionCode& callee, const Word* const* arguments);

/// Interrupts the top frame before its next step, and masks. The handler's return undoes both.
void enterHandler(Bus& bus, uint32_t function, Interruption interruption);

/// Traces a return, before its step is counted.
void traceReturn(Bus& bus);
/// Pops the top frame and gives its result to the caller. A damaged return address traps the state.
void finishReturn(Bus& bus, const Word* result);
/// The last part of that: moves the caller past its call, unless the return address at `calleeBase` is
/// damaged.
void continueAfterCall(Bus& bus, Offset calleeBase);

/// Takes room below the top frame's stack pointer.
Address allocate(Bus& bus, uint64_t count, uint64_t size, uint64_t alignment);
/// Moves a frame's stack pointer to somewhere below its locals.
void restoreStackPointer(Bus& bus, Frame& frame, Address address);

} // namespace brownout::machine
