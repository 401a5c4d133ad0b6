#include "api/model.h"
#include "interp/interpreter.h"
#include "machine/versions.h"
#include "tests/faults/sweep_checks.h"

#include <gmock/gmock.h>

namespace brownout::test {
namespace {

using testing::ElementsAre;

/// For each boundary that the run meets, the names of what it versions.
std::vector<std::string> versioned(std::string_view source, Options options = {}) {
  options.strategy = "dino";
  const auto program = programOf(source, options);
  std::vector<std::string> found;
  for (machine::State state(*program);
       interp::Interpreter().run(state, {.checkpoints = state.checkpoints + 1}) ==
       machine::Stop::Checkpoint;) {
    const machine::Versions& versions = *versionsAt(*program, state.top().pc - 1);
    std::string& names = found.emplace_back(versions.heap ? "heap" : "");
    for (const uint32_t variable : versions.variables)
      names += program->module->variables[variable].name;
  }
  const faults::SweepResult result = checkedSweep(simulatorOf(source, options));
  EXPECT_FALSE(result.foundBug());
  EXPECT_EQ(result.runs, 0U);
  return found;
}

TEST(Dino, ATaskVersionsOnlyWhatItMayWriteInNvm) {
  EXPECT_THAT(versioned("NVM int a = 1, b = 1, c = 1; int v; int main(void) { a++; checkpoint(); b += c; "
                        "v++; checkpoint(); return c; }"),
              ElementsAre("a", "b", ""));
}

TEST(Dino, ATaskGoesIntoCallsAndOutOfThem) {
  EXPECT_THAT(versioned(R"(NVM int a = 1, b = 1, c = 1, d = 1;
    void bump(int* p) { ++*p; }
    void split(void) { b++; checkpoint(); c++; }
    int main(void) { bump(&a); split(); d++; })"),
              ElementsAre("ab", "cd"));
}

TEST(Dino, ATaskGoesOutOfALongChainOfCalls) {
  std::string source = "NVM int a = 1, b = 1; void f0(void) { checkpoint(); }";
  for (int i = 1; i <= 50; ++i)
    source += fmt::format("void f{}(void) {{ f{}(); }}", i, i - 1);
  EXPECT_THAT(versioned(source + "int main(void) { a++; f50(); b++; }"), ElementsAre("a", "b"));
}

TEST(Dino, PointersAreFollowedThroughMemoryIntegersAndTables) {
  EXPECT_THAT(versioned(R"(NVM int a = 1, b = 1, c = 1; int* held[] = {&a};
    void bumpC(void) { c++; } void (*table[])(void) = {bumpC};
    int main(void) {
      int* copy; memcpy(&copy, held, sizeof copy); ++*copy; checkpoint();
      uintptr_t number = (uintptr_t)&b ^ 4; ++*(int*)(number ^ 4); checkpoint();
      table[0]();
    })"),
              ElementsAre("a", "b", "c"));
}

TEST(Dino, ATaskGoesThroughJumpsAndIntoExitHandlers) {
  EXPECT_THAT(versioned(R"(#include <setjmp.h>
    NVM int a = 1, b = 1; jmp_buf at;
    __attribute__((destructor)) void last(void) { b++; }
    int main(void) { if (setjmp(at)) { a++; checkpoint(); exit(0); } checkpoint(); longjmp(at, 1); })"),
              ElementsAre("a", "a", "b"));
}

TEST(Dino, TheHeapIsVersionedWhereItIsInNvmAndMayChange) {
  const char* const source = "int main(void) { int* p = calloc(1, 4); checkpoint(); int n = *p; "
                             "checkpoint(); *p += n + 1; free(p); }";
  EXPECT_THAT(versioned(source, {.machine = {.heapInNvm = true}}), ElementsAre("heap", "", "heap"));
  EXPECT_THAT(versioned(source), ElementsAre("", "", ""));
}

TEST(Dino, AVariableThatTheAnalysisMissedIsCaught) {
  const Scratch scratch;
  Model model = loadModel(
      {.files = {scratch.write("a.c", withPrelude("NVM long long n; int main(void) { return ++n; }"))},
       .strategy = "dino"});
  machine::Options missed = model.machine;
  missed.strategy.versions.begin()->second.variables.clear();
  machine::Program program(std::move(model.module), model.machine);
  EXPECT_EQ(versionedVariableBytes(program, 1), 8U);
  program.options = missed;
  EXPECT_TRUE(faults::sweep(program, interp::Interpreter(), {.threads = 1}, std::nullopt).foundBug());
}

} // namespace
} // namespace brownout::test
