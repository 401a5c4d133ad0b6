// The anomalies that ScEpTIC finds, and those that it misses or gets wrong, on each engine.
#include "report/names.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace brownout::test {
namespace {

using anomalies::Finding;
using anomalies::Policy;
using faults::Outcome;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using Effect = machine::OutputDeclaration::Effect;

const Options stackInNvm{.machine = {.stackInNvm = true}};
const Options heapInNvm{.machine = {.heapInNvm = true}};
const Options sensing{.machine = {.inputs = {{"sense", {"10", "20"}}}}};

Options strategy(const char* name, std::optional<uint64_t> depth = std::nullopt, Options options = {}) {
  options.strategy = name;
  options.machine.strategy.depth = depth;
  return options;
}

class Findings : public testing::TestWithParam<EngineKind> {
protected:
  /// `CP` is a checkpoint, and `n` is 3 and in NVM. The body starts on line 2.
  static anomalies::CheckResult check(const std::string& body, Options options = {},
                                      const anomalies::CheckOptions& how = {},
                                      const std::string& declarations = "") {
    options.engine = GetParam();
    options.compiler.defines.emplace_back("CP=checkpoint();");
    return simulatorOf("NVM int n = 3; int sense(void); void step(int), led(int); " + declarations +
                           " int main(void) { int t;\n" + body + "\n}",
                       options)
        .check(how);
  }

  /// Each as "kind variable", marked if it is no bug.
  static std::vector<std::string> summary(const anomalies::CheckResult& result) {
    std::vector<std::string> lines;
    lines.reserve(result.findings.size());
    for (const Finding& each : result.findings)
      lines.push_back(fmt::format("{} {}{}{}", report::nameOf(each.kind), each.variable, each.member,
                                  each.harmless    ? " harmless"
                                  : each.tolerated ? " tolerated"
                                                   : ""));
    return lines;
  }

