#include "api/model.h"
#include "interp/interpreter.h"
#include "tests/support/random_program.h"
#include "tests/support/scratch.h"
#include "transform/symbols.h"

#include <gtest/gtest.h>

namespace brownout::test {
namespace {

Options ratchet(const char* optimization, const char* target = "thumbv7m") {
  return {.compiler = {.target = target, .optimization = optimization}, .strategy = "ratchet"};
}

/// No run is needed only if no window overwrites what it read, which is more than that all end well.
void expectNoHazard(const Simulator& simulator) {
  const faults::SweepResult result = simulator.sweep({.threads = 1});
  EXPECT_EQ(result.golden.exitCode, 0);
  EXPECT_FALSE(result.foundBug());
  EXPECT_EQ(result.runs, 0U);
}

const char* const awkward[] = {
    R"(char text[100] = "0123456789"; void* (*volatile move)(void*, const void*, size_t) = memmove;
       int main(void) { move(text + 1, text, 70); move(text, text + 2, 70); return text[0] != '1'; })",
    R"(char text[100] = "0123456789"; int main(void) { memmove(text + 1, text, 70); return text[10] != '9'; })",
    R"(char text[40] = "ab"; int main(void) { sprintf(text, "<%s>", text); snprintf(text, 6, "-%s-", text); return strcmp(text, "-<ab>"); })",
    R"(_Atomic long long n = 1; int m = 4; int main(void) { n += 0x100000001; int four = 4;
       return !__atomic_compare_exchange_n(&m, &four, 5, 0, 5, 5) || n != 0x100000002; })",
    R"(struct Big { int a[40]; } big = {{1}};
       __attribute__((noinline)) int bump(struct Big copy) { big.a[0] = 9; return ++copy.a[0]; }
       int main(void) { return bump(big) != 2; })",
    R"(volatile int n = 4; int main(void) { int sum = 0;
       for (int i = 0; i < 3; i++) { volatile int a[n + i + 1]; a[0] = a[n] = i; sum += a[0] + a[n]; } return sum != 6; })",
    R"(int n; __attribute__((constructor)) void first(void) { n++; } __attribute__((destructor)) void last(void) { n *= 3; }
       void handler(void) { n += 2; } int main(void) { atexit(handler); n++; exit(0); })",
    R"(int a[9]; volatile int n = 8; int main(void) { for (int i = 0; i < n; i++) a[i] = a[i + 1] + i + 1; return a[7] != 8; })",
    R"(int n = 1; __attribute__((noinline)) int lie(int* restrict p, float* restrict q) { int old = *p; *q = 2; return old; }
       int* volatile at = &n; int main(void) { return lie(at, (float*)at) != 1; })",
};

TEST(Ratchet, CutsWhatOneStepOrAPromiseHides) {
  for (const char* source : awkward) {
    SCOPED_TRACE(source);
    expectNoHazard(simulatorOf(source, ratchet("0", "msp430")));
    expectNoHazard(simulatorOf(source, ratchet("2")));
  }
}

TEST(Ratchet, CutsInsideVaArg) {
  const Scratch scratch;
  expectNoHazard(Simulator({.files = {scratch.write("list.ll", R"(
    define i32 @second(i32 %n, ...) {
      %list = alloca [3 x i64]
      call void @llvm.va_start(ptr %list)
      %a = va_arg ptr %list, i32
      %b = va_arg ptr %list, i32
      ret i32 %b
    }
    define i32 @main() {
      %r = call i32 (i32, ...) @second(i32 2, i32 5, i32 0, i32 7)
      ret i32 %r
    }
    declare void @llvm.va_start(ptr))")},
                            .strategy = "ratchet"}));
}

TEST(Ratchet, LeavesNoHazardInTheTestPrograms) {
  for (unsigned turn = 0; const std::filesystem::path& file : sourcesIn("tests/programs")) {
    SCOPED_TRACE(file);
    Options options = ++turn % 2 == 0 ? ratchet("0") : ratchet("2", "msp430");
    options.files = {file};
    options.engine = EngineKind::Interpreter;
    expectNoHazard(Simulator(options));
  }
}

TEST(Ratchet, SeesSpills) {
  Options options = ratchet("2");
  options.files = {BROWNOUT_SOURCE_DIR "/bench/workloads/sha256.c"};
  options.registers = 4;
  expectNoHazard(Simulator(options));
}

TEST(Ratchet, KeepsOutOfALoopThatOverwritesNothingItReads) {
  const auto sitesMet = [](const char* body) {
    return simulatorOf(fmt::format("int a[100], b[100]; struct {{ int x, y; }} s; volatile int n = 100; int "
                                   "main(void) {{ {} }}",
                                   body),
                       ratchet("1"))
        .run()
        .checkpoints;
  };
  EXPECT_EQ(sitesMet("int k = a[n / 2]; for (int i = 0; i < n; i++) a[i] = b[i] + k;"), 2U)
      << "at boot, and before the loop";
  EXPECT_EQ(sitesMet("for (int i = 0; i < n; i++) *(volatile int*)&s.x = *(volatile int*)&s.y;"), 1U);
  EXPECT_EQ(sitesMet("for (int i = 0; i < n; i++) { int x = a[i], y = b[i]; a[i] = y; b[i] = x; }"), 101U)
      << "one cuts both";
}

TEST(Ratchet, RemovingAnySiteIsCaught) {
  const Scratch scratch;
  Options options = ratchet("0");
  options.files = {
      scratch.write("count.c", "int n = 1, m = 2; int main(void) { n += 3; m *= n; n -= m; return n; }")};
  const auto isSite = [](const ir::Instruction& each) {
    return transform::callsOneOf(each, std::array{"checkpoint"});
  };
  // The first is at boot, which here has nothing to protect.
  for (unsigned removed = 1; removed <= 3; ++removed) {
    Model model = loadModel(options);
    std::vector<ir::Instruction>& main =
        model.module->functions[model.module->find("main")->index].blocks[0].instructions;
    ASSERT_EQ(std::ranges::count_if(main, isSite), 4);
    unsigned seen = 0;
    main.erase(std::ranges::find_if(
        main, [&](const ir::Instruction& each) { return isSite(each) && seen++ == removed; }));
    const machine::Program program(std::move(model.module), model.machine);
    EXPECT_TRUE(faults::sweep(program, interp::Interpreter(), {.threads = 1}, std::nullopt).foundBug())
        << removed;
  }
}

TEST(Ratchet, ProtectsGeneratedPrograms) {
  for (uint64_t seed = 0, tried = 0; tried < 30; ++seed) {
    RandomProgram random = randomProgram(seed);
    if (!random.options.machine.inputs.empty())
      continue;
    ++tried;
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, random.source));
    random.options.strategy = "ratchet";
    random.options.machine.strategy = {};
    random.options.machine.outputs = {{"show"}};
    EXPECT_EQ(simulatorOf(random.source, random.options).sweep({.threads = 1}).runs, 0U);
  }
}

} // namespace
} // namespace brownout::test
