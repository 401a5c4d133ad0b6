#pragma once

#include "faults/results.h"
#include "supply/device.h"

namespace brownout::energy {

/// What a device has left for a heap that was given no size. The model's heap is larger, and the same under
/// every strategy, so that a program which does not fit is told so rather than sent down its path for no
/// memory.
struct HeapRoom {
  std::string bank; ///< Such as "the 2048 bytes of SRAM on msp430fr5969".
  uint64_t bytes = 0;
  bool sharesWithStack = false;
};

/// Gives the stack and the heap sizes where the options leave them open. Throws Error if the program cannot
/// fit.
std::optional<HeapRoom> fitInto(const supply::Device& device, const ir::Module& module, uint64_t codeBytes,
                                machine::Options& options);

/// Throws Error if a run without faults wrote more than there is room for.
void requireRoom(const HeapRoom& room, const faults::Usage& usage);

} // namespace brownout::energy
