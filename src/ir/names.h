// How IR text spells names, strings and numbers.
#pragma once

#include "ir/type.h"

#include <string>
#include <string_view>

namespace brownout::ir {

/// The bytes in double quotes, with LLVM's escapes.
std::string quote(std::string_view bytes);

/// The name as it follows `@`, `%` or `$`: quoted unless it is a plain identifier.
std::string spellName(std::string_view name);

/// Whether the name is all digits, as those of unnamed values are.
bool isNumber(std::string_view name);

/// The letter after `0x` in a literal that gives the bits of this type. Float and double have none: it is 0.
char floatLetter(const Type& type);

} // namespace brownout::ir
