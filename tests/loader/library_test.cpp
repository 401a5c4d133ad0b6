// What comes from the guest C library.
#include "fixture.h"

#include <algorithm>

namespace brownout::frontend {
namespace {

class Library : public LoaderTest {
protected:
  [[nodiscard]] Names functionsThat(bool (*match)(const ir::Function&)) const {
    Names names;
    for (const ir::Function& function : loaded.module->functions)
      if (match(function))
        names.push_back(function.name);
    std::ranges::sort(names);
    return names;
  }
  [[nodiscard]] Names linked() const {
    return functionsThat(
        [](const ir::Function& function) { return function.inLibrary && function.isDefined(); });
  }
  /// Includes intrinsics that the machine does not know.
  [[nodiscard]] Names undefined() const {
    return functionsThat([](const ir::Function& function) {
      return !function.isDefined() && function.intrinsic == ir::Intrinsic::None;
    });
  }
  [[nodiscard]] bool calls(std::string_view caller, const std::string& callee) const {
    return std::ranges::count(effectsOf(caller), callee) != 0;
  }
};

TEST_F(Library, LinksOnlyWhatIsNeeded) {
  loadC("#include <stdio.h>\nint main(void) { return puts(\"\"); }");
  EXPECT_EQ(linked(), Names{});
  loadC("#include <string.h>\nint main(int n, char** words) { return strcmp(words[0], words[1]); }");
  EXPECT_EQ(linked(), Names{"strcmp"});
  EXPECT_TRUE(loaded.module->variables.empty());
}

TEST_F(Library, FollowsCallsAndData) {
  loadC("#include <string.h>\n#include <stdio.h>\nint main(void) { return fputs(strdup(\"a\"), stderr); }");
  EXPECT_TRUE(function("malloc").inLibrary && variable("stderr").inLibrary);
  EXPECT_EQ(variable("__brownout_heap_top").section, ".brownout.heap");
  EXPECT_EQ(variable("__brownout_heap_start").initializer, nullptr);
  EXPECT_EQ(undefined(), Names{"fputs"});
}

TEST_F(Library, AtexitBringsItsRunner) {
  loadC("#include <stdlib.h>\nvoid last(void) {}\nint main(void) { return atexit(last); }");
  EXPECT_EQ(linked(), (Names{"__brownout_run_atexit", "atexit"}));
}

TEST_F(Library, UsesTheProgramsOwnAllocator) {
  loadC("#include <stdlib.h>\nvoid* malloc(size_t size) { return 0; }\nint main(void) { return !calloc(1, "
        "1); }");
  EXPECT_FALSE(function("malloc").inLibrary);
  EXPECT_TRUE(calls("calloc", "malloc"));
  EXPECT_EQ(loaded.module->find("__brownout_heap_top"), nullptr);
}

TEST_F(Library, NeverUsesAStaticOrAVariableOfTheSameName) {
  for (const std::string own : {"static int malloc(void) { return 1; }", "int (*malloc)(void);"}) {
    options.clangFlags = {"-fno-builtin"};
    loadC(own + "void* calloc(unsigned, unsigned); int main(void) { return malloc() + !calloc(1, 1); }");
    EXPECT_FALSE(loaded.module->find("malloc")->inLibrary);
    EXPECT_FALSE(calls("calloc", "malloc"));
    EXPECT_TRUE(variable("__brownout_heap_top").inLibrary);
  }
}

TEST_F(Library, LeavesAPinnedFunctionThatItCallsUndefined) {
  options.pinnedFunctions = {"malloc"};
  loadC("#include <stdlib.h>\nint main(void) { return !calloc(1, 1); }");
  EXPECT_EQ(undefined(), Names{"malloc"});
}

TEST_F(Library, ServesOldIrMadeWithHostHeaders) {
  const std::string layout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128";
  write("old.ll", "target datalayout = \"" + layout + R"("
    target triple = "x86_64-pc-linux-gnu"
    declare i16** @__ctype_b_loc()
    declare i32* @__errno_location()
    declare i32 @strlen(...))");
  EXPECT_EQ(loadFiles({"old.ll"}).dataLayout, layout);
  EXPECT_EQ(linked(), (Names{"__ctype_b_loc", "__errno_location", "strlen"}));
}

TEST_F(Library, LeavesOnlyTheMachinesFunctionsUndefinedOnEveryTarget) {
  const Names machine{"_Exit",     "__brownout_bad_free", "hypot",      "hypotf", "hypotl",
                      "remainder", "remainderf",          "remainderl", "sprintf"};
  for (const std::string& target : everyTarget) {
    Files files;
    options.target = target;
    for (const char* part : {"atomic", "ctype", "malloc", "math", "numbers", "stdlib", "string"})
      files.push_back(write(fmt::format("{}.c", part),
                            fmt::format("#define main {0}Main\n#include \"{1}/tests/programs/libc_{0}.c\"",
                                        part, BROWNOUT_SOURCE_DIR)));
    loadFiles(files);
    EXPECT_EQ(undefined(), machine) << target;
    EXPECT_EQ(loaded.warnings, "") << target;
  }
}

} // namespace
} // namespace brownout::frontend