  /// The same with and without evaluating.
  static std::vector<std::string> found(const std::string& body, const Options& options = {},
                                        anomalies::CheckOptions how = {},
                                        const std::string& declarations = "") {
    const std::vector<std::string> evaluated = summary(check(body, options, how, declarations));
    how.evaluate = false;
    EXPECT_THAT(summary(check(body, options, how, declarations)),
                testing::UnorderedElementsAreArray(evaluated));
    return evaluated;
  }
};

TEST_P(Findings, WriteAfterRead) {
  const anomalies::CheckResult result =
      check("for (int i = 0; i < 5; i++) { CP\n t = n;\n n = t + 1; } CP return n;");
  ASSERT_THAT(summary(result), ElementsAre("data-access n"));
  const Finding& finding = result.findings[0];
  EXPECT_EQ(finding.checkpoint->callChain[0].line, 2U);
  EXPECT_EQ(finding.first.callChain[0].line, 3U);
  EXPECT_EQ(finding.second.callChain[0].line, 4U);
  EXPECT_EQ(finding.expected, "3");
  EXPECT_EQ(finding.seen, "4");
  EXPECT_EQ(finding.occurrences, 5U);
  EXPECT_EQ(finding.verdict->outcome, Outcome::Wrong);
  EXPECT_EQ(finding.verdict->exitCode, 9);
  EXPECT_THAT(finding.fix, HasSubstr("after the read at line 3 and before the write at line 4"));
}

TEST_P(Findings, TheSameValueIsHarmless) {
  EXPECT_THAT(found("CP n = n * 1; CP"), ElementsAre("data-access n harmless"));
  EXPECT_FALSE(check("CP n = n * 1; CP").foundBug());
}

TEST_P(Findings, AnEarlierWriteProtectsOnlyAStaticWindow) {
  EXPECT_THAT(found("CP n = 7; n = n + 1; CP"), IsEmpty());
  EXPECT_THAT(found("CP n = 7; n = n + 1; CP", strategy("dynamic", 10)), ElementsAre("data-access n"));
}

TEST_P(Findings, TheDepthMustReachFromReadToWrite) {
  // Load, store to t, the call, load t, add, store: six steps.
  const char* body = "t = n; CP n = t + 1;";
  EXPECT_THAT(found(body), IsEmpty());
  EXPECT_THAT(found(body, strategy("dynamic", 3)), IsEmpty());
  EXPECT_THAT(found(body, strategy("dynamic", 5)), IsEmpty());
  EXPECT_THAT(found(body, strategy("dynamic", 6)), ElementsAre("data-access n"));
}

TEST_P(Findings, BytesReadAtDifferentTimesAreOneDynamicHazard) {
  const char* body = "t = ((char*)&n)[0]; t += ((char*)&n)[3]; n = -1; return t;";
  EXPECT_THAT(found(body, strategy("dynamic", 30)), ElementsAre("data-access n"));
}

TEST_P(Findings, WhatTheStrategyRestoresIsSafe) {
  for (const char* name : {"dino", "hibernus", "quickrecall"})
    EXPECT_THAT(found("CP n = n + 1; CP", strategy(name)), IsEmpty()) << name;
  EXPECT_THAT(found("n = n + 1; CP", strategy("dino")), IsEmpty()) << "the first task begins at boot";
}

TEST_P(Findings, ALibraryCallReadsAndWrites) {
  EXPECT_THAT(found("CP memcpy(&t, &n, 4); n = t + 1; CP"), ElementsAre("data-access n"));
  const anomalies::CheckResult result =
      check("CP\nstrcat(text, \"b\");\nCP", {}, {}, "NVM char text[9] = \"a\";");
  ASSERT_THAT(summary(result), ElementsAre("data-access text[1]"));
  EXPECT_EQ(result.findings[0].second.callChain[0].line, 3U);
}

TEST_P(Findings, EachWriteIsJudgedByTheValueThatWasRead) {
  EXPECT_THAT(found("CP t = n; n = 3; n = 9; CP return t;"), ElementsAre("data-access n"));
  const anomalies::CheckResult there = check("CP t = n;\n n = 9;\n n = 3; CP return t;");
  ASSERT_THAT(summary(there), ElementsAre("data-access n", "data-access n harmless"));
  EXPECT_EQ(there.findings[0].second.callChain[0].line, 3U);
  EXPECT_EQ(there.findings[0].expected, "3");
  EXPECT_EQ(there.findings[0].seen, "9");
}

TEST_P(Findings, ItIsExactToTheByte) {
  EXPECT_THAT(found("CP t = n; ((char*)&n)[1] = 1; CP return t;"), ElementsAre("data-access n"));
  EXPECT_THAT(found("CP t = ((char*)&n)[0]; ((char*)&n)[1] = 1; CP return t;"), IsEmpty());
  EXPECT_THAT(found("CP s.rows[2].b++; CP", {}, {},
                    "NVM struct { int x; struct { char a; unsigned pad : 3, b : 4; } rows[3]; } s;"),
              ElementsAre("data-access s.rows[2].b"));
}

TEST_P(Findings, ALaterFrameOverwritesTheCheckpointedOne) {
  const char* functions = "int first(int a) { CP return a + 1; } int second(int b) { return b * 2; }";
  const char* body = "t = first(4); int y = second(9); return t + y;";
  EXPECT_THAT(found(body, {}, {}, functions), IsEmpty());
  EXPECT_THAT(found(body, stackInNvm, {}, functions),
              UnorderedElementsAre("activation-record a", "activation-record return address of first"));
  EXPECT_THAT(found("t = 1; CP t++; CP return t;", stackInNvm), ElementsAre("data-access t"));
}

TEST_P(Findings, SavedRegistersAreOnTheStack) {
  const char* functions = "__attribute__((noinline)) int wait(int x) { CP return x; } volatile int v = 5;";
  const char* body = "int sum = v; for (int i = 0; i < v; i++) sum = sum * 3 + wait(i); return sum;";
  Options options{.compiler = {.optimization = "1"}, .machine = {.stackInNvm = true}};
  EXPECT_THAT(summary(check(body, options, {}, functions)),
              ElementsAre("activation-record return address of wait harmless"));
  options.registers = 10;
  EXPECT_THAT(summary(check(body, options, {}, functions)), Contains("data-access saved register"));
  options.registers = 1;
  EXPECT_THAT(summary(check(body, options, {}, functions)), Contains("data-access spilled register"));
}

TEST_P(Findings, AFreedBlock) {
  const char* body = "int* p = malloc(4); *p = 5; CP\n t = *p;\n free(p); CP return t;";
  EXPECT_THAT(found(body), IsEmpty());
  Options restored = heapInNvm;
  restored.machine.strategy.restoresHeap = true;
  const anomalies::CheckResult result = check("CP " + std::string(body), restored);
  EXPECT_THAT(summary(result), IsEmpty());
  const Finding finding = check(body, heapInNvm).findings.back();
  EXPECT_EQ(finding.kind, anomalies::Kind::MemoryMap);
  EXPECT_EQ(finding.variable, "*p");
  EXPECT_EQ(finding.first.callChain[0].line, 3U);
  EXPECT_EQ(finding.second.callChain[0].line, 4U);
  EXPECT_EQ(finding.verdict->outcome, Outcome::Crash);
}

TEST_P(Findings, MovedReusedDoublyFreedAndLeakedBlocks) {
  // Booting again repeats the first malloc, so each of these leaks too.
  EXPECT_THAT(found("int *p = malloc(4), *q = malloc(4); CP\n *p = 6; p = realloc(p, 64); CP", heapInNvm),
              UnorderedElementsAre("leak heap", "memory-map *p"));
  EXPECT_THAT(
      found(
          "int* p = malloc(4); *p = 5; CP\n t = *p;\n free(p);\n int* q = malloc(4);\n *q = 8; CP return t;",
          heapInNvm),
      UnorderedElementsAre("leak heap", "memory-map *p", "memory-map *p"));
  const anomalies::CheckResult twice = check("int* p = malloc(4); CP\n free(p); CP", heapInNvm);
  ASSERT_THAT(summary(twice), ElementsAre("leak heap", "memory-map *p"));
  EXPECT_THAT(twice.findings[1].verdict->trap, HasSubstr("free"));
  EXPECT_EQ(twice.findings[1].occurrences, 1U);
  EXPECT_THAT(found("CP int* p = malloc(4); *p = 1; CP", heapInNvm), ElementsAre("leak heap"));
}

TEST_P(Findings, ANewSampleWritesElsewhere) {
  EXPECT_THAT(found("CP if (sense() > 15) a = 1; else b = 1; CP", sensing, {}, "NVM int a, b;"),
              ElementsAre("repeated-input b"));
  EXPECT_THAT(found("CP seen[sense() / 10] = 1; CP", sensing, {}, "NVM char seen[3];"),
              ElementsAre("repeated-input seen[1]"));
  EXPECT_THAT(found("CP if (sense() > 15) n = 1; else n = 2; CP", sensing), IsEmpty());
  EXPECT_THAT(
      found("if (sense() > 15) a = 1; else b = 1;", strategy("dynamic", 9, sensing), {}, "NVM int a, b;"),
      ElementsAre("repeated-input b"));
}

TEST_P(Findings, AFreshInputMustNotCrossACheckpoint) {
  const anomalies::CheckOptions fresh{.freshInputs = {"sense"}};
  for (const char* level : {"0", "2"}) {
    Options options = sensing;
    options.compiler.optimization = level;
    EXPECT_THAT(found("t = sense(); CP return t;", options, fresh), ElementsAre("stale-input sense"));
    EXPECT_THAT(found("CP t = sense(); return t;", options, fresh), IsEmpty());
    EXPECT_THAT(found("for (int i = 0; i < 9; i++) { CP if (sense() > 5) puts(\"hot\"); } CP return n;",
                      options, fresh),
                IsEmpty());
    EXPECT_THAT(found("if (sense() < 0) exit(1); CP puts(\"on\");", options, fresh), IsEmpty());
    for (const char* decision :
         {"int hot = 0; if (sense() > 5) hot = 1; CP return hot;",
          "int hot = 0; if (sense() > 50) hot = 1; CP return hot;", "if (sense() > 5) { CP puts(\"hot\"); }"})
      EXPECT_THAT(found(decision, options, fresh), ElementsAre("stale-input sense")) << decision;
  }
  EXPECT_THAT(found("t = sense(); return t;", strategy("hibernus", std::nullopt, sensing), fresh),
              ElementsAre("stale-input sense"));
}

TEST_P(Findings, WhatAnArmNotTakenWouldHaveWrittenIsStaleToo) {
  const char* helpers = "int hot; void set(void) { hot = 1; } void put(int* p) { *p = 1; } void rd(int* p) { "
                        "if (sense() > 50) *p = 1; }";
  for (const char* body :
       {"int v[2] = {0}; if (sense() > 50) v[1] = 1; CP return v[1];",
        "if (sense() > 50) set(); CP return hot;", "t = 0; if (sense() > 50) put(&t); CP return t;",
        "t = 0; rd(&t); CP return t;", "int v[2] = {0}; v[sense() > 50] = 1; CP return v[1];"})
    EXPECT_THAT(found(body, sensing, {.freshInputs = {"sense"}}, helpers), ElementsAre("stale-input sense"))
        << body;
  EXPECT_THAT(found("int v[2] = {0}; if (sense() > 50) v[1] = 1; CP return v[0];", sensing,
                    {.freshInputs = {"sense"}}),
              IsEmpty());
}

TEST_P(Findings, WhatATraceCannotClearIsRunEvenWithoutEvaluating) {
  EXPECT_THAT(found("CP if (sense() < 15) { busy = 1; t = 0; busy = 0; } CP return busy;", sensing, {},
                    "NVM int busy;"),
              ElementsAre("repeated-input busy"));
  EXPECT_THAT(found("CP return n;", {}, {}, "void sceptic_after_restore(void) { n++; }"),
              ElementsAre("lost-data n"));
}

TEST_P(Findings, ARunningMaximumIsTolerated) {
  const Options options{.machine = {.inputs = {{"sense", {"10", "30", "20", "5"}}}}};
  EXPECT_FALSE(
      check("for (int i = 0; i < 3; i++) { CP t = sense(); if (t > n) n = t; } CP return n;", options)
          .foundBug());
}

TEST_P(Findings, ALongTermInputMustCrossOne) {
  const anomalies::CheckOptions longTerm{.longTermInputs = {"sense"}};
  EXPECT_THAT(found("t = sense(); CP return t;", sensing, longTerm), IsEmpty());
  EXPECT_THAT(found("CP t = sense(); return t;", sensing, longTerm), ElementsAre("stale-input sense"));
  EXPECT_EQ(check("t = sense(); CP return t;", sensing).inputs.at(0).observed, Policy::LongTerm);
  EXPECT_EQ(check("CP t = sense(); return t;", sensing).inputs.at(0).observed, Policy::Fresh);
  EXPECT_EQ(check("t = sense(); printf(\"%d\", t); CP return t;", sensing).inputs.at(0).observed,
            Policy::Mixed);
  EXPECT_THROW(check("return sense();", sensing, {.freshInputs = {"led"}}), Error);
}

TEST_P(Findings, ASampleIsFollowedThroughLongStraightCode) {
  const anomalies::CheckOptions fresh{.freshInputs = {"sense"}};
  const char* globals = "int a[32], b; long long wide;";
  const auto stale = ElementsAre("stale-input sense");
  // Into an index, and through a store that tears, each among other steps of one block.
  EXPECT_THAT(found("t = sense(); b = 1; a[t] = 1; b = 2; CP return a[3];", sensing, fresh, globals), stale);
  EXPECT_THAT(
      found("wide = sense(); wide <<= 32; b = wide >> 32; wide = 0; CP return b;", sensing, fresh, globals),
      stale);
  EXPECT_THAT(found("b = sense(); t = b + 1; b = 4; a[b] = 1; CP return a[4] + b;", sensing, fresh, globals),
              IsEmpty());
}

TEST_P(Findings, ARepeatedInputIsFoundAfterALongComputation) {
  const anomalies::CheckResult result =
      check("CP t = sense(); for (int i = 0; i < 2000; i++) {}\n if (t > 15) a = 1; else b = 1;\n"
            "for (int i = 0; i < 2000; i++) {} CP return 0;",
            sensing, {.evaluate = false}, "NVM int a, b;");
  EXPECT_THAT(summary(result), ElementsAre("repeated-input b"));
  // The failure comes as late as it can: at the next checkpoint.
  const Finding& finding = result.findings.at(0);
  EXPECT_EQ(finding.second.callChain.front().line, 3U);
  EXPECT_EQ(finding.scenario.failures.at(0).step, result.golden.steps - 2);
}

TEST_P(Findings, AMotorMovesTwice) {
  Options options{.machine = {.outputs = {{"step", false, Effect::Accumulate}, {"led", false, Effect::Set}}}};
  for (const char* body : {"t = 10; CP step(t); led(1); CP", "CP step(10); led(1); CP"})
    EXPECT_THAT(found(body, options), ElementsAre("repeated-output step"));
  const faults::Verdict verdict = *check("CP step(10); led(1); CP", options).findings.at(0).verdict;
  EXPECT_EQ(verdict.outcome, Outcome::Wrong);
  EXPECT_EQ(verdict.globals.at(0).actual, "20");
  options.machine.outputs[0].restored = true;
  EXPECT_THAT(found("CP step(10); led(1); CP", options), IsEmpty());
  options.machine.outputs[1].once = true;
  EXPECT_THAT(found("CP step(10); led(1); CP", options), ElementsAre("repeated-output led"));
}

TEST_P(Findings, AProtocolToleratesItsHazard) {
  const char* protocol = "CP if (!done) { n = 8; done = 1; } CP";
  EXPECT_THAT(summary(check(protocol, {}, {}, "NVM int done;")), ElementsAre("data-access done tolerated"));
  EXPECT_FALSE(check(protocol, {}, {}, "NVM int done;").foundBug());
  EXPECT_TRUE(check(protocol, {}, {.evaluate = false}, "NVM int done;").foundBug());
  EXPECT_THAT(summary(check(std::string(protocol) + " n++;", {}, {}, "NVM int done;")),
              ElementsAre("data-access n", "data-access done tolerated"));
  // Straight after the write all is well; only a later failure does harm.
  const anomalies::CheckResult late = check(
      "CP t = done; done = 1; if (!t) n = 7; else if (n == 7) return 1; n = 0;", {}, {}, "NVM int done;");
  EXPECT_TRUE(late.foundBug());
  EXPECT_NE(late.findings.at(0).verdict->outcome, Outcome::Correct);
}

TEST_P(Findings, DataThatNoCheckpointSaves) {
  Options unsaved;
  unsaved.machine.strategy.restoresVolatileGlobals = false;
  EXPECT_THAT(found("mode = 2; CP return mode;", unsaved, {}, "int mode;"), ElementsAre("lost-data mode"));
  EXPECT_THAT(found("int* p = leak(); CP return *p;", {}, {},
                    "int* leak(void) { int a[4] = {7}; int* volatile p = a; return p; }"),
              ElementsAre("lost-data unused stack"));
}

INSTANTIATE_TEST_SUITE_P(Engines, Findings, testing::Values(EngineKind::Interpreter, EngineKind::Jit),
                         [](const auto& info) {
                           return info.param == EngineKind::Jit ? "Jit" : "Interpreter";
                         });

} // namespace
} // namespace brownout::test
