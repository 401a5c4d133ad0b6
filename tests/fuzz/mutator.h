// Changes to IR text that tend to keep its syntax. Changes to bytes seldom get past the grammar.
#pragma once

#include <string>
#include <string_view>

namespace brownout::fuzz {

/// Drops, moves or repeats a line, or puts one number, name, type or opcode for another, once or throughout.
std::string mutate(std::string_view text, unsigned seed);

} // namespace brownout::fuzz
