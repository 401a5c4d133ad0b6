// How IR text spells names and strings.
#pragma once

#include <string>
#include <string_view>

namespace brownout::ir {

/// The bytes in double quotes, with LLVM's escapes.
std::string quoted(std::string_view bytes);

/// The name as it follows `@`, `%` or `$`: quoted unless it is a plain identifier.
std::string spellName(std::string_view name);

/// Whether the name is all digits, as those of unnamed values are.
bool isNumber(std::string_view name);

} // namespace brownout::ir
