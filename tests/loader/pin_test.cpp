// Calls to pinned functions survive the optimiser.
#include "fixture.h"
#include "ir/printer.h"

namespace brownout::frontend {
namespace {

class Pinning : public LoaderTest, public testing::WithParamInterface<const char*> {
protected:
  Pinning() { options = {.optimization = GetParam(), .pinnedFunctions = {"checkpoint", "sense"}}; }
};

TEST_P(Pinning, ACheckpointStaysAndIsABarrierHoweverItIsDeclared) {
  for (const std::string declaration :
       {"void checkpoint(void);", "void checkpoint(void) {}", "static void checkpoint(void) {}",
        "inline void checkpoint(void) {}",
        "static inline __attribute__((always_inline)) void checkpoint(void) {}",
        "__attribute__((const)) int checkpoint(void);",
        "__attribute__((pure)) int checkpoint(void) { return 0; }",
        "__attribute__((leaf)) void checkpoint(void);"}) {
    loadC(declaration + R"(
      static int count;
      __attribute__((flatten)) int main(void) { count = 5; checkpoint(); count *= 3; checkpoint(); return count; })");
    EXPECT_EQ(effectsOf("main"),
              (Names{"store count", "checkpoint", "load count", "store count", "checkpoint", "load count"}))
        << declaration;
  }
}

TEST_P(Pinning, ArgumentsAndResultsStay) {
  loadC("static int sense(int unused) { return 7; }\nint main(void) { sense(3); return sense(3); }");
  EXPECT_EQ(effectsOf("main"), (Names{"sense", "sense"}));
  EXPECT_EQ(function("sense").parameters.size(), 1U);
  EXPECT_EQ(function("sense").linkage, "internal");
  EXPECT_TRUE(function("main").blocks.back().instructions.back().operands.at(0).isLocal());
}

TEST_P(Pinning, LibraryFunctionsAreNeitherFoldedNorLinked) {
  options.pinnedFunctions = {"abs", "atoi"};
  loadC("#include <stdlib.h>\nint main(void) { int a = abs(-1); return a + atoi(\"2\"); }");
  EXPECT_EQ(effectsOf("main"), (Names{"abs", "atoi"}));
  EXPECT_FALSE(function("abs").isDefined() || function("atoi").isDefined());
}

TEST_P(Pinning, StaticCopiesAreAllThatFunction) {
  const std::string copy = "static void checkpoint(void) {}\n";
  loadFiles({write("a.c", copy + "void a(void) { checkpoint(); }"),
             write("b.c", copy + "void b(void) { checkpoint(); }"),
             write("c.c", "void checkpoint(void) {} void c(void) { checkpoint(); }")});
  for (const char* caller : {"a", "b", "c"})
    EXPECT_EQ(effectsOf(caller), Names{"checkpoint"}) << caller;
}

TEST_P(Pinning, APlainDeclarationGivesWhatPlainClangGives) {
  const std::string source = R"(void checkpoint(void);
    static int square(int x) { return x * x; }
    int total;
    int main(void) { for (int i = 0; i < 100; ++i) { total += square(i); checkpoint(); } return total; })";
  const std::string pinned = ir::print(loadC(source));
  plainClang("main.ll", source,
             {"--target=thumbv7m-none-eabi", "-gdwarf-4", "-fcommon", "-O" + options.optimization});
  EXPECT_EQ(pinned, ir::print(loadFiles({"main.ll"})));
}

INSTANTIATE_TEST_SUITE_P(Levels, Pinning, testing::Values("0", "1", "2", "3", "s"));

} // namespace
} // namespace brownout::frontend
