// Widths and precisions can be garbage, so runs of spaces and zeros are counted, and made only while there is
// room.
#include "semantics/format.h"

#include "semantics/host_float.h"
#include "semantics/libm.h"
#include "semantics/narrow_int.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <clocale>
#include <optional>

namespace brownout::semantics {
namespace {

using ir::TypeKind;

/// `wchar_t` is as wide as `int`, and `size_t` and `ptrdiff_t` as a pointer.
struct TypeSizes {
  uint32_t intBits, longBits, pointerBits;
  TypeKind longDouble;
};

TypeSizes sizesOf(ir::Architecture architecture) {
  switch (architecture) {
  case ir::Architecture::Msp430: return {16, 32, 16, TypeKind::Double};
  case ir::Architecture::Thumb: return {32, 32, 32, TypeKind::Double};
  case ir::Architecture::RiscV32: return {32, 32, 32, TypeKind::Fp128};
  case ir::Architecture::X86_64: break;
  }
  return {32, 64, 64, TypeKind::X86Fp80};
}

struct Conversion {
  std::string_view flags;
  bool leftAligned = false;
  uint64_t width = 0;
  std::optional<uint64_t> precision;
  std::string_view length;
  char letter = 0;

  [[nodiscard]] bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }
  [[nodiscard]] bool isUpperCase() const { return letter >= 'A' && letter <= 'Z'; }
  [[nodiscard]] char lowerCase() const {
    return isUpperCase() ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  /// glibc takes these three for one another.
  [[nodiscard]] bool isLongest() const { return length == "ll" || length == "L" || length == "q"; }
  [[nodiscard]] std::string sign(bool negative) const {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }
};

/// The parts of one conversion's text, in order.
struct Field {
  std::string prefix;
  uint64_t leadingZeros = 0;
  std::string body;
  uint64_t trailingZeros = 0;
  std::string exponent;
  bool padsWithZeros = false;

