// IR that clang seldom or never writes, on both engines, as written and as `emit` writes it.
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace brownout::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view x86 = R"(target triple = "x86_64-unknown-linux-gnu")";
constexpr std::string_view thumb = R"(target triple = "thumbv7m-none-eabi"
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64")";
constexpr std::string_view msp430 = R"(target triple = "msp430-none-elf"
target datalayout = "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16")";
constexpr std::string_view riscv = R"(target triple = "riscv32-unknown-elf"
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128")";

/// A module whose main has this body. `@show` prints an i64 and a space.
std::string moduleOf(std::string_view target, std::string_view definitions, std::string_view body) {
  return fmt::format(R"({}
    @format = constant [6 x i8] c"%lld \00"
    declare i32 @printf(ptr, ...)
    define void @show(i64 %value) {{
      call i32 (ptr, ...) @printf(ptr @format, i64 %value)
      ret void
    }}
    {}
    define i32 @main() {{
    entry:
      {}
      ret i32 0
    }})",
                     target, definitions, body);
}

std::string printedBy(const std::filesystem::path& file, EngineKind engine) {
  const faults::RunResult result = Simulator({.files = {file}, .engine = engine}).run();
  std::string text;
  for (const faults::OutputCall& call : result.output)
    text += call.text;
  return text + result.trap;
}

void expectPrints(std::string_view definitions, std::string_view body, std::string_view expected,
                  const std::vector<std::string_view>& targets = {x86, thumb, msp430, riscv}) {
  for (const std::string_view target : targets) {
    SCOPED_TRACE(target);
    const Scratch scratch;
    const auto file = scratch.write("test.ll", moduleOf(target, definitions, body));
    EXPECT_EQ(printedBy(file, EngineKind::Interpreter), expected);
    EXPECT_EQ(printedBy(file, EngineKind::Jit), expected);
    for (const auto& [name, format] :
         {std::pair("emitted.ll", EmitFormat::Text), std::pair("emitted.bc", EmitFormat::Bitcode)})
      EXPECT_EQ(printedBy(scratch.write(name, emit({.files = {file}}, format)), EngineKind::Interpreter),
                expected);
  }
}

struct Modification {
  const char* operation;
  int before;
  int operand;
  int after;
};

/// Each `atomicrmw` must give the old value and leave the new one.
void expectModifications(std::string_view type, const std::vector<Modification>& cases) {
  const bool isInteger = type.starts_with('i');
  std::string body = fmt::format("%cell = alloca {}\n", type);
  std::string expected;
  for (size_t i = 0; i < cases.size(); ++i) {
    body += fmt::format(R"(
      store atomic {1} {4}{2}, ptr %cell release, align 8
      %old{0} = atomicrmw {3} ptr %cell, {1} {5}{2} seq_cst
      fence acquire
      %new{0} = load atomic volatile {1}, ptr %cell acquire, align 8
      %a{0} = {6} {1} %old{0} to i64
      %b{0} = {6} {1} %new{0} to i64
      call void @show(i64 %a{0})
      call void @show(i64 %b{0}))",
                        i, type, isInteger ? "" : ".0", cases[i].operation, cases[i].before, cases[i].operand,
                        isInteger ? "sext" : "fptosi");
    expected += fmt::format("{} {} ", cases[i].before, cases[i].after);
  }
  expectPrints("", body, expected, {x86, msp430});
}

TEST(Language, AtomicrmwOnIntegers) {
  for (const char* type : {"i8", "i32"})
    expectModifications(type, {{"xchg", 5, -3, -3},    {"add", 5, -7, -2},     {"sub", 5, 7, -2},
                               {"and", 12, 10, 8},     {"nand", 12, 10, -9},   {"or", 12, 10, 14},
                               {"xor", 12, 10, 6},     {"max", -1, 2, 2},      {"min", 2, -1, -1},
                               {"umax", 2, -1, -1},    {"umin", -1, 2, 2},     {"uinc_wrap", 4, 5, 5},
                               {"uinc_wrap", 5, 5, 0}, {"udec_wrap", 5, 5, 4}, {"udec_wrap", 0, 5, 5},
                               {"udec_wrap", 9, 5, 5}, {"usub_cond", 7, 7, 0}, {"usub_cond", 6, 7, 6},
                               {"usub_sat", 6, 7, 0},  {"usub_sat", -1, 7, -8}});
}

