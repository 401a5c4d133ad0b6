// What the machine defines: the clock, traps, refusals, placement and endings, on each engine.
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace brownout::test {
namespace {

using faults::Status;
using testing::AllOf;
using testing::HasSubstr;

class Machine : public testing::TestWithParam<EngineKind> {
protected:
  static faults::RunResult run(std::string_view source, Options options = {},
                               const faults::Scenario& scenario = {}) {
    options.engine = GetParam();
    return simulatorOf(source, options).run({scenario});
  }

  static faults::RunResult runIr(std::string_view text, const faults::Scenario& scenario = {}) {
    const Scratch scratch;
    return Simulator({.files = {scratch.write("test.ll", text)}, .engine = GetParam()}).run({scenario});
  }

  static std::string errorOf(std::string_view source, const Options& options = {}) {
    return test::errorOf([&] { run(source, options); });
  }

  static std::string printed(const faults::RunResult& result) {
    std::string text;
    for (const faults::OutputCall& call : result.output)
      text += call.text;
    return text;
  }
};

TEST_P(Machine, PhisAndMarkersTakeNoStep) {
  const faults::RunResult result = runIr(R"(
    declare void @llvm.lifetime.start.p0(ptr)
    define i32 @twice(i32 %x) {
      %y = add i32 %x, %x
      ret i32 %y
    }
    define i32 @main() {
    entry:
      %slot = alloca i32
      call void @llvm.lifetime.start.p0(ptr %slot)
      br label %loop
    loop:
      %x = phi i32 [ 1, %entry ], [ %y, %loop ]
      %y = call i32 @twice(i32 %x)
      %more = icmp ult i32 %y, 1000
      br i1 %more, label %loop, label %done
    done:
      ret i32 %y
    })");
  EXPECT_EQ(result.exitCode, 1024);
  EXPECT_EQ(result.steps, 2 + 10 * 5 + 1U);
}

TEST_P(Machine, ATrapHasAnExactClockAndItsStepDoesNotCount) {
  const faults::RunResult result = runIr(R"(define i32 @main() {
    entry:
      br label %loop
    loop:
      %x = phi i32 [ 100, %entry ], [ %y, %loop ]
      %y = sub i32 %x, 1
      %q = udiv i32 1, %y
      br label %loop
    })");
  EXPECT_EQ(result.status, Status::Trapped);
  EXPECT_EQ(result.steps, 1 + 99 * 3 + 1U);
  EXPECT_EQ(result.callChain.at(0).line, 7U);
}

TEST_P(Machine, UndefinedBehaviourTraps) {
  const std::pair<const char*, const char*> cases[] = {
      {"volatile int zero = 0; return 1 / zero;", "division by zero"},
      {"volatile int32_t low = INT32_MIN, minus = -1; return low % minus;", "division overflow"},
      {"int* volatile p = 0; return *p;", "read through a null pointer"},
      {"int* volatile p = 0; p[3] = 1;", "write through a null pointer"},
      {"char* volatile p = (char*)-1; *p = 1;", "write outside mapped memory"},
      {"static char b[4]; volatile size_t n = -1; memset(b, 0, n);", "write outside mapped memory"},
      {"static char b[4]; volatile size_t n = -2; memcpy(b, b + 1, n);", "read outside mapped memory"},
      {"static const int limit = 3; int* volatile p = (int*)&limit; *p = 4;",
       "write to the constant 'main.limit'"},
      {"void (*volatile f)(void) = 0; f();", "call through a null pointer"},
      {"static int data; void (*volatile f)(void) = (void (*)(void))&data; f();",
       "call through a bad pointer"},
      {"void* volatile p = malloc(4); free(p); free(p);", "free of a block that is not allocated"},
      {"return main() + 1;", "stack overflow"},
      {"volatile size_t n = SIZE_MAX - 99; char big[n]; big[0] = 1;", "stack overflow"},
      {"smash();", "damaged return address"},
      {"__builtin_unreachable();", "unreachable"},
      {"abort();", "abort"},
      {"volatile int one = 1; assert(one == 2);", "assertion failed: one == 2"},
      {"void* volatile label = (char*)&&here + 1; goto *label; here: return 0;", "bad label address"},
  };
  for (const char* target : {"thumbv7m", "msp430", "x86_64"}) {
    for (const auto& [body, message] : cases) {
      SCOPED_TRACE(fmt::format("{}: {}", target, body));
      const faults::RunResult result =
          run(fmt::format("#include <assert.h>\n"
                          "void smash(void) {{ char b[2]; memset(b, 0, 2 + sizeof(void*)); }}\n"
                          "int main(void) {{ {} }}",
                          body),
              {.compiler = {.target = target}});
      ASSERT_EQ(result.status, Status::Trapped);
      EXPECT_THAT(result.trap, HasSubstr(message));
      EXPECT_EQ(result.callChain.at(0).line, 3U);
    }
  }
}

TEST_P(Machine, AnOverrunReachesItsNeighbour) {
  EXPECT_EQ(
      run("int a[2] = {1, 2}, b = 3; int main(void) { volatile int i = 2; a[i] = 9; return b; }").exitCode,
      9);
  EXPECT_EQ(run("int main(void) { volatile int i = 2; int b = 3, a[2]; a[i] = 9; return b; }").exitCode, 9);
}

TEST_P(Machine, UnwrittenMemoryHoldsAPattern) {
  EXPECT_EQ(run("int main(void) { unsigned char junk[4]; return junk[1]; }").exitCode, 0xA5);
}

TEST_P(Machine, TheExitCodeIsMainsWholeValue) {
  EXPECT_EQ(run("int main(void) { return -70000; }").exitCode, -70000);
  EXPECT_EQ(run("void f(void) { exit(300); } int main(void) { f(); }").exitCode, 300);
  EXPECT_EQ(run("int main(int argc, char** argv) { return argc + (argv[1] == 0) + argv[0][0]; }").exitCode,
            2 + 'm');
}

TEST_P(Machine, ASpinHaltsAfterOneRound) {
  const faults::RunResult result = runIr("define i32 @main() {\n br label %spin\nspin:\n br label %spin\n}");
  EXPECT_EQ(result.status, Status::Halted);
  EXPECT_EQ(result.steps, 2U);
  for (const char* source :
       {"volatile int ready; int main(void) { while (!ready) {} }",
        "void nap(void) { for (int i = 0; i < 50; i++) __asm__(\"wfi\"); } int main(void) { for (;;) nap(); "
        "}",
        "int state; int main(void) { for (;;) { checkpoint(); if (state < 90000) state++; } }"})
    EXPECT_EQ(run(source).status, Status::Halted) << source;
}

TEST_P(Machine, ALoopWithEffectsMeetsTheStepLimit) {
  for (const char* body : {"count++;", "count ^= 1;", "putchar('.');"}) {
    const faults::RunResult result =
        run(fmt::format("int count; int main(void) {{ for (;;) {{ {} }} }}", body), {.maxSteps = 100'001});
    EXPECT_EQ(result.status, Status::StepLimit);
    EXPECT_EQ(result.steps, 100'001U);
  }
}

TEST_P(Machine, AWideStoreTearsLowWordFirst) {
  // Returns what a first boot left behind, or else writes all ones.
  const char* text = R"(target triple = "msp430"
    @wide = global i64 0, section ".NVM"
    define i64 @main() {
      %old = load i64, ptr @wide
      store i64 -1, ptr @wide
      ret i64 %old
    })";
  EXPECT_EQ(runIr(text, {{{1, 0}}}).exitCode, 0);
  EXPECT_EQ(runIr(text, {{{1, 1}}}).exitCode, 0xFFFF);
  EXPECT_EQ(runIr(text, {{{1, 3}}}).exitCode, 0xFFFF'FFFF'FFFF);
  EXPECT_EQ(runIr(text, {{{2, 0}}}).exitCode, -1);
  EXPECT_THROW(runIr(text, {{{1, 4}}}), Error);
  EXPECT_EQ(runIr(text, {{{3, 0}}}).failuresNotReached.size(), 1U);
}

TEST_P(Machine, AFailureKeepsNvmAndOutputAndRestoresTheRest) {
  const char* source = R"(NVM int kept; int restored = 10;
    int main(void) {
      int local = 20, *block = malloc(sizeof(int));
      *block = 30;
      checkpoint();
      printf("%d %d %d %d;", ++kept, ++restored, ++local, ++*block);
      return 0;
    })";
  const uint64_t last = run(source).steps - 1;
  EXPECT_EQ(printed(run(source, {}, {{{last, 0}}})), "1 11 21 31;2 11 21 31;");
  EXPECT_EQ(printed(run(source, {.machine = {.globalsInNvm = true}}, {{{last, 0}}})),
            "1 11 21 31;2 12 21 31;");
  EXPECT_EQ(printed(run(source, {.machine = {.stackInNvm = true}}, {{{last, 0}}})), "1 11 21 31;2 11 22 31;");
  EXPECT_EQ(printed(run(source, {.machine = {.heapInNvm = true}}, {{{last, 0}}})), "1 11 21 31;2 11 21 32;");
}

TEST_P(Machine, WithNoCheckpointItBootsAgain) {
  const char* source = "NVM int boots; int fresh = 5; int main(void) { return ++boots * 10 + ++fresh; }";
  const uint64_t last = run(source).steps - 1;
  const faults::RunResult result = run(source, {}, {{{last, 0}, {2 * last, 0}}});
  EXPECT_EQ(result.exitCode, 36);
  EXPECT_TRUE(result.failures.at(1).bootedAgain);
}

TEST_P(Machine, ADefinedCheckpointIsTakenOverAtAnyLevel) {
  for (const char* level : {"0", "2"})
    EXPECT_EQ(run("void checkpoint(void) {} int main(void) { checkpoint(); checkpoint(); }",
                  {.compiler = {.optimization = level}})
                  .checkpoints,
              2U);
}

TEST_P(Machine, InputsCycleAndOutputsRecordWhatTheyPointTo) {
  const char* source = R"(float sense(void); void send(const uint8_t*, int); void led(int, const char*);
    int main(void) {
      uint8_t packet[8] = "abcdefg";
      for (;;) { packet[0] = sense(); send(packet, 2); led(-1, "on"); }
    })";
  const faults::RunResult result = run(source, {.machine = {.inputs = {{"sense", {"65.5", " 66"}}},
                                                            .outputs = {{"send"}, {"led"}},
                                                            .until = {{"send", 3}}}});
  EXPECT_EQ(result.status, Status::Exited);
  EXPECT_EQ(printed(result), R"(send("Ab", 2)led(-1, "on")send("Bb", 2)led(-1, "on")send("Ab", 2))");
}

TEST_P(Machine, WhatIsUnsupportedIsRefusedOnlyIfReached) {
  const std::pair<const char*, const char*> cases[] = {
      {"__asm__(\"svc 0\");", "inline assembly is not supported"},
      {"missing();", "--input missing=V[,V...] or --output missing"},
      {"return absent;", "'absent' is declared but never defined"},
      {"pthread_exit(0);", "threads are not supported"},
  };
  for (const auto& [body, message] : cases) {
    const std::string source =
        fmt::format("void missing(void), pthread_exit(void*); extern int absent;\n"
                    "int main(void) {{ volatile int go = GO; if (go) {{ {} }} return 4; }}",
                    body);
    EXPECT_EQ(run(source, {.compiler = {.defines = {"GO=0"}}}).exitCode, 4);
    EXPECT_THAT(errorOf(source, {.compiler = {.defines = {"GO=1"}}}),
                AllOf(HasSubstr(message), HasSubstr("test.c:2:")));
  }
}

TEST_P(Machine, ASectionOfUnknownKindIsAnError) {
  const char* source = "__attribute__((section(\".mystery\"))) int x = 1; int main(void) { return x; }";
  EXPECT_THAT(errorOf(source), AllOf(HasSubstr("test.c:1"), HasSubstr("--nvm-section .mystery")));
  EXPECT_EQ(run(source, {.machine = {.nvmSections = {".mystery"}}}).nvmBytes, 4U);
  EXPECT_EQ(run(source, {.machine = {.volatileSections = {".mystery"}}}).nvmBytes, 0U);
}

TEST_P(Machine, NamesAndSamplesThatFitNothingAreErrors) {
  const char* source = "char sense(void); int main(void) { return sense(); }";
  EXPECT_THAT(errorOf(source, {.machine = {.inputs = {{"sence", {"1"}}}}}), HasSubstr("--input sence"));
  EXPECT_THAT(errorOf(source, {.machine = {.inputs = {{"sense", {"1", "256"}}}}}),
              HasSubstr("sample 2, '256'"));
  EXPECT_THAT(errorOf(source, {.machine = {.inputs = {{"sense", {"1.5"}}}}}), HasSubstr("sample 1, '1.5'"));
  EXPECT_THAT(errorOf(source, {.machine = {.until = {{"done"}}}}), HasSubstr("--until done"));
  EXPECT_THAT(errorOf(source, {.machine = {.nvmSections = {".none"}}}), HasSubstr("--nvm-section .none"));
  EXPECT_THAT(errorOf("int helper(void) { return 0; }"), HasSubstr("does not define main"));
  EXPECT_THAT(errorOf("char a[32000], b[32000]; int main(void) {}", {.compiler = {.target = "msp430"}}),
              HasSubstr("16-bit"));
  EXPECT_EQ(run(source, {.machine = {.inputs = {{"sense", {"010"}}}}}).exitCode, 10);
}

INSTANTIATE_TEST_SUITE_P(Engines, Machine, testing::Values(EngineKind::Interpreter, EngineKind::Jit),
                         [](const auto& info) {
                           return info.param == EngineKind::Jit ? "Jit" : "Interpreter";
                         });

} // namespace
} // namespace brownout::test
