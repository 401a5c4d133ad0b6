// Sums along runs of the model, against counts made by reading the machine code.
#include "../support/scratch.h"
#include "costs/helpers.h"
#include "frontend/frontend.h"
#include "spend.h"
#include "support/error.h"

#include <gmock/gmock.h>

#include <future>

namespace brownout::costs {
namespace {

using testing::HasSubstr;

const Cpu msp430{Core::Msp430};
const Cpu cortexM0Plus{Core::CortexM0Plus};
const Cpu cortexM3{Core::CortexM3};

brownout::Options compiledFor(const Cpu& cpu, const std::string& level) {
  brownout::Options options;
  options.compiler.target = isMsp430(cpu.core)           ? "msp430"
                            : cpu.core == Core::CortexM3 ? "thumbv7m"
                                                         : "thumbv6m";
  options.compiler.optimization = level;
  return options;
}

/// What a run costs more when the volatile `n` starts as `larger`.
Cost growth(std::string_view source, const Cpu& cpu, const std::string& level, int smaller, int larger) {
  const auto run = [&](int n) {
    const std::string program = fmt::format("volatile unsigned n = {};\n{}", n, source);
    return test::spend(*test::programOf(program, compiledFor(cpu, level)), {cpu});
  };
  const Cost few = run(smaller);
  const Cost many = run(larger);
  return {many.cycles - few.cycles, many.instructions - few.instructions, many.stackReads - few.stackReads,
          many.stackWrites - few.stackWrites};
}

constexpr double dust = 1e-6;
constexpr std::string_view countdown = "int main(void) { while (n != 0) n = n - 1; return 0; }";

TEST(Attribution, ALoopCostsItsBodyAndItsTakenBranch) {
  // add #-1, &n; tst &n; jne
  EXPECT_NEAR(growth(countdown, msp430, "2", 10, 20).cycles, 10 * (4 + 4 + 2), dust);
  // ldr; cmp; beq, not taken; ldr; subs; str; b
  const Cost onCortexM0Plus = growth(countdown, cortexM0Plus, "s", 10, 20);
  EXPECT_NEAR(onCortexM0Plus.instructions, 10 * 7, dust);
  EXPECT_NEAR(onCortexM0Plus.cycles, 10 * (2 + 1 + 1 + 2 + 1 + 2 + 2), dust);
}

TEST(Attribution, AShiftOnTheMsp430CostsARoundForEachBit) {
  // add r12, r12; sub.b #1, r13, which LLVM encodes with a word for the constant; jne
  EXPECT_NEAR(growth("int main(void) { n = 3u << n; }", msp430, "2", 2, 9).cycles, 7 * (1 + 2 + 2), dust);
  // Two words take a helper.
  EXPECT_NEAR(growth("volatile long x; int main(void) { x = x << n; }", msp430, "2", 2, 22).cycles,
              20 * findHelper("__mspabi_slll", msp430).perUnit.cycles, dust);
}

TEST(Attribution, ACallCostsThePrologueAndEpilogueWithTheirStackWords) {
  constexpr std::string_view source = R"(
      __attribute__((noinline)) void clobber(void) { __asm__ volatile("" ::: "r9", "r10"); }
      int main(void) { if (n) clobber(); return 0; })";
  // call; push; push; pop; pop; ret
  const Cost cost = growth(source, msp430, "2", 0, 1);
  EXPECT_NEAR(cost.cycles, 5 + 3 + 3 + 2 + 2 + 3, dust);
  EXPECT_NEAR(cost.stackWrites, 3, dust);
  EXPECT_NEAR(cost.stackReads, 3, dust);
}

TEST(Attribution, EachSideOfABranchPaysForItsOwnCode) {
  constexpr std::string_view source = R"(
      volatile int a, b;
      int main(void) { if (n) { a = 77; a = 78; a = 79; } else b = 77; return 0; })";
  // Two more of mov #77, &a. At -O0 the way to them is a jump to the next address.
  EXPECT_NEAR(growth(source, msp430, "0", 0, 1).cycles, (2 * 5) + 2, dust);
}

TEST(Attribution, EachCaseOfAWideSwitchPaysForItsOwnCode) {
  std::string source = "volatile int x; int main(void) { switch (n) {";
  for (int i = 0; i < 200; ++i)
    source += fmt::format("case {}: {} x = {}; break;", i, i == 150 ? "x = 999;" : "", 100 + i);
  // mov #999, &x
  EXPECT_NEAR(growth(source + "} return 0; }", msp430, "0", 140, 150).cycles, 5, dust);
}

