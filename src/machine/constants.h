#pragma once

#include "ir/module.h"
#include "machine/memory_map.h"

#include <vector>

namespace brownout::machine {

/// What unwritten and lost memory holds. Not zero, which would pass for an initialised counter or pointer.
inline constexpr uint8_t unwrittenByte = 0xA5;

/// Appends a constant in register layout. Throws Error for an expression that would trap.
void appendConstant(const ir::Constant& constant, const MemoryMap& map, std::vector<ir::Word>& words);

/// The bytes of a range of globals when the program is loaded.
std::vector<uint8_t> initialBytes(const MemoryMap& map, Range range);

} // namespace brownout::machine