  [[nodiscard]] uint64_t size() const {
    return prefix.size() + leadingZeros + body.size() + trailingZeros + exponent.size();
  }
};

/// Puts this thread in the C locale while it lives.
class CLocale {
public:
  CLocale() = default;
  CLocale(const CLocale&) = delete;
  CLocale& operator=(const CLocale&) = delete;
  ~CLocale() { freelocale(uselocale(previous_)); }

private:
  locale_t previous_ = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
};

/// The digits of a magnitude, by one of the conversions `a`, `e`, `f` and `g`.
Field digitsOf(TypeKind kind, const Word* magnitude, char letter, std::optional<uint64_t> precision) {
  // The smallest fp128 is 2^-16494, so every decimal after this one is zero. The largest has 4933 whole
  // digits.
  constexpr uint64_t lastDecimal = 16494;
  const uint64_t asked = std::min(precision.value_or(0), lastDecimal);
  const std::string pattern = precision ? fmt::format("%.{}{}", asked, letter) : fmt::format("%{}", letter);
  std::string text(asked + 5000, '\0');
  const CLocale locale;
  text.resize(withHostFloat(kind, [&](auto host) {
    return libm::strfrom(text.data(), text.size(), pattern.c_str(), host.load(magnitude));
  }));

  const size_t exponent = std::min(text.find(letter == 'a' ? 'p' : 'e'), text.size());
  return {.body = text.substr(0, exponent),
          .trailingZeros = letter == 'g' ? 0 : precision.value_or(0) - asked,
          .exponent = text.substr(exponent)};
}

/// `%#g`, which is `%e` or `%f` with all its significant digits kept.
Field significantDigitsOf(TypeKind kind, const Word* magnitude, std::optional<uint64_t> precision) {
  const auto decimals = static_cast<int64_t>(std::max<uint64_t>(precision.value_or(6), 1) - 1);
  Field scientific = digitsOf(kind, magnitude, 'e', decimals);
  const int exponent = std::stoi(scientific.exponent.substr(1));
  return exponent < -4 || exponent > decimals ? scientific
                                              : digitsOf(kind, magnitude, 'f', decimals - exponent);
}

Field finiteField(const Conversion& conversion, TypeKind kind, const Word* magnitude) {
  const char letter = conversion.lowerCase();
  Field field = letter == 'g' && conversion.has('#')
                    ? significantDigitsOf(kind, magnitude, conversion.precision)
                    : digitsOf(kind, magnitude, letter, conversion.precision);
  if (conversion.has('#') && field.body.find('.') == std::string::npos)
    field.body += '.';
  if (letter == 'a') {
    field.prefix = "0x";
    field.body.erase(0, 2);
  }
  field.padsWithZeros = conversion.has('0');
  return field;
}

Field floatField(const Conversion& conversion, TypeKind kind, const Word* value) {
  constexpr Word nanClasses = 0x3, positiveInfinityClass = 0x200;
  Word magnitude[2];
  withSign(kind, value, false, magnitude);
  const Word category = classOf(kind, magnitude);
  Field field = (category & nanClasses) != 0        ? Field{.body = "nan"}
                : category == positiveInfinityClass ? Field{.body = "inf"}
                                                    : finiteField(conversion, kind, magnitude);
  field.prefix.insert(0, conversion.sign(signOf(kind, value)));
  return field;
}

Field integerField(const Conversion& conversion, NarrowInt value) {
  const char letter = conversion.lowerCase();
  const bool isSigned = letter == 'd' || letter == 'i';
  const bool negative = isSigned && value.getSExtValue() < 0;
  const Word magnitude = negative ? -static_cast<Word>(value.getSExtValue()) : value.getZExtValue();
  const char base = letter == 'p' ? 'x' : isSigned || letter == 'u' ? 'd' : letter;

  Field field{.padsWithZeros = conversion.has('0') && !conversion.precision};
  if (isSigned || letter == 'p')
    field.prefix = conversion.sign(negative);
  if (magnitude != 0)
    field.body = fmt::format(fmt::runtime(std::string("{:") + base + '}'), magnitude);
  field.leadingZeros =
      std::max<uint64_t>(conversion.precision.value_or(1), field.body.size()) - field.body.size();
  if (base == 'o' && conversion.has('#'))
    field.leadingZeros = std::max<uint64_t>(field.leadingZeros, 1);
  if ((base == 'x' || base == 'b') && magnitude != 0 && (conversion.has('#') || letter == 'p'))
    field.prefix += {'0', base};
  return field;
}

Field inCaseOf(const Conversion& conversion, Field field) {
  if (conversion.isUpperCase())
    for (std::string* part : {&field.prefix, &field.body, &field.exponent})
      std::ranges::transform(*part, part->begin(), llvm::toUpper);
  return field;
}

char narrowed(Word wideCharacter) {
  return wideCharacter < 0x80 ? static_cast<char>(wideCharacter) : '?';
}

class Formatter {
public:
  Formatter(std::string_view pattern, ir::Architecture architecture, FormatSource& source, size_t maxLength)
      : rest_(pattern), sizes_(sizesOf(architecture)), source_(source),
        room_(std::min(maxLength, SIZE_MAX - 1) + 1) {}

  std::string run() && {
    append(take(rest_.find('%')));
    while (!rest_.empty() && room_ > 0) {
      const std::string_view start = rest_;
      const Conversion conversion = parseConversion();
      if (!convert(conversion))
        append(start.substr(0, start.size() - rest_.size()));
      append(take(rest_.find('%')));
    }
    return std::move(text_);
  }

private:
  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool skip(char character) { return rest_.starts_with(character) && !take(1).empty(); }

  /// A width or precision: digits, or `*` for the next argument.
  int64_t parseCount() {
    if (skip('*'))
      return nextInteger(sizes_.intBits).getSExtValue();
    int64_t count = 0;
    for (const char digit : take(rest_.find_first_not_of("0123456789")))
      count = std::min<int64_t>(count * 10 + (digit - '0'), INT32_MAX);
    return count;
  }

  std::string_view parseLength() {
    for (const std::string_view length : {"hh", "h", "ll", "l", "L", "q", "j", "z", "t"})
      if (rest_.starts_with(length))
        return take(length.size());
    return {};
  }

  Conversion parseConversion() {
    skip('%');
    Conversion conversion;
    conversion.flags = take(rest_.find_first_not_of("-+ #0'"));
    const int64_t width = parseCount();
    conversion.leftAligned = conversion.has('-') || width < 0;
    conversion.width = std::abs(width);
    if (const int64_t precision = skip('.') ? parseCount() : -1; precision >= 0)
      conversion.precision = precision;
    conversion.length = parseLength();
    if (!rest_.empty())
      conversion.letter = take(1)[0];
    return conversion;
  }

