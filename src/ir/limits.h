// The bounds on accepted IR. docs/ir.md states them.
#pragma once

#include <cstdint>

namespace brownout::ir::limits {

inline constexpr uint64_t fileBytes = uint64_t{256} << 20;
inline constexpr uint32_t nesting = 256;
inline constexpr uint32_t debugNesting = 1024;
inline constexpr uint32_t integerBits = 65536;
inline constexpr uint64_t vectorLanes = 4096;
inline constexpr uint64_t registerWords = 65536;
inline constexpr uint64_t typeBytes = uint64_t{1} << 40;
inline constexpr uint64_t alignment = uint64_t{1} << 32;
inline constexpr uint64_t typeAliasCharacters = 4096;

} // namespace brownout::ir::limits
