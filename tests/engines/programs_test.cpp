// Each program in tests/programs checks itself, and returns the line of a check that fails.
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

namespace brownout::test {
namespace {

struct Build {
  std::string target;
  std::string optimization;
  unsigned faultyRounds;
};

class Programs : public testing::TestWithParam<std::filesystem::path> {};

void expectAgreement(const std::filesystem::path& file, const Build& build) {
  SCOPED_TRACE(build.target + " -O" + build.optimization);
  const Simulator simulator(
      {.files = {file}, .compiler = {.target = build.target, .optimization = build.optimization}});
  const faults::DifftestResult result = simulator.difftest({.seed = 1, .rounds = build.faultyRounds});
  EXPECT_EQ(result.golden.status, faults::Status::Exited) << result.golden.trap;
  EXPECT_EQ(result.golden.exitCode, 0);
  EXPECT_FALSE(result.mismatch) << result.mismatch->instruction << "\n" << result.mismatch->difference;
  EXPECT_GE(result.steps, result.golden.steps);
}

TEST_P(Programs, PassOnBothEngines) {
  for (const Build& build : std::vector<Build>{{"thumbv7m", "0", 0},
                                               {"thumbv7m", "2", 4},
                                               {"thumbv6m", "s", 0},
                                               {"msp430", "0", 0},
                                               {"msp430", "2", 0},
                                               {"riscv32", "1", 0},
                                               {"x86_64", "0", 0},
                                               {"x86_64", "3", 0}})
    expectAgreement(GetParam(), build);
}

std::string stemOf(const testing::TestParamInfo<std::filesystem::path>& info) {
  return info.param.stem();
}

INSTANTIATE_TEST_SUITE_P(C, Programs, testing::ValuesIn(sourcesIn("tests/programs")), stemOf);

class Workloads : public Programs {};

TEST_P(Workloads, AgreeAtRandomSteps) {
  expectAgreement(GetParam(), {"msp430", "0", 6});
  expectAgreement(GetParam(), {"x86_64", "2", 6});
}

TEST_P(Workloads, PrintWhatTheyPrintNatively) {
  const Scratch scratch;
  const std::string root = BROWNOUT_SOURCE_DIR;
  const Finished built =
      execute({BROWNOUT_NATIVE_CC, "-O1", "-idirafter", root + "/src/guest/include", GetParam(),
               root + "/bench/native/checkpoint.c", "-lm", "-o", scratch.path("native")});
  ASSERT_EQ(built.status, 0) << built.err;
  const Finished native = execute({scratch.path("native")});
  for (const char* target : {"thumbv7m", "msp430"}) {
    const faults::RunResult run =
        Simulator({.files = {GetParam()}, .compiler = {.target = target, .optimization = "2"}}).run();
    ASSERT_EQ(run.output.size(), 1U);
    EXPECT_EQ(run.output[0].text, native.out);
  }
}

TEST_P(Workloads, SurviveEveryPowerFailure) {
  for (const char* level : {"0", "2"}) {
    const faults::SweepResult result =
        Simulator({.files = {GetParam()}, .compiler = {.optimization = level}}).sweep();
    EXPECT_FALSE(result.foundBug());
    EXPECT_GT(result.golden.checkpoints, 0U);
    EXPECT_GT(result.golden.nvmBytes, 0U);
  }
}

INSTANTIATE_TEST_SUITE_P(Bench, Workloads, testing::ValuesIn(sourcesIn("bench/workloads")), stemOf);

} // namespace
} // namespace brownout::test
