#include "faults/output_match.h"

#include <gtest/gtest.h>

namespace brownout::test {
namespace {

using faults::OutputTrail;

constexpr int callCount = 1000;

/// The numbers from 0, with one of them spoilt.
OutputTrail numbers(int spoilt, int count = callCount) {
  std::vector<machine::OutputCall> calls(count);
  for (int i = 0; i < count; ++i)
    calls[i].text = i == spoilt ? "spoilt" : std::to_string(i);
  return {std::move(calls), {}};
}

TEST(OutputDifference, IsFoundAgainFromAnyCallOfALongAgreement) {
  const machine::Options options;
  const OutputTrail expected = numbers(-1);
  faults::DifferenceFinder finder;
  const auto differenceFrom = [&](int first, const OutputTrail& actual) {
    const auto [wanted, made] =
        finder.firstDifference({options, {}, expected.drop(first), actual.drop(first)});
    return std::pair(wanted ? wanted->text : "none", made ? made->text : "none");
  };
  using Texts = std::pair<std::string, std::string>;
  for (int first = 0; first < 500; first += 13) {
    for (const int spoilt : {500, 552, 553, 999})
      EXPECT_EQ(differenceFrom(first, numbers(spoilt)), Texts(std::to_string(spoilt), "spoilt"));
    EXPECT_EQ(differenceFrom(first, numbers(-1, callCount - 1)), Texts("999", "none"));
    EXPECT_EQ(differenceFrom(first, numbers(-1, callCount + 1)), Texts("none", "1000"));
  }
}

} // namespace
} // namespace brownout::test