TEST(Attribution, ACopyCostsItsLength) {
  constexpr std::string_view source = R"(
      char a[200], b[200];
      volatile int which = 1, other;
      int main(void) {
        if (which) { other = 1; __builtin_memcpy(a, b, n); } else { which = 2; __builtin_memcpy(a, b, n); }
      })";
  EXPECT_NEAR(growth(source, msp430, "s", 20, 120).cycles, 50 * findHelper("memcpy", msp430).perUnit.cycles,
              dust);
}

TEST(Attribution, ArithmeticThatTheCoreLacksCostsItsHelper) {
  const auto module = frontend::parse(R"(target triple = "msp430-none-elf"
      define i16 @f(i16 %a, i16 %b) {
        %product = mul i16 %a, %b
        ret i16 %product
      }
      declare float @sinf(float))",
                                      "helper.ll");
  const auto cyclesOn = [&](Cpu cpu) {
    return price(*module, {cpu}).functions[0][0].instructions[0].fixed.cycles;
  };
  // call; push sr; dint; nop; three moves; pop sr; ret
  EXPECT_EQ(cyclesOn({Core::Msp430X}), 4 + 3 + 1 + 1 + (3 * 3) + 2 + 3);
  EXPECT_GT(cyclesOn({Core::Msp430X, /*hasMultiplier=*/false}), 100);
  EXPECT_GT(price(*module, {msp430}).routines[1].cycles,
            10 * findHelper("__mspabi_mpyf", msp430).fixed.cycles);
}

TEST(Attribution, ALoopThatNeverEndsIsPricedAndFreeCallsAreNot) {
  const auto module = frontend::parse(R"(target triple = "msp430-none-elf"
      @x = global i16 0
      declare void @checkpoint()
      define void @f() {
        br label %loop
      loop:
        call void @checkpoint()
        store volatile i16 77, ptr @x
        br label %loop
      })",
                                      "endless.ll");
  const ModuleCosts costs = price(*module, {msp430, {"checkpoint"}});
  const std::vector<InstructionCost>& loop = costs.functions[module->find("f")->index][1].instructions;
  EXPECT_EQ(loop[0].fixed.cycles, 0);
  EXPECT_EQ(loop[1].fixed.cycles, 5);
  EXPECT_EQ(loop[2].fixed.cycles, 2);
  EXPECT_EQ(costs.codeBytes, 6 + 2);
}

TEST(Pricing, TakesOddProgramsFromSeveralThreads) {
  std::vector<std::future<double>> runs;
  for (const char* name : {"lang_asm.c", "lang_atomics.c", "lang_control.c", "lang_variadic.c"})
    for (const Cpu& cpu : {msp430, cortexM3})
      runs.push_back(std::async(std::launch::async, [=] {
        brownout::Options options = compiledFor(cpu, "2");
        options.files = {std::filesystem::path(BROWNOUT_SOURCE_DIR) / "tests/programs" / name};
        return test::spend(*test::programOf(options), {cpu}).cycles;
      }));
  for (std::future<double>& run : runs)
    EXPECT_GT(run.get(), 10);
}

TEST(Pricing, RefusesWhatTheBackEndCannotCompile) {
  const auto module = frontend::parse(R"(target triple = "msp430-none-elf"
      declare void @llvm.arm.hint(i32)
      define void @f() {
        call void @llvm.arm.hint(i32 1)
        ret void
      })",
                                      "foreign.ll");
  EXPECT_THAT([&] { price(*module, {msp430}); },
              testing::ThrowsMessage<Error>(HasSubstr("LLVM cannot compile")));
  EXPECT_THAT([&] { price(*module, {cortexM3}); },
              testing::ThrowsMessage<Error>(HasSubstr("a Cortex-M core, but the program is for msp430")));
}

TEST(Listing, SetsSourceBesideCodeAndCycles) {
  const test::Scratch scratch;
  brownout::Options options = compiledFor(msp430, "2");
  options.files = {scratch.write("store.c", "volatile int x;\nint main(void) {\n  x = 77;\n}\n")};
  EXPECT_THAT(listing(*test::programOf(options)->module, {msp430}),
              testing::ContainsRegex("main:\n +5  mov #77, &x +store.c:3  x = 77;\n"));
}

} // namespace
} // namespace brownout::costs
