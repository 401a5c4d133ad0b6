// Quantities as people write them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace brownout::supply {

enum class Unit : uint8_t { Farad, Watt, Volt, Ohm, Second, Joule, Hertz };

/// Reads `10uF`, `10 µF`, `4.7e-6` or `30k`, in base units. The result is 0 or more, and finite but for `inf`
/// ohms. Throws Error, which starts with `what`.
double parseQuantity(std::string_view text, Unit unit, std::string_view what);
/// The same, but 0 and `inf` are errors.
double parsePositiveQuantity(std::string_view text, Unit unit, std::string_view what);

/// Whether the text ends in the unit's symbol.
bool hasUnit(std::string_view text, Unit unit);

struct PrefixedUnit {
  int exponent = 0; ///< Of ten.
  std::string symbol;
};

/// The one that keeps the value short. `micro` is how to write that prefix.
PrefixedUnit unitFor(double value, Unit unit, std::string_view micro = "u");
/// To four digits, as in `4.7 uF`.
std::string formatQuantity(double value, Unit unit, std::string_view micro = "u");

} // namespace brownout::supply
