// A frame's registers, and its return address in guest memory.
#pragma once

#include "machine/bus.h"

#include <vector>

namespace brownout::machine {

/// What a call at `pc` pushes. No call is at `ir::none`, which stands for the start-up code.
inline Word returnAddress(Pc pc, const MemoryMap& map) {
  return (map.codeOrigin + 2 * Word{pc} + 3) & map.addressMask;
}

/// Writes a word of the pointer's width to a place on the stack.
void pushWord(Bus& bus, Offset offset, Word word, bool isPrivate);
void pushReturnAddress(Bus& bus, Offset base, Pc pc);
/// Traps the state unless `base` holds what that call pushed. Returns whether it runs on.
bool checkReturnAddress(State& state, Offset base, Pc call);

/// Adds a frame and returns its registers, which hold its locals' addresses and, if given, the rest of
/// `values`.
Word* pushFrame(State& state, const FunctionCode& code, Frame frame, const Word* values = nullptr);
/// Likewise, at the function's first step. The parameters are left to be set.
Word* pushEntryFrame(State& state, const FunctionCode& code, Offset base, Offset stackPointer);
/// Growing the registers moves them, so this grows them ahead of a call, and returns the old ones to keep its
/// arguments alive.
[[nodiscard]] std::vector<Word> makeRoomForCall(State& state, const FunctionCode& callee);

} // namespace brownout::machine
