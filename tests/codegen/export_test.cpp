#include "codegen/export.h"

#include "tests/support/errors.h"

#include <gtest/gtest.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace brownout::codegen {
namespace {

class Export : public ::testing::Test {
protected:
  Export() {
    const ir::Type* word = module.types.integer(32);
    answer.kind = ir::SymbolKind::Variable;
    answer.name = "answer";
    answer.type = word;
    answer.initializer = &module.constants.emplace_back(ir::Constant{ir::ConstantKind::Scalar, word, {42}});
  }

  void expectQuietRefusal(const char* reason) {
    for (const auto exporter : {exportText, exportBitcode}) {
      ::testing::internal::CaptureStderr();
      test::expectError([&] { exporter(module); }, reason);
      EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
    }
  }

  ir::Module module{"x86_64-unknown-linux-gnu", ""};
  ir::Variable& answer = module.variables.emplace_back();
};

TEST_F(Export, TextHoldsTheModule) {
  EXPECT_NE(exportText(module).find("global i32 42"), std::string::npos);
}

TEST_F(Export, LlvmReadsTheBitcode) {
  const std::string bitcode = exportBitcode(module);
  llvm::LLVMContext context;
  auto read = llvm::parseBitcodeFile(llvm::MemoryBufferRef(bitcode, "exported"), context);
  ASSERT_TRUE(static_cast<bool>(read));
  EXPECT_EQ((*read)->getTargetTriple().str(), module.triple);
  EXPECT_EQ((*read)->getNamedGlobal("answer")->getInitializer()->getUniqueInteger(), 42U);
}

TEST_F(Export, RefusesWhatLlvmCannotParse) {
  answer.alignment = 3;
  expectQuietRefusal("power of two");
}

TEST_F(Export, RefusesWhatLlvmCannotVerify) {
  answer.linkage = "common";
  expectQuietRefusal("zero initializer");
}

} // namespace
} // namespace brownout::codegen
