#include "mutator.h"
#include "target.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <map>

namespace brownout::fuzz {
namespace {

std::string counter() {
  return test::readFile(BROWNOUT_SOURCE_DIR "/tests/fuzz/inputs/counter.ll");
}

TEST(FuzzTarget, ReachesEveryStage) {
  EXPECT_EQ(exercise("define"), Stage::Refused);
  EXPECT_EQ(exercise("@no_main = global i8 0"), Stage::Printed);
  EXPECT_EQ(exercise("define void @main() { ret void }"), Stage::Placed);
  EXPECT_EQ(exercise("define void @main() { ret void } @big = global [9999999 x i8] undef"), Stage::Printed);
}

TEST(FuzzTarget, PlacesOnlyTheWholeOfAProgram) {
  const std::string text = counter();
  ASSERT_EQ(exercise(text), Stage::Placed);
  for (size_t size = 0; size <= text.rfind('}'); ++size)
    EXPECT_NE(exercise(text.substr(0, size)), Stage::Placed) << size;
}

TEST(FuzzTarget, ChangedProgramsEndAtEveryStage) {
  const std::string text = counter();
  std::map<Stage, int> counts;
  for (unsigned seed = 1; seed <= 1000; ++seed)
    if (const std::string changed = mutate(text, seed * 2654435761U); changed != text)
      ++counts[exercise(changed)];
  EXPECT_GT(counts[Stage::Refused], 100);
  EXPECT_GT(counts[Stage::Printed], 0);
  EXPECT_GT(counts[Stage::Placed], 100);
}

} // namespace
} // namespace brownout::fuzz
