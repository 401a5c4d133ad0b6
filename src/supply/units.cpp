#include "supply/units.h"

#include "support/error.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

namespace brownout::supply {
namespace {

using llvm::StringRef;

struct Spelling {
  std::string_view noun;
  std::string_view example;
  std::array<std::string_view, 5> symbols; ///< The first is printed.
  /// Whether it usually has a prefix below 1, so that a bare `10` is more likely a slip than 10 farads.
  bool small = false;
};

constexpr std::array<Spelling, 7> spellings{{
    {"capacitance", "10uF", {"F"}, true},
    {"power", "200uW", {"W"}, true},
    {"voltage", "2.7V", {"V"}},
    {"resistance", "30k", {"ohm", "ohms", "\u03a9", "\u2126", "R"}},
    {"time", "1ms", {"s", "sec"}, true},
    {"energy", "225nJ", {"J"}, true},
    {"frequency", "10Hz", {"Hz"}},
}};

const Spelling& spellingOf(Unit unit) {
  return spellings[static_cast<size_t>(unit)];
}

bool consumeSymbol(StringRef& text, Unit unit) {
  return std::ranges::any_of(spellingOf(unit).symbols, [&](std::string_view symbol) {
    return !symbol.empty() && text.consume_back_insensitive(symbol);
  });
}

/// Case matters only where it tells two prefixes apart.
std::optional<int> exponentOf(StringRef prefix) {
  static constexpr std::array<std::pair<std::string_view, int>, 8> prefixes{
      {{"", 0}, {"p", -12}, {"n", -9}, {"u", -6}, {"\u00b5", -6}, {"\u03bc", -6}, {"k", 3}, {"g", 9}}};
  if (prefix.equals_insensitive("m"))
    return prefix == "m" ? -3 : 6;
  for (const auto& [name, exponent] : prefixes)
    if (prefix.equals_insensitive(name))
      return exponent;
  return std::nullopt;
}

/// Rounds once, so that 4.7uF and 4.7e-6 are the same number.
double scaled(double value, int exponent) {
  std::string text = fmt::format("{}", value);
  if (const size_t mark = text.find('e'); mark != std::string::npos) {
    exponent += std::stoi(text.substr(mark + 1));
    text.resize(mark);
  }
  text += fmt::format("e{}", exponent);
  double result = std::numeric_limits<double>::infinity();
  std::from_chars(text.data(), text.data() + text.size(), result);
  return result;
}

std::string toFourDigits(double value) {
  return fmt::format("{:.3e}", value);
}

} // namespace

double parseQuantity(std::string_view text, Unit unit, std::string_view what) {
  const Spelling& spelling = spellingOf(unit);
  const std::string_view symbol = spelling.symbols.front();
  StringRef rest = StringRef(text).trim();
  if (unit == Unit::Ohm && rest == "inf")
    return std::numeric_limits<double>::infinity();

  const bool hasSymbol = consumeSymbol(rest, unit);
  double value = 0;
  const auto [end, status] = std::from_chars(rest.begin(), rest.end(), value);
  const StringRef digits = rest.take_front(end - rest.begin());
  StringRef prefix = rest.drop_front(digits.size()).trim();
  prefix.consume_front("\u00a0");
  const std::optional<int> exponent = exponentOf(prefix);
  if (status != std::errc() || !std::isfinite(value) || !exponent)
    throw Error("{}: '{}' is not a {} such as {}", what, text, spelling.noun, spelling.example);
  if (std::signbit(value))
    throw Error("{}: '{}' is negative", what, text);

  const bool large = unit == Unit::Ohm || unit == Unit::Hertz;
  if (*exponent == (large ? -3 : 6))
    throw Error("{0}: in '{1}', {2}; write {3}{4}{5}, or {6}{5} if that is what you mean", what, text,
                large ? "m means milli" : "M means mega", digits.str(), large ? "M" : "m", symbol,
                scaled(value, *exponent));
  if (spelling.small && !hasSymbol && prefix.empty() && value >= 0.01 && !digits.contains_insensitive('e'))
    throw Error("{0}: '{1}' has no unit; write {2}u{3}, {2}m{3} or {2}{3}", what, text, digits.str(), symbol);

  value = scaled(value, *exponent);
  if (value != 0 && (value < 1e-18 || value > 1e15))
    throw Error("{}: '{}' is outside the limits of 1e-18 to 1e15 {}", what, text, symbol);
  return value;
}

double parsePositiveQuantity(std::string_view text, Unit unit, std::string_view what) {
  const double value = parseQuantity(text, unit, what);
  if (value == 0 || std::isinf(value))
    throw Error("{}: '{}' must be {}", what, text, value == 0 ? "above 0" : "finite");
  return value;
}

bool hasUnit(std::string_view text, Unit unit) {
  StringRef rest = StringRef(text).trim();
  return consumeSymbol(rest, unit);
}

PrefixedUnit unitFor(double value, Unit unit, std::string_view micro) {
  const std::array<std::string_view, 8> prefixes{"p", "n", micro, "m", "", "k", "M", "G"};
  // Rounding comes first, since 999.99 uF is 1 mF.
  const std::string rounded = toFourDigits(value);
  const int exponent = std::isfinite(value) ? std::stoi(rounded.substr(rounded.find('e') + 1)) : 0;
  const int largest = unit == Unit::Ohm || unit == Unit::Hertz ? 3 : 0;
  const int thousands = std::clamp(static_cast<int>(std::floor(exponent / 3.0)), -4, largest);
  return {3 * thousands, fmt::format("{}{}", prefixes[thousands + 4], spellingOf(unit).symbols.front())};
}

std::string formatQuantity(double value, Unit unit, std::string_view micro) {
  const auto [exponent, symbol] = unitFor(value, unit, micro);
  if (value == 0 || !std::isfinite(value))
    return fmt::format("{} {}", value == 0 ? 0 : value, symbol);
  const std::string rounded = toFourDigits(value);
  double shown = 0;
  std::from_chars(rounded.data(), rounded.data() + rounded.size(), shown);
  return fmt::format("{} {}", scaled(shown, -exponent), symbol);
}

} // namespace brownout::supply
