// What the fuzzer does with each input.
#pragma once

#include <cstdint>
#include <string_view>

namespace brownout::fuzz {

enum class Stage : uint8_t { Refused, Printed, Placed };

/// Reads IR text, prints the model and places it on the machine, and says how far that got. Any failure but
/// an Error escapes, as does an Error from printing, which must work on every verified model.
Stage exercise(std::string_view text);

} // namespace brownout::fuzz
