// The verdict rules, each on a program small enough to reason about.
#include "tests/faults/sweep_checks.h"
#include "tests/support/errors.h"

#include <gmock/gmock.h>

#include <set>

namespace brownout::test {
namespace {

using faults::Outcome;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::set<Outcome> badOutcomes(std::string_view source, Options options = {},
                              const faults::SweepOptions& sweep = {}) {
  options.machine.stackSize = 4096;
  std::set<Outcome> outcomes;
  for (const faults::SweepEnding& ending : checkedSweep(simulatorOf(source, options), sweep).endings)
    outcomes.insert(ending.verdict.outcome);
  outcomes.erase(Outcome::Correct);
  return outcomes;
}

Options withInput(std::vector<std::string> samples) {
  return {.machine = {.inputs = {{"sense", std::move(samples)}}}};
}

TEST(Verdict, CountsExactlyThePointsAfterAWriteAfterRead) {
  const Scratch scratch;
  const faults::SweepResult result =
      checkedSweep(Simulator({.files = {scratch.write("war.ll", R"(target triple = "thumbv7m"
    @n = global i64 4294967295, section ".NVM"
    declare void @checkpoint()
    define i32 @main() {
      call void @checkpoint()
      %old = load i64, ptr @n
      %new = add i64 %old, 1
      store i64 %new, ptr @n
      call void @checkpoint()
      %high = lshr i64 %new, 32
      %code = trunc i64 %high to i32
      ret i32 %code
    })")}}));
  EXPECT_EQ(result.points, 9U);
  ASSERT_EQ(result.endings.size(), 3U);
  EXPECT_EQ(result.endings[0].points, 7U);

  const faults::SweepEnding& torn = result.endings[1];
  EXPECT_EQ(torn.verdict.outcome, Outcome::Wrong);
  EXPECT_EQ(torn.verdict.exitCode, 0);
  EXPECT_THAT(torn.replay, ElementsAre("--fail-at", "3.1"));
  EXPECT_EQ(torn.lines.at(0).place.line, 8U);

  const faults::SweepEnding& doubled = result.endings[2];
  EXPECT_EQ(doubled.verdict.outcome, Outcome::Latent);
  EXPECT_EQ(doubled.verdict.globals.at(0).expected, "4294967296");
  EXPECT_EQ(doubled.verdict.globals.at(0).actual, "4294967297");
  EXPECT_THAT(doubled.replay, ElementsAre("--fail-at", "4"));
}

TEST(Verdict, TheFiveOutcomes) {
  const auto after = [](const char* rest) {
    return badOutcomes(
        fmt::format("NVM int n; int main(void) {{ checkpoint(); n++; checkpoint(); {} }}", rest));
  };
  EXPECT_THAT(after("n = 0;"), IsEmpty());
  EXPECT_THAT(after(""), ElementsAre(Outcome::Latent));
  EXPECT_THAT(after("return n;"), ElementsAre(Outcome::Wrong));
  EXPECT_THAT(after("printf(\"%d\", n);"), ElementsAre(Outcome::Wrong));
  EXPECT_THAT(after("return 1 / (n - 2);"), ElementsAre(Outcome::Crash));
  EXPECT_THAT(after("while (n != 1) {}"), ElementsAre(Outcome::Hang));
  EXPECT_THAT(after("for (int i = 0; n != 1; i++) {}"), ElementsAre(Outcome::Hang));
}

TEST(Verdict, CodeThatOnlyAFaultReachesAndThatCannotRunIsACrash) {
  for (const char* stop : {"panic();", "__asm__(\"bkpt\");"})
    EXPECT_THAT(badOutcomes(fmt::format(
                    "void panic(void); NVM int n; int main(void) {{ checkpoint(); if (n++) {} }}", stop)),
                ElementsAre(Outcome::Crash));
}

TEST(Verdict, ASpinThatMakesCallsHasOnePlaceWhereverItIsNoticed) {
  // Each failure moves the step at which the spin is looked at. Only the caller tells the two spins apart.
  const std::string spin = "NVM int n; void idle(void) { for (int i = 0; i < 3; i++) {} } "
                           "void wait(void) { for (;;) idle(); } ";
  EXPECT_THAT(badOutcomes(spin + "int main(void) { for (int i = 0; i < 9; i++) n = i; wait(); }", {},
                          {.prune = false}),
              IsEmpty());
  EXPECT_THAT(badOutcomes(spin + "int main(void) { if (n++) wait(); else wait(); }"),
              ElementsAre(Outcome::Hang));
}

TEST(Verdict, HaltingElsewhereIsAHang) {
  const char* source = "NVM int n; void stop(void) { for (;;) {} }\n"
                       "int main(void) { checkpoint(); n++; if (n == 1) stop(); else stop(); }";
  EXPECT_THAT(badOutcomes(source), ElementsAre(Outcome::Hang));
  EXPECT_THAT(badOutcomes("NVM int n; int main(void) { checkpoint(); n = 1; for (;;) {} }"), IsEmpty());
}

TEST(Verdict, IgnoredGlobalsAndPaddingDoNotCount) {
  const char* scratch = "NVM int scratch_a; int main(void) { checkpoint(); scratch_a++; }";
  EXPECT_THAT(badOutcomes(scratch, {}, {.ignoredGlobals = {"scratch_*"}}), IsEmpty());
  EXPECT_THROW(badOutcomes(scratch, {}, {.ignoredGlobals = {"other*"}}), Error);
  EXPECT_THAT(badOutcomes(R"(typedef struct { char tag; int value; } Record; NVM Record last;
    void dirty(void) { int junk[4] = {1, 2, 3, 4}; }
    void keep(void) { Record r; r.tag = 1; r.value = 2; last = r; }
    int main(void) { dirty(); checkpoint(); keep(); })"),
              IsEmpty());
}

TEST(Verdict, VolatileGlobalsCountUnlessItBootedAgain) {
  const char* source =
      "NVM int done; int work; int main(void) { CHECKPOINT if (!done) { work = 1; done = 1; } }";
  EXPECT_THAT(badOutcomes(source, {.compiler = {.defines = {"CHECKPOINT="}}}), IsEmpty());
  EXPECT_THAT(badOutcomes(source, {.compiler = {.defines = {"CHECKPOINT=checkpoint();"}}}),
              ElementsAre(Outcome::Latent));
}

TEST(Verdict, ADanglingLocalIsLost) {
  // No NVM at all, and the loss shows two windows later.
  EXPECT_THAT(badOutcomes(R"(int* leak(void) { int local[8] = {7}; int* volatile p = local; return p; }
    int main(void) { int* p = leak(); checkpoint(); checkpoint(); checkpoint(); return *p; })"),
              ElementsAre(Outcome::Wrong));
}

TEST(Verdict, RepeatedOutputIsNoFaultUnlessItIsOnce) {
  const char* source =
      "void motor(int); int main(void) { checkpoint(); motor(1); motor(2); puts(\"done\"); }";
  EXPECT_THAT(badOutcomes(source, {.machine = {.outputs = {{"motor", false}}}}), IsEmpty());
  EXPECT_THAT(badOutcomes(source, {.machine = {.outputs = {{"motor", true}}}}), ElementsAre(Outcome::Wrong));
}

TEST(Verdict, AnyInOrderSelectionMayRepeat) {
  const auto program = [](const char* body) {
    return badOutcomes(fmt::format("NVM int seen; int main(void) {{ {} }}", body));
  };
  EXPECT_THAT(program(R"(puts("a"); if (!seen) { puts("b"); seen = 1; } puts("c");)"), IsEmpty());
  EXPECT_THAT(program(R"(if (!seen) { seen = 1; puts("lost"); })"), ElementsAre(Outcome::Wrong));
  EXPECT_THAT(program(R"(if (seen) { puts("b"); puts("a"); } else { puts("a"); puts("b"); seen = 1; })"),
              ElementsAre(Outcome::Wrong));
}

TEST(Verdict, ARepeatedInputGetsTheNextSample) {
  const auto program = [](const char* body) {
    return badOutcomes(fmt::format("int sense(void); NVM int a, b; int main(void) {{ {} }}", body),
                       withInput({"1", "20", "300"}));
  };
  EXPECT_THAT(program(R"(checkpoint(); a = sense(); printf("%d\n", a); b = sense(); return a + b;)"),
              IsEmpty());
  EXPECT_THAT(program("checkpoint(); if (sense() > 15) a = 1; else b = 1;"), ElementsAre(Outcome::Latent));
  // A task commits each sample with one write, so only the last can be dropped.
  EXPECT_THAT(program("while (a < 3000) a += 1000 + sense(); return a;"), IsEmpty());
  // Output from a dropped sample is exempt, so it need not be made again.
  EXPECT_THAT(program(R"(checkpoint(); a = sense(); if (!b) { puts("first"); b = 1; })"), IsEmpty());
}

TEST(Verdict, ACrashOnLaterSamplesIsACrash) {
  EXPECT_THAT(badOutcomes("int sense(void); int main(void) { checkpoint(); return 8 / sense(); }",
                          withInput({"2", "0"})),
              ElementsAre(Outcome::Crash));
}

TEST(Verdict, UndoneCallsDoNotCountTowardsUntil) {
  const char* source =
      "void report(int); int main(void) { for (int i = 0;; i++) { checkpoint(); report(i); } }";
  EXPECT_THAT(badOutcomes(source, {.machine = {.outputs = {{"report"}}, .until = {{"report", 3}}}}),
              IsEmpty());
}

TEST(Verdict, SkippedStepsCountTowardsTheLimit) {
  // A failure after the write costs a long detour, and then the run rejoins the golden one.
  const char* source = R"(NVM int busy;
    void detour(void) { for (int i = 0; i < 50; i++) {} }
    int main(void) {
      checkpoint();
      if (busy) detour();
      busy = 1;
      for (int i = 0; i < 50; i++) checkpoint();
    })";
  EXPECT_THAT(badOutcomes(source), IsEmpty());
  EXPECT_THAT(badOutcomes(source, {.maxSteps = simulatorOf(source).run().steps}), ElementsAre(Outcome::Hang));
}

TEST(Verdict, ThereIsNoneIfTheGoldenRunFails) {
  const auto why = [](const char* source) {
    return errorOf([&] { badOutcomes(source, {.maxSteps = 10'000}); });
  };
  EXPECT_THAT(why("int main(void) { int* volatile p = 0; return *p; }"), HasSubstr("null pointer"));
  EXPECT_THAT(why("int n; int main(void) { for (;;) n++; }"), HasSubstr("--until"));
}

} // namespace
} // namespace brownout::test
