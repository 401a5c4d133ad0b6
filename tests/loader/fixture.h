// Loads files that a test writes into a folder of its own, which is the working folder while it runs.
#pragma once

#include "frontend/frontend.h"
#include "support/error.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>
#include <llvm/Support/Program.h>

#include <fstream>

namespace brownout::frontend {

using Files = std::vector<std::filesystem::path>;
using Names = std::vector<std::string>;

inline const Names everyTarget{"msp430",  "thumbv6m", "thumbv7m", "thumbv7em", "thumbv7em-none-eabihf",
                               "riscv32", "x86_64"};

inline testing::AssertionResult mentions(const std::string& text, const Names& parts) {
  for (const std::string& part : parts)
    if (text.find(part) == std::string::npos)
      return testing::AssertionFailure() << "no '" << part << "' in: " << text;
  return testing::AssertionSuccess();
}

class LoaderTest : public testing::Test {
protected:
  void SetUp() override { std::filesystem::current_path(scratch_.path("")); }
  void TearDown() override { std::filesystem::current_path(previousFolder_); }

  static std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) {
    if (name.has_parent_path())
      create_directories(name.parent_path());
    std::ofstream(name, std::ios::binary) << contents;
    return name;
  }

  /// What a user would make with clang alone.
  static std::filesystem::path plainClang(const std::string& output, std::string_view source,
                                          const Names& flags) {
    const std::string input = write(std::filesystem::path(output).replace_extension(".c"), source);
    std::vector<llvm::StringRef> arguments{
        BROWNOUT_CLANG, "-emit-llvm", output.ends_with(".ll") ? "-S" : "-c", input, "-o", output};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    EXPECT_EQ(llvm::sys::ExecuteAndWait(BROWNOUT_CLANG, arguments), 0);
    return output;
  }

  const ir::Module& loadFiles(const Files& files) {
    loaded = load(files, options);
    return *loaded.module;
  }

  const ir::Module& loadC(std::string_view source) { return loadFiles({write("main.c", source)}); }

  /// The message of the Error that loading throws. Nothing may be printed on the way.
  std::string refusal(const Files& files) {
    std::string message = "it loaded";
    testing::internal::CaptureStderr();
    try {
      loadFiles(files);
    } catch (const Error& error) {
      message = error.what();
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    return message;
  }

  [[nodiscard]] const ir::Symbol& symbol(std::string_view name, ir::SymbolKind kind) const {
    const ir::Symbol* found = loaded.module->find(name);
    if (!found || found->kind != kind)
      throw Error("the module has no such symbol as '{}'", name);
    return *found;
  }

  [[nodiscard]] const ir::Function& function(std::string_view name) const {
    return static_cast<const ir::Function&>(symbol(name, ir::SymbolKind::Function));
  }

  [[nodiscard]] const ir::Variable& variable(std::string_view name) const {
    return static_cast<const ir::Variable&>(symbol(name, ir::SymbolKind::Variable));
  }

  /// The function's direct calls, other than to intrinsics, and its accesses to whole globals, in order.
  [[nodiscard]] Names effectsOf(std::string_view name) const {
    Names effects;
    for (const ir::Block& block : function(name).blocks)
      for (const ir::Instruction& instruction : block.instructions) {
        const ir::Constant* last =
            instruction.operands.empty() ? nullptr : instruction.operands.back().constant;
        if (!last || last->kind != ir::ConstantKind::Symbol || instruction.intrinsic != ir::Intrinsic::None)
          continue;
        if (instruction.opcode == ir::Opcode::Call)
          effects.push_back(last->symbol->name);
        else if (instruction.opcode == ir::Opcode::Load || instruction.opcode == ir::Opcode::Store)
          effects.push_back((instruction.opcode == ir::Opcode::Load ? "load " : "store ") +
                            last->symbol->name);
      }
    return effects;
  }

  /// Where the function's last instruction comes from, as file:line.
  [[nodiscard]] std::string endOf(std::string_view name) const {
    const ir::Location& location =
        loaded.module->locations.at(function(name).blocks.back().instructions.back().location);
    return fmt::format("{}:{}", location.file, location.line);
  }

  Options options;
  LoadedModule loaded;

private:
  std::filesystem::path previousFolder_ = std::filesystem::current_path();
  test::Scratch scratch_;
};

} // namespace brownout::frontend
