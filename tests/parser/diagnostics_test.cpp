// In each text, `^` marks where the message must point.
#include "ir/limits.h"
#include "ir/printer.h"
#include "support/error.h"
#include "tests/parser/support.h"

#include <gtest/gtest.h>

#include <random>

namespace brownout::test {
namespace {

std::string repeated(std::string_view piece, size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i)
    text += piece;
  return text;
}

TEST(Diagnostics, ShowTheLineAndACaret) {
  EXPECT_EQ(refusal("\xEF\xBB\xBF"
                    "define void @f() {\r\n\t%\"é\" = lod i8, ptr null\r\n}\r\n"),
            "test.ll:2:9: expected an instruction, not 'lod'\n\t%\"é\" = lod i8, ptr null\n\t       ^");
}

TEST(Diagnostics, ShowOnlyPartOfALongLine) {
  const std::string message =
      refusal(fmt::format("@g = global [2 x i8] [{0}oops{0}]\n", repeated("i8 0, ", 9000)));
  EXPECT_TRUE(message.starts_with("test.ll:1:54023: expected a type, not 'oops"));
  EXPECT_LT(message.size(), 600U);
}

TEST(Diagnostics, NameAWrongEncoding) {
  using namespace std::string_literals;
  for (const std::string& text : {"\xFF\xFE;\0 \0x\0\n\0d\0"s, "d\0e\0f\0"s, "BC\xC0\xDE\x35\x14"s})
    EXPECT_NE(refusal(text).find("IR text must be UTF-8, not UTF-16 or bitcode"), std::string::npos);
}

TEST(Diagnostics, Syntax) {
  expectRefusal("^int main() {}\n", "expected a definition or declaration, not 'int'");
  expectRefusal("@g = global [2 ^i8] zeroinitializer\n", "expected a type, not 'i8'");
  expectRefusal("define void @f() {\n  store i8 0 ^ptr null\n}\n", "expected ',', not 'ptr'");
  expectRefusal("define void @f() {\n  store i8 0, ptr null, ^algn 1\n}\n", "unexpected 'algn'");
  expectRefusal("define void @f() {\n  %x = add i8 1, ^\\\n}\n", "unexpected '\\'");
  expectRefusal("@g = global [1 x i8] c^\"a\n@h = global [1 x i8] c\"b\"\n",
                "this string has no closing quote on its line");
  expectRefusal("!0 = !{i8 1^\n!1 = !{}\n", "this definition ends early");
  expectRefusal("@g = global i8 0\n^target triple = \"msp430\"\n",
                "the target must come before every definition");
}

TEST(Diagnostics, Targets) {
  expectRefusal(
      "target triple = ^\"avr\"\n",
      "the target 'avr' is not supported; use msp430, thumbv6m, thumbv7m, thumbv7em, riscv32 or x86_64");
  expectRefusal("target datalayout = ^\"E\"\n", "big-endian targets are not supported");
  expectRefusal("target datalayout = ^\"e\"\ntarget triple = \"msp430\"\n",
                "the data layout has 64-bit pointers, but msp430 has 16-bit pointers");
  expectRefusal("@g = global ptr ^addrspace(270) null\n",
                "address space 270 is not supported: its pointers are not 64 bits wide");
  expectRefusal("declare void @f(^<vscale x 2 x i8>)\n", "scalable vectors are not supported");
}

TEST(Diagnostics, Names) {
  const auto undefined = [](std::string_view name) {
    return fmt::format("{} is not defined; it is misspelled, or the file ends early", name);
  };
  expectRefusal("@g = global ptr ^@h\n", undefined("@h"));
  expectRefusal("@g = external global ^%t\n", undefined("%t"));
  expectRefusal("!0 = !{^!1}\n", undefined("!1"));
  expectRefusal("@g = global i8 0\ndeclare void ^@g()\n", "@g is defined twice");
  expectRefusal("%t = type {}\n^%t = type {}\n", "%t is defined twice");
  expectRefusal("!0 = !{}\n^!0 = !{}\n", "!0 is defined twice");
  expectRefusal("%t = type { [1 x ^%t] }\n", "%t contains itself");
  expectRefusal("define i8 @f() { ret i8 ^%x }", "%x is not defined in this function");
  expectRefusal("define void @f() { br label ^%x }", "%x is not defined in this function");
  expectRefusal("define void @f(i8 %x) { br label ^%x }", "%x is used both as a block and as a value");
  expectRefusal("define void @f(i8 %x, i8 ^%x) { ret void }", "%x is defined twice");
  expectRefusal("define void @f() { ^%0 = alloca i8 ret void }",
                "%0 is out of order: the next number is %1, as unnamed blocks and results take one too");
}

TEST(Diagnostics, Literals) {
  expectRefusal("@g = global float ^0.1\n", "0.1 is not exactly a value of type float");
  expectRefusal("@g = global double ^0xH3C00\n", "0xH3C00 is not exactly a value of type double");
  expectRefusal("@g = global ptr ^0\n", "0 is not a value of type ptr");
  expectRefusal("@g = global i8 ^null\n", "null is not a value of type i8");
  expectRefusal("@g = global i8 ^true\n", "true is not a value of type i8");
  expectRefusal("@g = global { i8 } ^[i8 1]\n", "[i8 1] is not a value of type { i8 }");
  expectRefusal("@g = global i8 0, align ^3\n", "an alignment must be a power of two");
}

TEST(Diagnostics, ATruncatedFileSaysSo) {
  const std::string text = compiledSensor("O2");
  // Until a symbol with debug information is complete, what remains may be a valid module.
  for (size_t length = text.find("!dbg") + 1; length < text.find_last_not_of('\n'); length += 7) {
    const std::string message = refusal(text.substr(0, length));
    ASSERT_NE(message.substr(0, message.find('\n')).find("ends early"), std::string::npos)
        << length << ": " << message;
  }
  expectRefusal("define void @f() {\n  ret void^\n\n", "the file ends early");
}

TEST(Limits, AreEnforced) {
  expectRefusal("@g = external global ^i65537\n", "an integer type must have between 1 and 65536 bits");
  expectRefusal("@g = external global ^<4097 x i8>\n", "a vector must have between 1 and 4096 elements");
  for (const char* count : {"1099511627777 x i8", "2305843009213693952 x i64"})
    expectRefusal(fmt::format("@g = external global ^[{}]\n", count),
                  "this type is larger than the limit of 1099511627776 bytes");
  for (const char* type : {"[65537 x i8]", "[99999999999999 x {}]"})
    expectRefusal(fmt::format("define void @f() {{ ^load {}, ptr null ret void }}", type),
                  "a value of this type is larger than the limit of 65536 words or members");
  expectRefusal(fmt::format("@g = global i8 ^{}\n", repeated("9", 1000000)),
                "this number is longer than the limit of 21845 digits");
  expectRefusal(fmt::format("%t = type {}^{}\n", repeated("{", 256), repeated("{", 1000000)),
                "brackets are nested deeper than the limit of 256 levels");
  expectRefusal(fmt::format("!0 = {}^{}\n", repeated("!{", 256), repeated("!{", 1000000)),
                "brackets are nested deeper than the limit of 256 levels");
  expectRefusal("@g = global <1 x i8> splat (i8 ^extractelement (<1 x i8> splat (i8 1), i8 0))\n",
                "a splat inside a splat is not supported");
  EXPECT_EQ(refusal(std::string(ir::limits::fileBytes + 1, ' ')),
            "test.ll: the file is larger than the limit of 256 MiB");
}

TEST(Limits, ASplatMayMentionTheWord) {
  EXPECT_EQ(refusal("@splatter = global <2 x i64> splat (i64 ptrtoint (ptr @splatter to i64))\n"),
            "accepted");
}

TEST(Limits, AreInclusive) {
  EXPECT_EQ(refusal(fmt::format("@a = global i65536 -1\n@b = external global [1099511627776 x i8]\n"
                                "@c = external global {}<4096 x i8>{}\n",
                                repeated("{", 255), repeated("}", 255))),
            "accepted");
}

TEST(Limits, BoundChainsOfDefinitions) {
  std::string structs;
  std::string doublings = "%t0 = type i8\n";
  for (int i = 0; i < 20000; ++i) {
    structs += fmt::format("%t{} = type {{ %t{} }}\n", i, i + 1);
    doublings += fmt::format("%t{1} = type [1 x {{ %t{0}, %t{0} }}]\n", i, i + 1);
  }
  EXPECT_NE(refusal(structs).find("nested deeper than the limit of 256"), std::string::npos);
  EXPECT_NE(refusal(doublings).find("longer than the limit of 4096"), std::string::npos);
  const std::string_view tooDeep =
      "this debug information contains itself, or is nested deeper than the limit of 1024 levels";
  expectRefusal(
      fmt::format(
          "@g = global i8 0, !dbg !DIGlobalVariableExpression(var: !DIGlobalVariable(type: ^!0))\n"
          "!0 = !DICompositeType(tag: DW_TAG_array_type, baseType: !DIBasicType(), elements: !{{{}null}})\n",
          repeated("null, ", 1024)),
      tooDeep);
  expectRefusal("define void @f() { ret void, !dbg !0 }\n!0 = !DILocation(line: 1, inlinedAt: ^!0)\n",
                tooDeep);
}

TEST(Robustness, DamagedTextIsReadOrRefusedWithAPlace) {
  std::mt19937 random(11);
  for (const std::string& original : {input("everything.ll"), input("clang8.ll"), input("retired.ll")}) {
    const auto wordAt = [&](size_t offset) {
      const size_t start = original.rfind(' ', offset) + 1;
      return std::pair(start, original.find_first_of(" ,\n", start) - start);
    };
    for (int round = 0; round < 400; ++round) {
      const auto [to, replaced] = wordAt(random() % original.size());
      const auto [from, copied] = wordAt(random() % original.size());
      const std::string text = std::string(original).replace(to, replaced, original, from, copied);
      if (const std::string message = refusal(text); message == "accepted")
        EXPECT_FALSE(print(*parse(text)).empty());
      else
        EXPECT_TRUE(message.starts_with("test.ll:") && message.ends_with('^')) << message;
    }
  }
}

} // namespace
} // namespace brownout::test
