#include "ir/printer.h"
#include "tests/parser/support.h"

#include <gtest/gtest.h>

#include <set>

namespace brownout::test {
namespace {

void expectIntact(const std::string& text) {
  const std::string printed = print(*parse(text));
  EXPECT_EQ(throughLlvm(printed), throughLlvm(text));
  EXPECT_EQ(print(*parse(printed)), printed);
}

TEST(Printer, GivesEveryConstructBackIntact) {
  expectIntact(input("everything.ll"));
}

TEST(Printer, TheSampleHasEveryOpcode) {
  const auto module = parse(input("everything.ll"));
  std::set<ir::Opcode> seen;
  for (const ir::Function& function : module->functions)
    for (const ir::Block& block : function.blocks)
      for (const ir::Instruction& instruction : block.instructions)
        seen.insert(instruction.opcode);
#define OPCODE(id, spelling, family) EXPECT_TRUE(seen.contains(ir::Opcode::id)) << (spelling);
#include "ir/opcodes.def"
}

TEST(Printer, GivesClangsDebugInformationBackIntact) {
  expectIntact(compiledSensor("O0"));
  expectIntact(compiledSensor("O2"));
}

TEST(Printer, BringsOldIrUpToDate) {
  const std::string printed = print(*parse(input("clang8.ll")));
  EXPECT_EQ(printed.find("i8*"), std::string::npos);
  const std::string llvm = throughLlvm(printed);
  for (const char* expected :
       {"ptr noalias sret(%struct.node) %0, ptr byval(%struct.node) align 4 captures(none) %1",
        "@llvm.lifetime.start.p0(ptr nonnull %4)", "#dbg_declare(ptr %4, ",
        "call i32 @implicit(i32 %2), !dbg", "@llvm.objectsize.i32.p0(ptr %5, i1 false, i1 true, i1 false)",
        "(ptr elementtype(i32) %4, i32 %6)", "@llvm.masked.load.v2i32.p0(ptr align 4 %9, <2 x i1>",
        "@llvm.vector.reduce.add.v2i32(", "!DILocation(line: 4, column: 7", "!{ptr @\"0\"}"})
    EXPECT_NE(llvm.find(expected), std::string::npos) << expected << " is not in\n" << llvm;
}

TEST(Printer, RetiredExpressionsRunTheSame) {
  EXPECT_EQ(runInLlvm(print(*parse(input("retired.ll")))), 54321U);
}

TEST(Printer, RenumbersAModuleButNotAMessage) {
  const auto module =
      parse("define i8 @f(i8 %5) {\n  %9 = sdiv exact i8 %5, -1, !note !{}\n  ret i8 %9\n}\n");
  const ir::Function& f = function(*module, "f");
  EXPECT_EQ(print(*module, f, f.blocks[0].instructions[0]), "%9 = sdiv exact i8 %5, -1");
  EXPECT_NE(print(*module).find("  %2 = sdiv exact i8 %0, -1, !note !{}\n"), std::string::npos);
}

} // namespace
} // namespace brownout::test
