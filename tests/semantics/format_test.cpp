#include "semantics/format.h"

#include <gtest/gtest.h>

#include <bit>
#include <cstdio>
#include <limits>
#include <random>

namespace brownout::semantics {
namespace {

using ir::Architecture;
using ir::Word;
using namespace std::string_literals;

constexpr Word hello = 1, wide = 7;

/// Arguments are words, and memory holds a narrow and a wide string.
struct Arguments : FormatSource {
  explicit Arguments(std::vector<Word> given) : words(std::move(given)) {}

  uint64_t nextInteger(uint32_t bits) override {
    widths.push_back(bits);
    return words.at(used++);
  }
  void nextFloat(ir::TypeKind kind, Word* value) override {
    value[0] = words.at(used++);
    if (kind != ir::TypeKind::Double)
      value[1] = words.at(used++);
  }
  std::string string(uint64_t address, uint64_t maxLength) override {
    const std::string text = "\0hello\0h\0\0\0i\0\0\0\0\x20\0\0\0\0\0\0"s.substr(address, maxLength);
    return text.substr(0, text.find('\0'));
  }

  std::vector<Word> words;
  size_t used = 0;
  std::vector<uint32_t> widths;
};

Word bits(double number) {
  return std::bit_cast<Word>(number);
}

std::string print(std::string_view pattern, std::vector<Word> words,
                  Architecture target = Architecture::X86_64, size_t maxLength = SIZE_MAX) {
  Arguments arguments(std::move(words));
  std::string text = format(pattern, target, arguments, maxLength);
  EXPECT_EQ(arguments.used, arguments.words.size()) << pattern;
  return text;
}

std::string cut(std::string_view pattern, std::vector<Word> words) {
  return print(pattern, std::move(words), Architecture::X86_64, 7);
}

TEST(Format, Integers) {
  EXPECT_EQ(print("%d %i %u %o %x %X %b", {-5ULL, 6, -1ULL, 8, 255, 255, 5}), "-5 6 4294967295 10 ff FF 101");
  EXPECT_EQ(print("[%5d|%-5d|%05d|%+d|% d|%5.3d]", {1, 2, -3ULL, 4, 5, 6}),
            "[    1|2    |-0003|+4| 5|  006]");
  EXPECT_EQ(print("[%.0d|%#.0o|%#x|%#06X|%#o]", {0, 0, 0, 171, 8}), "[|0|0|0X00AB|010]");
  EXPECT_EQ(print("%hhd %hu %lld", {0x1ff, 0x1ffff, 1ULL << 63}), "-1 65535 -9223372036854775808");
  EXPECT_EQ(print("[%*d|%*d|%.*d|%.*d]", {3, 1, -3ULL, 2, 3, 3, -1ULL, 4}), "[  1|2  |003|4]");
}

TEST(Format, WidthsAreTheTargets) {
  const auto widths = [](Architecture target) {
    Arguments arguments(std::vector<Word>(10, 0));
    format("%hhd %d %ld %lld %zu %td %jd %p %*c", target, arguments, 100);
    return arguments.widths;
  };
  using Widths = std::vector<uint32_t>;
  EXPECT_EQ(widths(Architecture::Msp430), (Widths{16, 16, 32, 64, 16, 16, 64, 16, 16, 16}));
  EXPECT_EQ(widths(Architecture::Thumb), (Widths{32, 32, 32, 64, 32, 32, 64, 32, 32, 32}));
  EXPECT_EQ(widths(Architecture::RiscV32), widths(Architecture::Thumb));
  EXPECT_EQ(widths(Architecture::X86_64), (Widths{32, 32, 64, 64, 64, 64, 64, 64, 32, 32}));
  EXPECT_EQ(print("%d %x", {0x8000, 0x12345}, Architecture::Msp430), "-32768 2345");
}

TEST(Format, TextAndPointers) {
  EXPECT_EQ(print("[%c|%3c|%c]100%%", {'a', 'b', 0}), "[a|  b|\0]100%"s);
  EXPECT_EQ(print("[%s|%.2s|%-7s|%07s]", {hello, hello, hello, hello}), "[hello|he|hello  |  hello]");
  EXPECT_EQ(print("[%s|%.5s|%p|%7p|%p]", {0, 0, 0, 0, 0xbeef}), "[(null)||(nil)|  (nil)|0xbeef]");
  EXPECT_EQ(print("[%ls|%.1ls|%lc%lc]", {wide, wide, 'x', 0x20ac}), "[hi?|h|x?]");
  EXPECT_EQ(print("%ls", {wide}, Architecture::Msp430), "h");
}

TEST(Format, Floats) {
  const Word x = bits(1234.5), infinity = bits(std::numeric_limits<double>::infinity());
  EXPECT_EQ(print("%f %.0f %e %.2E %g %a %A", {x, x, x, x, x, x, x}),
            "1234.500000 1234 1.234500e+03 1.23E+03 1234.5 0x1.34ap+10 0X1.34AP+10");
  EXPECT_EQ(print("%#.0f %#g %#.0e %+010.1f %012a", {x, x, x, x, bits(-1.0)}),
            "1234. 1234.50 1.e+03 +0001234.5 -0x000001p+0");
  EXPECT_EQ(print("[%05f|%+F|%g]", {infinity, infinity, 0xfff8'0000'0000'0000}), "[  inf|+INF|-nan]");
}

TEST(Format, LongDoubleIsTheTargets) {
  EXPECT_EQ(print("%.20Lf", {bits(0.1)}, Architecture::Thumb), "0.10000000000000000555");
  EXPECT_EQ(print("%.22Lf %La", {0xcccc'cccc'cccc'cccd, 0x3ffb, 1ULL << 63, 0x3fff}),
            "0.1000000000000000000014 0x8p-3");
  EXPECT_EQ(print("%.36Lg", {0x9999'9999'9999'999a, 0x3ffb'9999'9999'9999}, Architecture::RiscV32),
            "0.100000000000000000000000000000000005");
  EXPECT_EQ(print("%Lf", {1, 0x3fff}), "nan");
  EXPECT_EQ(print("%#Lf", {UINT64_MAX, 0x7ffe}).size(), 4933 + 7);
}

TEST(Format, UnknownConversionsAreText) {
  EXPECT_EQ(print("%-3y %1$d %n %d %l", {0xbad, 7}), "%-3y %1$d %n 7 %l");
  EXPECT_EQ(print("50%", {}), "50%");
}

TEST(Format, StopsJustPastTheLimit) {
  EXPECT_EQ(cut("1234567", {}), "1234567");
  EXPECT_EQ(cut("123456789%d", {}), "12345678");
  EXPECT_EQ(cut("%2000000000d%d", {1}), "        ");
  EXPECT_EQ(cut("%-99999999999999999999999s", {hello}), "hello   ");
  EXPECT_EQ(cut("%*d", {0x8000'0000, 1}), "1       ");
  EXPECT_EQ(cut("%.2000000000d", {1}), "00000000");
  EXPECT_EQ(cut("%.2000000000f", {bits(0.5)}), "0.500000");
  EXPECT_EQ(cut("%.2000000000g", {bits(0.5)}), "0.5");
  EXPECT_EQ(cut("%2000000004.2000000000f", {bits(0.5)}), "  0.5000");
  EXPECT_EQ(print("%.20000e", {bits(0.5)}), "5." + std::string(20000, '0') + "e-01");
}

TEST(Format, RandomConversionsMatchTheHostsGlibc) {
  std::mt19937_64 random(20);
  const auto pick = [&](std::initializer_list<const char*> options) {
    return options.begin()[random() % options.size()];
  };
  for (int trial = 0; trial < 20000; ++trial) {
    std::string pattern = "%";
    for (int flag = 0; flag < 3; ++flag)
      pattern += pick({"", "", "", "-", "+", " ", "#", "0"});
    pattern += pick({"", "1", "9", "30"});
    pattern += pick({"", "", ".", ".0", ".1", ".5", ".25"});
    Word value = random() % 8 == 0 ? 0 : static_cast<Word>(static_cast<int64_t>(random()) >> (random() % 64));
    char expected[512];
    if (trial % 2 == 0) {
      pattern += pick({"hhd", "hi", "d", "ld", "llu", "zu", "o", "lo", "hhx", "x", "jX", "p"});
      std::snprintf(expected, sizeof expected, pattern.c_str(), value);
    } else {
      pattern += pick({"f", "F", "e", "E", "g", "G", "a", "A", "lf"});
      if (random() % 2 == 0)
        value = bits(static_cast<double>(static_cast<int32_t>(value)) / 4096);
      std::snprintf(expected, sizeof expected, pattern.c_str(), std::bit_cast<double>(value));
    }
    ASSERT_EQ(print(pattern, {value}), expected) << pattern << " of " << value;
  }
}

} // namespace
} // namespace brownout::semantics
