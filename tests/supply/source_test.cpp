#include "supply/source.h"
#include "tests/support/errors.h"

#include <cmath>

namespace brownout::supply {
namespace {

using test::expectError;

TEST(Supply, Steady) {
  const Source power = parseSupply("200uW");
  EXPECT_FALSE(power.isVoltage());
  EXPECT_EQ(power.period(), 0);
  EXPECT_EQ(power.pieces()[0].level, 200e-6);
  const Source voltage = parseSupply("3.3V:1k");
  EXPECT_EQ(voltage.ohms(), 1000);
  EXPECT_DOUBLE_EQ(voltage.pieces()[0].level, 3);
  EXPECT_EQ(parseSupply("3.3V:1k:drop=0").pieces()[0].level, 3.3);
}

TEST(Supply, Square) {
  for (const char* spec : {"square:1mW:10Hz:duty=25%", "square:1mW:100ms:duty=25%"}) {
    const Source source = parseSupply(spec);
    ASSERT_EQ(source.pieces().size(), 2);
    EXPECT_DOUBLE_EQ(source.period(), 0.1);
    EXPECT_DOUBLE_EQ(source.pieces()[0].seconds, 0.025);
    EXPECT_EQ(source.pieces()[0].level, 1e-3);
    EXPECT_EQ(source.pieces()[1].level, 0);
  }
  const Source voltage = parseSupply("square:3V:560:2Hz:drop=0.5V");
  EXPECT_EQ(voltage.ohms(), 560);
  EXPECT_EQ(voltage.pieces()[0].level, 2.5);
  EXPECT_EQ(voltage.pieces()[0].seconds, 0.25);
}

TEST(Supply, RandomHasItsMeanAndFollowsItsSeed) {
  const Source source = parseSupply("random:200uW:seed=5489:hold=1s");
  double joules = 0;
  for (const Source::Piece& piece : source.pieces())
    joules += piece.seconds * piece.level;
  EXPECT_NEAR(joules / source.period(), 200e-6, 1e-15);
  // The first output of the 64-bit Mersenne Twister with its default seed.
  EXPECT_EQ(source.pieces()[0].seconds, 0.5 + std::ldexp((14514284786278117030ULL >> 11) + 1, -53));
  EXPECT_NE(parseSupply("random:200uW:seed=2").period(), parseSupply("random:200uW").period());
}

TEST(Supply, MistakesAreNamed) {
  const std::pair<const char*, const char*> cases[] = {{"", "is missing"},
                                                       {"200", "no unit"},
                                                       {"sine:1mW:10Hz", "'sine' is not"},
                                                       {"3V", "resistance is missing"},
                                                       {"3V:0", "above 0"},
                                                       {"square:1mW", "frequency or period is missing"},
                                                       {"square:1mW:10", "'10' is not a frequency"},
                                                       {"square:1mW:1GHz", "limit"},
                                                       {"square:1mW:1Hz:duty=0.5", "duty must be"},
                                                       {"random:1mW:seed=x", "whole number"},
                                                       {"random:1mW:seed=1:seed=2", "'seed=2' has no place"},
                                                       {"1mW:drop=0.3V", "has no place"}};
  for (const auto& [spec, part] : cases)
    expectError([spec = spec] { parseSupply(spec); }, {part, "--supply"});
}

} // namespace
} // namespace brownout::supply
