// The values of tokens. Each takes a view of the text being read, and throws TextFault.
#pragma once

#include "ir/type.h"

#include <string>
#include <string_view>
#include <vector>

namespace brownout::frontend {

/// The bytes that `"..."` stands for. Text without quotes is itself.
std::string decodeString(std::string_view text);

/// The name in `@name`, `%"name"` and the like.
inline std::string decodeName(std::string_view text) {
  return decodeString(text.substr(1));
}

uint64_t decodeUnsigned(std::string_view text, uint64_t limit = UINT64_MAX);
uint64_t decodeAlignment(std::string_view text);

/// As in LLVM, an integer too wide for its type loses its high bits.
std::vector<ir::Word> decodeInteger(std::string_view text, const ir::Type& type);
/// As in LLVM, the number must be exact in its type.
std::vector<ir::Word> decodeFloat(std::string_view text, const ir::Type& type);

} // namespace brownout::frontend
