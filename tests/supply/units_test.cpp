#include "supply/units.h"
#include "tests/support/errors.h"

#include <cmath>

namespace brownout::supply {
namespace {

using test::expectError;

TEST(Units, EverySpellingGivesTheSameNumber) {
  for (const char* text : {"4.7uF", "4.7\u00b5F", "4.7\u03bcF", " 4.7 uF", "4.7e-6", "4.7UF", "4.7uf", "4.7u",
                           "4700nF", "0.0047mF", "0.0000047"})
    EXPECT_EQ(parseQuantity(text, Unit::Farad, "x"), 4.7e-6) << text;
  for (const char* text : {"30k", "30K", "30000", "30 kOhm", "30k\u03a9", "0.03M", "30000R", "3e4 ohms"})
    EXPECT_EQ(parseQuantity(text, Unit::Ohm, "x"), 30000) << text;
  EXPECT_EQ(parseQuantity("2.7", Unit::Volt, "x"), 2.7);
  EXPECT_EQ(parseQuantity("8MHz", Unit::Hertz, "x"), 8e6);
  EXPECT_EQ(parseQuantity("1F", Unit::Farad, "x"), 1);
  EXPECT_EQ(parseQuantity("0", Unit::Watt, "x"), 0);
  EXPECT_TRUE(std::isinf(parseQuantity("inf", Unit::Ohm, "x")));
}

TEST(Units, WhatMayMeanTwoThingsIsRefused) {
  expectError([] { parseQuantity("10", Unit::Farad, "--capacitor"); }, {"--capacitor", "no unit", "10uF"});
  expectError([] { parseQuantity("0.47", Unit::Farad, "x"); }, {"no unit"});
  expectError([] { parseQuantity("1MS", Unit::Second, "x"); }, {"M means mega", "1ms"});
  expectError([] { parseQuantity("1m", Unit::Ohm, "x"); }, {"m means milli", "1Mohm", "0.001ohm"});
  expectError([] { parseQuantity("8mhz", Unit::Hertz, "x"); }, {"8MHz"});
}

TEST(Units, NonsenseIsRefused) {
  for (const char* text : {"", "uF", "10uW", "4,7uF", "4u7", "nan", "inf", "1e999", "10uFF", "0x10"})
    expectError([&] { parseQuantity(text, Unit::Farad, "x"); }, {"is not a capacitance"});
  expectError([] { parseQuantity("-1uF", Unit::Farad, "x"); }, {"negative"});
  expectError([] { parseQuantity("1e300", Unit::Farad, "x"); }, {"limits"});
  expectError([] { parsePositiveQuantity("0uF", Unit::Farad, "x"); }, {"above 0"});
  expectError([] { parsePositiveQuantity("inf", Unit::Ohm, "x"); }, {"finite"});
}

TEST(Units, AreWrittenWithAPrefix) {
  EXPECT_EQ(formatQuantity(4.7e-6, Unit::Farad), "4.7 uF");
  EXPECT_EQ(formatQuantity(999.99e-6, Unit::Watt), "1 mW");
  EXPECT_EQ(formatQuantity(-0.123456, Unit::Joule), "-123.5 mJ");
  EXPECT_EQ(formatQuantity(7200, Unit::Second), "7200 s");
  EXPECT_EQ(formatQuantity(30e3, Unit::Ohm), "30 kohm");
  EXPECT_EQ(formatQuantity(0, Unit::Volt), "0 V");
}

} // namespace
} // namespace brownout::supply
