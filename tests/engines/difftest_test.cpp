#include "faults/difftest.h"
#include "jit/jit.h"
#include "tests/support/random_program.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace brownout::test {
namespace {

using testing::HasSubstr;

std::unique_ptr<machine::Program> summing(const std::string& operation) {
  const std::string text = fmt::format(R"(@sum = global i32 0
define i32 @main() {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr @sum
  %high = and i32 %i, 512
  %mixed = {} i32 %high, 512
  %new = add i32 %old, %mixed
  store i32 %new, ptr @sum
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 5000
  br i1 %more, label %loop, label %done
done:
  ret i32 0
}})",
                                       operation);
  return std::make_unique<machine::Program>(frontend::parse(text, "sum.ll"), machine::Options{});
}

/// The JIT is given a twin of the program, which makes it lower `add` as `loweredAs`.
faults::DifftestResult difftestWithAddLoweredAs(const std::string& loweredAs) {
  const auto program = summing("add");
  const auto twin = summing(loweredAs);
  const auto makeJit = [&](bool marksWrites, const std::vector<machine::Pc>& steps) {
    return jit::makeEngine(*twin, {.marksWrites = marksWrites, .extraEntries = steps});
  };
  return faults::difftest(*program, makeJit, {}, 1'000'000);
}

TEST(Difftest, FindsTheFirstInstructionOfABrokenLowering) {
  // `or` agrees with `add` until round 512.
  const faults::DifftestResult result = difftestWithAddLoweredAs("or");
  ASSERT_TRUE(result.mismatch);
  EXPECT_EQ(result.mismatch->step, 1 + 512 * 8 + 2U);
  EXPECT_EQ(result.mismatch->place.line, 9U);
  EXPECT_THAT(result.mismatch->instruction, HasSubstr("%mixed = add i32 %high, 512"));
  EXPECT_EQ(result.mismatch->difference, "%mixed in main: 1024 against 512");
}

TEST(Difftest, RunsCompiledCodeForABlockLongerThanItsMoves) {
  const auto straightLine = [](const char* operation) {
    std::string text = "@x = global i32 1\ndefine i32 @main() {\n%v0 = load i32, ptr @x\n";
    for (int i = 0; i < 300; ++i)
      text += fmt::format("%v{} = {} i32 %v{}, 1\n", i + 1, operation, i);
    return std::make_unique<machine::Program>(frontend::parse(text + "ret i32 %v300\n}", "line.ll"),
                                              machine::Options{});
  };
  const auto program = straightLine("add");
  const auto twin = straightLine("or");
  const auto makeJit = [&](bool marksWrites, const std::vector<machine::Pc>& steps) {
    return jit::makeEngine(*twin, {.marksWrites = marksWrites, .extraEntries = steps});
  };
  const faults::DifftestResult result = faults::difftest(*program, makeJit, {.rounds = 0}, 1'000'000);
  ASSERT_TRUE(result.mismatch);
  EXPECT_EQ(result.mismatch->difference, "%v1 in main: 2 against 1");
}

TEST(Difftest, PassesASoundLoweringAndReallyInjectsFaults) {
  const faults::DifftestResult result = difftestWithAddLoweredAs("add");
  EXPECT_FALSE(result.mismatch);
  EXPECT_EQ(result.rounds, 8U);
  EXPECT_GT(result.faults, 8U);
}

TEST(Difftest, GeneratedProgramsAgreeUnderFaults) {
  for (uint64_t seed = 100; seed < 130; ++seed) {
    const RandomProgram random = randomProgram(seed);
    const faults::DifftestResult result =
        simulatorOf(random.source, random.options).difftest({.seed = seed, .rounds = 40});
    EXPECT_FALSE(result.mismatch) << "seed " << seed << ": " << result.mismatch->instruction << "\n"
                                  << result.mismatch->difference;
  }
}

} // namespace
} // namespace brownout::test
