// IR files, and several files together.
#include "fixture.h"

namespace brownout::frontend {
namespace {

using test::readFile;
using Linking = LoaderTest;

TEST_F(Linking, JoinsEveryKindForTheTargetOfTheIr) {
  const Names flags{"--target=msp430", "-g"};
  const ir::Module& module =
      loadFiles({write("main.c", "int a(void), b(void); int main(void) { return a() + b(); }"),
                 plainClang("a.ll", "\nint a(void) { return 1; }", flags),
                 plainClang("b.bc", "\n\nint b(void) { return 2; }", flags)});
  EXPECT_EQ(module.architecture, ir::Architecture::Msp430);
  EXPECT_EQ(endOf("main"), "main.c:1");
  EXPECT_EQ(endOf("a"), "a.c:2");
  EXPECT_EQ(endOf("b"), "b.c:3");
  EXPECT_EQ(loaded.warnings, "");
  loadFiles({"b.bc"});
  EXPECT_EQ(endOf("b"), "b.c:3");
}

TEST_F(Linking, MergesTentativeDefinitionsAndKeepsStaticsApart) {
  loadFiles({write("a.c", "int shared; static int own; int a(void) { return shared + own; }"),
             write("b.c", "int shared; static int own; int b(void) { return shared + own; }")});
  EXPECT_EQ(effectsOf("a").at(0), effectsOf("b").at(0));
  EXPECT_NE(effectsOf("a").at(1), effectsOf("b").at(1));
}

TEST_F(Linking, ReportsInTheOrderOfTheFilesWhicheverIsCompiledFirst) {
  const std::string padding(10000, ' ');
  loadFiles({write("a.c", "#warning small\nint a;"), write("b.c", "#warning large\nint b;" + padding)});
  EXPECT_TRUE(mentions(loaded.warnings, {"small", "large"}));
  EXPECT_LT(loaded.warnings.find("small"), loaded.warnings.find("large"));
  EXPECT_LT(variable("a").index, variable("b").index);
  EXPECT_TRUE(
      mentions(refusal({"a.c", write("c.c", "#error small"), write("d.c", "#error large\n" + padding)}),
               {"c.c: clang failed"}));
}

TEST_F(Linking, ASingleTextIsLocatedByItsOwnLines) {
  EXPECT_EQ(loadFiles({write("a.ll", "define i32 @main() {\n\n  ret i32 0\n}")}).architecture,
            ir::Architecture::X86_64);
  EXPECT_EQ(endOf("main"), "a.ll:3");
}

TEST_F(Linking, TakesTextThatOnlyTheGrammarReads) {
  write("old.ll",
        "%S = type { i32, i32 }\ndefine i32 @first(%S* byval align 4) {\n"
        "  %2 = getelementptr %S, %S* %0, i32 0, i32 0\n  %3 = load i32, i32* %2\n  ret i32 %3\n}\n");
  loadFiles({"old.ll", write("main.c", "int main(void) { return 0; }")});
  EXPECT_NE(function("first").parameters.at(0).byValue, nullptr);
}

TEST_F(Linking, NamesBothFilesOfAConflict) {
  EXPECT_TRUE(mentions(
      refusal({write("a.c", "int twice = 1;"), write("b.c", "int other;"), write("c.c", "int twice = 2;")}),
      {"'twice'", "a.c and c.c"}));
  plainClang("small.ll", "int small;", {"--target=msp430"});
  plainClang("large.bc", "int large;", {"--target=riscv32"});
  EXPECT_TRUE(
      mentions(refusal({"small.ll", "large.bc"}), {"small.ll is for msp430", "large.bc is for riscv32"}));
  plainClang("soft.bc", "int soft;", {"--target=thumbv7em-none-eabi"});
  plainClang("hard.bc", "int hard;", {"--target=thumbv7em-none-eabihf"});
  EXPECT_TRUE(mentions(refusal({"soft.bc", "hard.bc"}), {"soft.bc", "hard.bc"}));
}

TEST_F(Linking, RefusesATargetThatContradictsTheIr) {
  options.target = "msp430";
  plainClang("a.ll", "int a;", {"--target=thumbv7m-none-eabi"});
  plainClang("a.bc", "int a;", {"--target=thumbv7m-none-eabi"});
  EXPECT_TRUE(mentions(refusal({"a.ll"}), {"a.ll", "thumbv7m", "msp430"}));
  EXPECT_TRUE(mentions(refusal({write("b.c", "int b;"), "a.bc"}), {"a.bc", "thumbv7m", "msp430"}));
  EXPECT_TRUE(mentions(refusal({write("bare.ll", "@a = global i8 0")}), {"bare.ll", "x86_64", "msp430"}));
  options.target = "";
  EXPECT_TRUE(mentions(refusal({plainClang("far.bc", "int a;", {"--target=mips"})}), {"far.bc", "mips"}));
}

TEST_F(Linking, LocatesFaultsInText) {
  write("main.c", "int main(void) { return 0; }");
  write("syntax.ll", "define i8 @f() {\n  ret i8 0 7\n}\n");
  EXPECT_TRUE(mentions(refusal({"syntax.ll"}), {"syntax.ll:2:12"}));
  EXPECT_TRUE(mentions(refusal({"main.c", "syntax.ll"}), {"syntax.ll:2:12"}));
}

TEST_F(Linking, KeepsTheLimitsOfASingleFile) {
  write("deep.ll", "@a = external global " + std::string(1000000, '{') + "i8" + std::string(1000000, '}'));
  EXPECT_TRUE(mentions(refusal({write("main.c", "int main;"), "deep.ll"}), {"deep.ll:1:", "256"}));
}

constexpr std::string_view debugVersion =
    "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n";

TEST_F(Linking, SurvivesInvalidIrWithDebugInformation) {
  write("odd.ll", std::string(debugVersion) + "@a = common global i8 1\n");
  EXPECT_TRUE(mentions(refusal({write("main.c", "int main;"), "odd.ll"}), {"odd.ll", "common"}));
  const std::vector<llvm::StringRef> assemble{BROWNOUT_LLVM_AS, "-disable-verify",
                                              "-disable-auto-upgrade-debug-info", "odd.ll"};
  ASSERT_EQ(llvm::sys::ExecuteAndWait(BROWNOUT_LLVM_AS, assemble), 0);
  EXPECT_TRUE(mentions(refusal({"odd.bc"}), {"odd.bc: invalid IR", "common"}));
}

TEST_F(Linking, KeepsTheLinesOfFlawedDebugInformation) {
  std::string text = readFile(plainClang("a.ll", "\nint a(void) { return 1; }", {"-g"}));
  text.replace(text.find("!llvm.dbg.cu"), 1, ";");
  EXPECT_EQ(refusal({write("a.ll", text), write("b.c", "int b;")}), "it loaded");
  EXPECT_EQ(endOf("a"), "a.c:2");
}

TEST_F(Linking, SurvivesMetadataThatCrashesLlvm) {
  std::string text = readFile(plainClang("a.ll", "int a = 1; int f(int x) { return x; }", {"-g"}));
  const std::string_view record = "#dbg_declare(";
  const size_t start = text.find(record);
  text.replace(start, text.find('\n', start) - start,
               "#dbg_assign(i1 poison, !0, !DIExpression(), !0, !0, !DIExpression(), !0)");
  EXPECT_TRUE(mentions(refusal({write("a.ll", text), write("b.c", "int b;")}),
                       {"a.ll", "damaged debug information"}));
}

TEST_F(Linking, TurnsLlvmsDiagnosticsIntoErrors) {
  plainClang("narrow.bc", "int narrow;", {"--target=thumbv7m-none-eabi", "-fshort-wchar"});
  EXPECT_TRUE(mentions(refusal({"narrow.bc", write("wide.c", "int wide;")}), {"wide.c", "wchar_size"}));
}

TEST_F(Linking, IgnoresFlagsThatOnlyABackEndReads) {
  loadFiles({write("a.ll", "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Dwarf Version\", i32 2}\n"),
             write("b.c", "int b;")});
  EXPECT_EQ(loaded.warnings, "");
}

TEST_F(Linking, TakesSuffixesInCapitals) {
  std::filesystem::rename(plainClang("b.bc", "int b(void) { return 2; }", {}), "B.BC");
  loadFiles({write("MAIN.C", "int new(void) { return 0; }"), write("A.LL", "@a = global i8 0"), "B.BC"});
  EXPECT_EQ(endOf("new"), "MAIN.C:1");
  EXPECT_NE(variable("a").initializer, nullptr);
  EXPECT_TRUE(function("b").isDefined());
}

TEST_F(Linking, AByteOrderMarkMovesNoColumn) {
  for (const std::string mark : {"", "\xEF\xBB\xBF"}) {
    write("a.h", mark + "int a(void) { return 1; }\n");
    loadFiles(
        {write("b.c", mark + "int b(void) { return 2; }\n#include \"a.h\"\nint c(void) { return 3; }")});
    for (const char* name : {"a", "b", "c"})
      EXPECT_EQ(loaded.module->locations.at(function(name).blocks[0].instructions.back().location).column, 15)
          << name;
  }
}

TEST_F(Linking, SurvivesFlippedBitsInBitcode) {
  const std::string whole =
      readFile(plainClang("a.bc", "struct { int a; char b[2]; } s; int main(int n) { return s.a + s.b[n]; }",
                          {"-g", "-w", "-fdebug-compilation-dir=."}));
  int refusals = 0;
  for (size_t byte = 0; byte < whole.size(); byte += 23) {
    std::string damaged = whole;
    damaged[byte] ^= 4;
    const std::string message = refusal({write("damaged.bc", damaged)});
    if (message == "it loaded")
      continue;
    ++refusals;
    EXPECT_TRUE(mentions(message, {"damaged.bc"}));
    EXPECT_FALSE(mentions(message, {"Stack dump"}));
  }
  EXPECT_GT(refusals, 0);
}

TEST_F(Linking, RefusesDamagedBitcode) {
  const std::string whole = readFile(plainClang("a.bc", "int main(void) { return 0; }", {"-g"}));
  for (const size_t size : {size_t{3}, size_t{64}, whole.size() / 8 * 4})
    EXPECT_TRUE(
        mentions(refusal({write("cut.bc", whole.substr(0, size))}), {"cut.bc: cannot read the bitcode"}));
  EXPECT_TRUE(
      mentions(refusal({write("text.bc", "@a = global i8 0")}), {"text.bc: cannot read the bitcode"}));
}

} // namespace
} // namespace brownout::frontend