TEST(Language, AtomicrmwOnFloats) {
  for (const char* type : {"half", "double"})
    expectModifications(type, {{"xchg", 5, -3, -3},
                               {"fadd", 5, -7, -2},
                               {"fsub", 5, 7, -2},
                               {"fmax", -4, 2, 2},
                               {"fmin", 2, -4, -4},
                               {"fmaximum", -4, 2, 2},
                               {"fminimum", 2, -4, -4}});
}

TEST(Language, CmpxchgWritesOnlyOnAMatchAndNeverFailsSpuriously) {
  expectPrints("@cell = global i64 7\n@link = global ptr null", R"(
      %miss = cmpxchg ptr @cell, i64 8, i64 1 acq_rel monotonic
      %hit = cmpxchg weak volatile ptr @cell, i64 7, i64 -9 syncscope("singlethread") seq_cst seq_cst
      %missed = extractvalue { i64, i1 } %miss, 1
      %seen = extractvalue { i64, i1 } %miss, 0
      %matched = extractvalue { i64, i1 } %hit, 1
      %a = select i1 %missed, i64 0, i64 %seen
      %b = zext i1 %matched to i64
      cmpxchg ptr @link, ptr null, ptr @cell monotonic monotonic
      %target = atomicrmw xchg ptr @link, ptr null monotonic
      %c = load i64, ptr %target
      call void @show(i64 %a)
      call void @show(i64 %b)
      call void @show(i64 %c))",
               "7 1 -9 ");
}

TEST(Language, VectorsOfPointersGatherAndScatter) {
  expectPrints("@rows = global [3 x { i8, i64 }] [{ i8, i64 } { i8 0, i64 10 }, { i8, i64 } { i8 0, i64 20 },"
               " { i8, i64 } { i8 0, i64 30 }]\n@kept = global <3 x ptr> zeroinitializer",
               R"(
      %last = getelementptr { i8, i64 }, ptr @rows, i32 2
      %made = getelementptr { i8, i64 }, ptr %last, <3 x i5> <i5 0, i5 -2, i5 -1>, i32 1
      store <3 x ptr> %made, ptr @kept
      %fields = load <3 x ptr>, ptr @kept
      %middle = getelementptr { i8, i64 }, ptr @rows, i32 1, i32 1
      %one = insertelement <3 x ptr> poison, ptr %middle, i32 0
      %middles = shufflevector <3 x ptr> %one, <3 x ptr> poison, <3 x i32> zeroinitializer
      %others = icmp ne <3 x ptr> %fields, %middles
      %got = call <3 x i64> @llvm.masked.gather.v3i64.v3p0(<3 x ptr> %fields, <3 x i1> %others,
                                                           <3 x i64> splat (i64 1))
      %sum = call i64 @llvm.vector.reduce.add.v3i64(<3 x i64> %got)
      call void @show(i64 %sum)
      call void @llvm.masked.scatter.v3i64.v3p0(<3 x i64> <i64 4, i64 5, i64 6>, <3 x ptr> %middles,
                                                <3 x i1> %others)
      %latest = load i64, ptr %middle
      call void @show(i64 %latest))",
               "41 5 ");
}

TEST(Language, MaskedOffLanesAreNotAccessed) {
  expectPrints("@cells = global [4 x i64] [i64 1, i64 2, i64 3, i64 4]", R"(
      call void @llvm.masked.store.v2i64.p0(<2 x i64> <i64 50, i64 60>, ptr @cells, <2 x i1> <i1 0, i1 1>)
      %got = call <4 x i64> @llvm.masked.load.v4i64.p0(ptr @cells, <4 x i1> <i1 1, i1 1, i1 0, i1 1>,
                                                       <4 x i64> splat (i64 700))
      %sum = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %got)
      call void @show(i64 %sum)
      call void @llvm.masked.store.v2i64.p0(<2 x i64> zeroinitializer, ptr null, <2 x i1> zeroinitializer)
      call void @show(i64 0)
      call <4 x i64> @llvm.masked.load.v4i64.p0(ptr null, <4 x i1> <i1 1, i1 0, i1 0, i1 0>, <4 x i64> %got))",
               "765 0 read through a null pointer (address 0x0)");
}