  NarrowInt nextInteger(uint32_t bits) { return {bits, source_.nextInteger(std::max(bits, sizes_.intBits))}; }

  [[nodiscard]] uint32_t integerBits(const Conversion& conversion) const {
    const std::string_view length = conversion.length;
    if (conversion.isLongest() || length == "j")
      return 64;
    if (length == "z" || length == "t")
      return sizes_.pointerBits;
    return length == "hh" ? 8 : length == "h" ? 16 : length == "l" ? sizes_.longBits : sizes_.intBits;
  }

  std::string wideString(uint64_t address, uint64_t maxLength) {
    std::string text;
    while (text.size() < maxLength) {
      Word character = 0;
      for (uint32_t shift = 0; shift < sizes_.intBits; shift += 8)
        character |= Word{static_cast<uint8_t>(source_.string(address++, 1)[0])} << shift;
      if (character == 0)
        break;
      text += narrowed(character);
    }
    return text;
  }

  std::string nextString(const Conversion& conversion) {
    const uint64_t address = nextInteger(sizes_.pointerBits).getZExtValue();
    const uint64_t precision = conversion.precision.value_or(UINT64_MAX);
    if (address == 0)
      return precision >= 6 ? "(null)" : "";
    const uint64_t needed = std::min(precision, std::max(conversion.width, room_));
    return conversion.length == "l" ? wideString(address, needed) : source_.string(address, needed);
  }

  /// False if the conversion is to be copied through.
  bool convert(const Conversion& conversion) {
    const auto isOneOf = [&](std::string_view letters) {
      return letters.find(conversion.letter) != std::string_view::npos;
    };
    if (isOneOf("diuoxXbB")) {
      append(conversion,
             inCaseOf(conversion, integerField(conversion, nextInteger(integerBits(conversion)))));
    } else if (isOneOf("aAeEfFgG")) {
      const TypeKind kind = conversion.isLongest() ? sizes_.longDouble : TypeKind::Double;
      Word value[2] = {};
      source_.nextFloat(kind, value);
      append(conversion, inCaseOf(conversion, floatField(conversion, kind, value)));
    } else if (conversion.letter == 'p') {
      const NarrowInt address = nextInteger(sizes_.pointerBits);
      append(conversion, address.isZero() ? Field{.body = "(nil)"} : integerField(conversion, address));
    } else if (conversion.letter == 'c') {
      const Word character = nextInteger(sizes_.intBits).getZExtValue();
      append(conversion,
             {.body = {conversion.length == "l" ? narrowed(character) : static_cast<char>(character)}});
    } else if (conversion.letter == 's') {
      append(conversion, {.body = nextString(conversion)});
    } else if (conversion.letter == '%') {
      append("%");
    } else {
      if (conversion.letter == 'n')
        nextInteger(sizes_.pointerBits);
      return false;
    }
    return true;
  }

  void append(const Conversion& conversion, const Field& field) {
    const uint64_t padding = std::max(conversion.width, field.size()) - field.size();
    const uint64_t before = conversion.leftAligned ? 0 : padding;
    repeat(' ', field.padsWithZeros ? 0 : before);
    append(field.prefix);
    repeat('0', field.leadingZeros + (field.padsWithZeros ? before : 0));
    append(field.body);
    repeat('0', field.trailingZeros);
    append(field.exponent);
    repeat(' ', padding - before);
  }

  void append(std::string_view text) { text_ += text.substr(0, claim(text.size())); }
  void repeat(char character, uint64_t count) { text_.append(claim(count), character); }

  /// How many of `count` more bytes there is room for.
  uint64_t claim(uint64_t count) {
    const uint64_t granted = std::min(count, room_);
    room_ -= granted;
    return granted;
  }

  std::string_view rest_;
  TypeSizes sizes_;
  FormatSource& source_;
  uint64_t room_;
  std::string text_;
};

} // namespace

std::string format(std::string_view pattern, ir::Architecture architecture, FormatSource& source,
                   size_t maxLength) {
  return Formatter(pattern, architecture, source, maxLength).run();
}

} // namespace brownout::semantics
