// `check`, the views of `run`, and config files, through the command line.
#include "tests/cli/run_command.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace brownout::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

const std::string counter = BROWNOUT_SOURCE_DIR "/examples/step_counter_bug.c";

TEST(Check, GivesAFindingWhoseReplayGoesWrong) {
  for (const Words& options : {Words{counter}, Words{counter, "--strategy", "dynamic", "--depth", "5"}}) {
    const Finished finished = command("check", options, {"--json"});
    EXPECT_EQ(finished.status, 1);
    const json finding = json::parse(finished.out)["findings"].at(0);
    EXPECT_EQ(finding["kind"], "data-access");
    EXPECT_EQ(finding["variable"], "steps");
    EXPECT_EQ(finding["harmless"], false);
    EXPECT_EQ(finding["first"]["line"], 18);
    EXPECT_EQ(finding["second"]["function"], "main");
    EXPECT_EQ(command("run", options, finding["replay"]).out, "5 steps\n");
  }
  EXPECT_EQ(command("check", {counter, "--strategy", "dino"}).status, 0);
  EXPECT_EQ(command("check", {counter, "--restore", "nvm-globals"}).status, 0);
  EXPECT_EQ(command("check", {counter, "--strategy", "dynamic"}).status, 2);
  EXPECT_EQ(command("check", {BROWNOUT_SOURCE_DIR "/examples/tasks_fixed.c"}).status, 0);
  EXPECT_EQ(command("check", {BROWNOUT_SOURCE_DIR "/examples/tasks_bug.c"}).status, 1);
}

TEST(Check, AloneJudgesFreshness) {
  const Scratch scratch;
  const Words options{scratch.write("a.c", "void checkpoint(void); int sense(void);\n"
                                           "int main(void) { int t = sense(); checkpoint(); return t; }"),
                      "--input", "sense=7", "--fresh", "sense"};
  const json finding = json::parse(command("check", options, {"--json"}).out)["findings"].at(0);
  EXPECT_EQ(finding["kind"], "stale-input");
  EXPECT_EQ(command("run", options, finding["replay"]).status, 7);
  EXPECT_EQ(command("sweep", options).status, 2) << "it would say that there is no bug";
}

TEST(Check, WritesSarif) {
  const Scratch scratch;
  const std::string file = scratch.write(
      "my dir/a.c", "#include <brownout.h>\nNVM int n[2];\nint main(void) { checkpoint(); n[1]++; }");
  const Finished finished = command("check", {file, "--sarif", scratch.path("out.sarif")});
  EXPECT_THAT(finished.out, AllOf(HasSubstr("a.c:3:36: error: 'n[1]'"), HasSubstr("[data-access]")));
  const json sarif = json::parse(readFile(scratch.path("out.sarif")));
  EXPECT_EQ(sarif["version"], "2.1.0");
  const json result = sarif["runs"][0]["results"].at(0);
  EXPECT_EQ(sarif["runs"][0]["tool"]["driver"]["rules"][result["ruleIndex"].get<int>()]["id"],
            result["ruleId"]);
  EXPECT_EQ(result["level"], "error");
  EXPECT_THAT(result["message"]["text"], HasSubstr(R"('n\[1\]')"));
  const json place = result["locations"][0]["physicalLocation"];
  EXPECT_THAT(place["artifactLocation"]["uri"],
              AllOf(testing::StartsWith("file:///"), HasSubstr("my%20dir/a.c")));
  EXPECT_EQ(place["region"]["startLine"], 3);
  EXPECT_EQ(result["codeFlows"][0]["threadFlows"][0]["locations"].size(), 3U);
  EXPECT_EQ(command("check", {"--sarif", file, counter}).status, 2);
}

TEST(Run, PrintsStepsStateLogAndStatistics) {
  const Scratch scratch;
  const std::string file = scratch.write(
      "a.ll", "@g = global [2 x i32] [i32 1, i32 2]\ndeclare void @led(i32)\n"
              "define i32 @main() {\n  store i32 7, ptr @g\n  call void @led(i32 1)\n  ret i32 0\n}\n");
  const Finished finished = command("run", {file, "--output", "led=set", "--fail-at", "1", "--print-steps",
                                            "--print-state", "--print-log", "--stats"});
  EXPECT_THAT(finished.err,
              AllOf(testing::ContainsRegex("0  main  .*a.ll:4  store i32 7, ptr @g\n +1  main  .*a.ll:4 "),
                    testing::ContainsRegex("3  main  .*a.ll:6  ret i32 0"),
                    HasSubstr("g = {[0] = 7, [1] = 2}"), HasSubstr("output led: led(1)"),
                    HasSubstr("interval 0\n  after 1 failure\n    step 2: output led(1)"),
                    testing::ContainsRegex("steps undone +1\n")));
}

TEST(Config, HoldsEveryOptionAndTheCommandLineWins) {
  const Scratch scratch;
  scratch.write("project/src/a.c",
                "#include \"k.h\"\nint sense(void); int main(void) { sense(); return sense() * K * SCALE; }");
  scratch.write("project/include/k.h", "#define K 2");
  const std::string config = scratch.write(
      "project/brownout.toml", "\xEF\xBB\xBFversion = 1\r\nfiles = ['src/a.c']\r\ninclude = 'include'\r\n"
                               "optimize = 2\r\nmax_steps = 1\r\nprune = false\r\n"
                               "[define]\r\nSCALE = 10\r\n[input]\r\nsense = [1, -4]\r\n"
                               "[run]\r\njson = true\r\nmax-steps = 1000\r\n");
  EXPECT_EQ(json::parse(command("run", {"--config", config}).out)["exit_code"], -80);
  EXPECT_EQ(json::parse(command("run", {"--config=" + config, "--max-steps", "2"}).out)["status"],
            "step-limit");
  EXPECT_EQ(json::parse(command("run", {"--config", config, "--input", "sense=3"}).out)["exit_code"], 60);
  const json sweep = json::parse(command("sweep", {"--config", config, "--max-steps", "1000", "--json"}).out);
  EXPECT_EQ(sweep["runs"], sweep["points"]);
}

TEST(Config, MistakesNameTheirPlace) {
  const Scratch scratch;
  const std::pair<const char*, const char*> cases[] = {
      {"\nstratgy = 'dino'", "c.toml:2:1: unknown key 'stratgy'"},
      {"[sweep]\nevaluate = false", "c.toml:2:1: unknown key 'evaluate'"},
      {"strategy = dino", "c.toml:1:"},
      {"json = 'yes'", "must be true or false"},
      {"target = ['msp430', 'x86_64']", "takes one value"},
      {"version = 2", "version 1"},
      {"engine = 'fast'", "c.toml:1:10: --engine"},
  };
  for (const auto& [text, message] : cases) {
    const Finished finished = command("run", {counter, "--config", scratch.write("c.toml", text)});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
  EXPECT_THAT(command("run", {"--config", scratch.path("absent.toml")}).err, HasSubstr("absent.toml"));
}

} // namespace
} // namespace brownout::test