TEST(Language, AggregatesPassThroughRegistersAndMemory) {
  expectPrints(R"(
    %Row = type { i1, [2 x <{ i8, i64 }>], {}, <2 x i16>, double }
    @row = global %Row zeroinitializer
    define %Row @changed(%Row %row, i1 %really) {
      %new = insertvalue %Row %row, i64 -5, 1, 1, 1
      %chosen = select i1 %really, %Row %new, %Row %row
      %frozen = freeze %Row %chosen
      ret %Row %frozen
    })",
               R"(
      %start = insertvalue %Row undef, double 8.0, 4
      br label %loop
    loop:
      %row = phi %Row [ %start, %entry ], [ %next, %loop ]
      %second = phi i1 [ false, %entry ], [ true, %loop ]
      %next = call %Row @changed(%Row %row, i1 %second)
      store %Row %next, ptr @row
      %a = load i64, ptr getelementptr (%Row, ptr @row, i32 0, i32 1, i32 1, i32 1), align 1
      call void @show(i64 %a)
      br i1 %second, label %done, label %loop
    done:
      %back = load %Row, ptr @row
      %real = extractvalue %Row %back, 4
      %b = fptosi double %real to i64
      call void @show(i64 %b))",
               "0 -5 8 ");
}

TEST(Language, OddWidthsWrapAndStoreOnlyTheirOwnBytes) {
  expectPrints("@bytes = global i64 -1\n@small = global i3 3\n@wide = global i77 -7", R"(
      %three = load i3, ptr @small
      %wrapped = add i3 %three, 2
      %a = sext i3 %wrapped to i64
      call void @show(i64 %a)
      store i24 0, ptr @bytes
      %b = load i64, ptr @bytes
      call void @show(i64 %b)
      %seven = load i77, ptr @wide
      %half = sdiv i77 %seven, 2
      %c = trunc i77 %half to i64
      call void @show(i64 %c)
      %top = lshr i77 %seven, 70
      %d = trunc i77 %top to i64
      call void @show(i64 %d)
      %lanes = bitcast i3 %three to <3 x i1>
      %turned = shufflevector <3 x i1> %lanes, <3 x i1> poison, <3 x i32> <i32 2, i32 1, i32 0>
      %bits = bitcast <3 x i1> %turned to i3
      %e = zext i3 %bits to i64
      call void @show(i64 %e))",
               "-3 -16777216 -3 127 6 ");
}

TEST(Language, HugeValuesRunAmongCompiledFunctions) {
  expectPrints(R"(
    @pointer = global ptr @lanes
    define i64 @square(i64 %x) {
      %wide = zext i64 %x to i65536
      %high = shl i65536 %wide, 30000
      %square = mul i65536 %high, %high
      call void @show(i64 %x)
      %low = lshr i65536 %square, 60000
      %result = trunc i65536 %low to i64
      ret i64 %result
    }
    define i64 @lanes(i64 %x) {
      %one = insertelement <4096 x i64> splat (i64 6), i64 %x, i32 4095
      %halves = sdiv <4096 x i64> %one, splat (i64 2)
      %sum = call i64 @llvm.vector.reduce.add.v4096i64(<4096 x i64> %halves)
      ret i64 %sum
    })",
               R"(
      %a = call i64 @square(i64 12)
      call void @show(i64 %a)
      %function = load ptr, ptr @pointer
      %b = call i64 %function(i64 %a)
      call void @show(i64 %b))",
               "12 144 12357 ", {x86});
}

TEST(Language, TheVaArgInstructionReadsEachTargetsList) {
  expectPrints(R"(
    @cell = global i64 44
    define void @take(i16 %fixed, ...) {
      %list = alloca [24 x i8], align 8
      %copy = alloca [24 x i8], align 8
      call void @llvm.va_start.p0(ptr %list)
      %int = va_arg ptr %list, i32
      call void @llvm.va_copy.p0(ptr %copy, ptr %list)
      %long = va_arg ptr %list, i64
      %pointer = va_arg ptr %list, ptr
      %real = va_arg ptr %list, double
      %again = va_arg ptr %copy, i64
      call void @llvm.va_end.p0(ptr %list)
      %a = sext i32 %int to i64
      %c = load i64, ptr %pointer
      %d = fptosi double %real to i64
      call void @show(i64 %a)
      call void @show(i64 %long)
      call void @show(i64 %c)
      call void @show(i64 %d)
      call void @show(i64 %again)
      ret void
    })",
               "call void (i16, ...) @take(i16 0, i32 -2, i64 5000000000, ptr @cell, double 6.0)",
               "-2 5000000000 44 6 5000000000 ");
}

