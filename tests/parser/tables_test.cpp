// Long arrays in initialisers, which are parsed an element at a time, and kept as bytes if they hold numbers.
#include "ir/printer.h"
#include "tests/parser/support.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace brownout::test {
namespace {

constexpr int many = 2000;

/// `count` elements, each of which may use its index.
std::string elements(std::string_view pattern, int count = many) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text.append(i == 0 ? "" : ", ") += fmt::format(fmt::runtime(pattern), i);
  return text;
}

std::string table(std::string_view type, std::string_view contents, int count = many) {
  return fmt::format("@t = global [{} x {}] [{}]\n", count, type, contents);
}

void expectIntact(const std::string& definitions) {
  const std::string text = "target datalayout = \"e-p:32:32\"\ntarget triple = \"riscv32\"\n" + definitions;
  EXPECT_EQ(throughLlvm(ir::print(*parse(text))), throughLlvm(text));
}

TEST(Tables, NumbersAreKeptAsTheyLieInMemory) {
  for (const int count : {8, many}) {
    const auto module = parse(table("i24", elements("i24 -{}", count), count));
    const ir::Constant& initializer = *variable(*module, "t").initializer;
    ASSERT_EQ(initializer.kind, ir::ConstantKind::String);
    EXPECT_EQ(initializer.text.size(), count * 4U);
    EXPECT_EQ(initializer.text.substr(4, 8), std::string("\xFF\xFF\xFF\0\xFE\xFF\xFF\0", 8));
  }
}

TEST(Tables, EveryKindOfElementComesBackIntact) {
  for (const std::string type : {"i8", "i9", "i16", "i33", "i64", "i128"})
    expectIntact(table(type, elements(type + " -{}")));
  for (const std::string type : {"half", "float", "double"})
    expectIntact(table(type, elements(type + " -{}.0")));
  expectIntact(table("float", elements("float 0x7FF4000000000000")));
  expectIntact(table("ptr", elements("ptr getelementptr (i8, ptr @t, i32 {})")));
  expectIntact(table("{ i16, [8 x i16] }", elements("{{ i16, [8 x i16] }} {{ i16 {0}, [8 x i16] [" +
                                                    elements("i16 {}", 8) + "] }}")));
}

TEST(Tables, TheLastElementNeedNotBeANumber) {
  for (const std::string last : {"undef", "ptrtoint (ptr @t to i32)"})
    expectIntact(table("i32", elements("i32 {}", many - 1) + ", i32 " + last));
}

TEST(Tables, LongArraysNestInOneAnotherAndInStructs) {
  const std::string row = fmt::format("[{} x i32] [{}]", many, elements("i32 {}"));
  const std::string rows = fmt::format("[2 x [{0} x i32]] [{1},\n ; ]\n {1}]", many, row);
  expectIntact(
      fmt::format("@t = global <{{ i8, [2 x [{} x i32]] }}> <{{ i8 1, {} }}>, align 4\n", many, rows));
}

TEST(Tables, LongBracketsThatAreNoInitialiserAreReadWhole) {
  expectIntact(fmt::format("@t = global [1 x {{ {} }}] zeroinitializer\n", elements("i32")));
  expectIntact(fmt::format("@t = global [0 x i32] [{}]\n", std::string(10000, ' ')));
  const std::string value = fmt::format("[{} x i32] [{}]", many, elements("i32 {}"));
  const auto module = parse(fmt::format("@t = global i32 extractvalue ({0}, 7)\n"
                                        "define void @f() {{ store {0}, ptr @t\n ret void }}",
                                        value));
  EXPECT_EQ(variable(*module, "t").initializer->expression->operands[0].constant->elements.size(), many);
  EXPECT_EQ(instruction(function(*module, "f"), ir::Opcode::Store).operands[0].constant->elements.size(),
            many);
}

TEST(Tables, FaultsAreFoundWhereTheyAre) {
  const auto endingWith = [](const std::string& last) {
    return table("i32", elements("i32 {}", many - 1) + ",\n" + last);
  };
  expectRefusal(endingWith("^i16 1"), "expected a constant of type i32, not i16");
  expectRefusal(endingWith("i32 ^1.5"), "1.5 is not a value of type i32");
  expectRefusal(endingWith("i32 ^@u"), "@u is not defined; it is misspelled, or the file ends early");
  expectRefusal(endingWith("i32 1 ^i32 2"), "expected a constant, not 'i32'");
  expectRefusal(endingWith("i32 1, ^"), "expected a type, not ']'");
  expectRefusal(fmt::format("@t = global [9 x i32] ^[\n{}]\n", elements("i32 {}")),
                "[9 x i32] does not have 2000 members");
  expectRefusal("@t = global [2 x i16] ^c\"abcd\"\n", "a string of 4 bytes cannot have the type [2 x i16]");
}

} // namespace
} // namespace brownout::test