TEST(Language, IndirectbrFeedsPhisAndMayListATargetTwice) {
  expectPrints(
      "@labels = constant [2 x ptr] [ptr blockaddress(@main, %loop), ptr blockaddress(@main, %done)]",
      R"(
      br label %loop
    loop:
      %i = phi i64 [ 0, %entry ], [ %next, %loop ], [ %next, %loop ]
      call void @show(i64 %i)
      %next = add i64 %i, 1
      %index = udiv i64 %next, 3
      %slot = getelementptr ptr, ptr @labels, i64 %index
      %label = load ptr, ptr %slot
      indirectbr ptr %label, [label %loop, label %done, label %loop]
    done:)",
      "0 1 2 ");
}

TEST(Language, AWidePhiTakesTheValueOfItsEdge) {
  std::string cases;
  std::string blocks;
  std::string incoming;
  for (int i = 0; i < 100; ++i) {
    cases += fmt::format("i16 {0}, label %case{0}\n", i);
    blocks += fmt::format("case{}: br label %join\n", i);
    incoming.insert(0, fmt::format(", [ {}, %case{} ]", 1000 + i, i));
  }
  expectPrints("@chosen = global i16 71",
               fmt::format(R"(
      %chosen = load i16, ptr @chosen
      switch i16 %chosen, label %join [ {} ]
      {}
    join:
      %value = phi i64 [ 0, %entry ] {}
      call void @show(i64 %value))",
                           cases, blocks, incoming),
               "1071 ");
}

TEST(Language, ATableOfNumbersHasEachInItsPlace) {
  std::string numbers = "i24 0";
  for (int i = 1; i < 500; ++i)
    numbers += fmt::format(", i24 {}", -1000 * i);
  expectPrints(fmt::format("@table = constant [500 x i24] [{}]", numbers), R"(
      %number = load i24, ptr getelementptr (i24, ptr @table, i16 499)
      %wide = sext i24 %number to i64
      call void @show(i64 %wide))",
               "-499000 ");
}

TEST(Language, OperandBundlesAreNotArguments) {
  expectPrints("@cell = global i64 3", R"(
      %x = load i64, ptr @cell
      call void @llvm.assume(i1 true) [ "align"(ptr @cell, i64 2), "nonnull"(ptr @cell) ]
      call void @show(i64 4) [ "note"(i64 %x), "empty"() ]
      notail call void @show(i64 %x) [ "deopt"(i32 1) ])",
               "4 3 ");
}

TEST(Language, TheLibraryGivesComplexResultsAsClang8ExpectsThem) {
  expectPrints("declare void @__mulsc3({ float, float }*, float, float, float, float)", R"(
      %product = alloca { float, float }
      call void @__mulsc3({ float, float }* sret %product, float 1.0, float 2.0, float 3.0, float 4.0)
      %parts = load { float, float }, { float, float }* %product
      %real = extractvalue { float, float } %parts, 0
      %imaginary = extractvalue { float, float } %parts, 1
      %a = fptosi float %real to i64
      %b = fptosi float %imaginary to i64
      call void @show(i64 %a)
      call void @show(i64 %b))",
               "-5 10 ", {msp430});
}

TEST(Language, InvokeAndCallbrAreRefusedOnlyIfReached) {
  const char* definitions = R"(
    declare i32 @personality(...)
    define void @invoke(i1 %go) personality ptr @personality {
      br i1 %go, label %try, label %done
    try:
      invoke void @show(i64 1) to label %done unwind label %catch
    catch:
      %thrown = landingpad { ptr, i32 } cleanup
      resume { ptr, i32 } %thrown
    done:
      ret void
    }
    define void @callbr(i1 %go) {
      br i1 %go, label %try, label %done
    try:
      callbr void asm "jmp ${0:l}", "!i"() to label %done [label %other]
    other:
      ret void
    done:
      ret void
    })";
  expectPrints(definitions, "call void @invoke(i1 0)\ncall void @callbr(i1 0)\ncall void @show(i64 2)", "2 ");
  for (const auto& [name, place] : {std::pair("invoke", "test.ll:13"), std::pair("callbr", "test.ll:23")}) {
    const Scratch scratch;
    const auto file =
        scratch.write("test.ll", moduleOf(x86, definitions, fmt::format("call void @{}(i1 1)", name)));
    for (const EngineKind engine : {EngineKind::Interpreter, EngineKind::Jit}) {
      try {
        ADD_FAILURE() << name << " ran and printed " << printedBy(file, engine);
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), AllOf(HasSubstr(name), HasSubstr(place)));
      }
    }
  }
}

} // namespace
} // namespace brownout::test
