#include "codegen/host_compiler.h"

#include <gtest/gtest.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <future>

namespace brownout::codegen {
namespace {

int twice(int number) {
  return 2 * number;
}

/// Defines `int entry(int x) { return callee(x + addend); }`.
llvm::Function* defineEntry(llvm::Module& module, const char* callee, int addend) {
  llvm::IRBuilder<> builder(module.getContext());
  auto* signature = llvm::FunctionType::get(builder.getInt32Ty(), {builder.getInt32Ty()}, false);
  auto* entry = llvm::Function::Create(signature, llvm::Function::ExternalLinkage, "entry", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", entry));
  llvm::Value* sum = builder.CreateAdd(entry->getArg(0), builder.getInt32(addend));
  builder.CreateRet(builder.CreateCall(module.getOrInsertFunction(callee, signature), {sum}));
  return entry;
}

int compileAndRun(const char* callee, int addend, int argument) {
  HostCompiler compiler;
  defineEntry(compiler.module(), callee, addend);
  const RuntimeSymbol symbols[] = {{callee, reinterpret_cast<void*>(&twice)}};
  compiler.compile(symbols);
  return reinterpret_cast<int (*)(int)>(compiler.address("entry"))(argument);
}

std::string failureOf(HostCompiler& compiler) {
  try {
    compiler.compile();
  } catch (const std::logic_error& error) {
    return error.what();
  }
  return {};
}

TEST(HostCompiler, CallsExtraSymbolsWhateverTheirNames) {
  EXPECT_EQ(compileAndRun("twice", 1, 20), 42);
  EXPECT_EQ(compileAndRun("abs", 1, -22), -42);
}

TEST(HostCompiler, CompilesOnSeveralThreads) {
  std::future<int> results[4];
  for (int thread = 0; thread < 4; ++thread)
    results[thread] = std::async(std::launch::async, compileAndRun, "twice", thread, 10);
  for (int thread = 0; thread < 4; ++thread)
    EXPECT_EQ(results[thread].get(), 20 + 2 * thread);
}

TEST(HostCompiler, ReachesNothingElseOfTheProcess) {
  HostCompiler compiler;
  defineEntry(compiler.module(), "toupper", 0);
  EXPECT_NE(failureOf(compiler).find("toupper"), std::string::npos);
}

TEST(HostCompiler, RefusesAnInvalidModule) {
  HostCompiler compiler;
  defineEntry(compiler.module(), "entry", 0)->back().back().eraseFromParent();
  EXPECT_NE(failureOf(compiler).find("terminator"), std::string::npos);
}

TEST(HostCompiler, HasAddressesOnlyForWhatItCompiled) {
  HostCompiler compiler;
  defineEntry(compiler.module(), "entry", 0);
  EXPECT_THROW(compiler.address("entry"), std::logic_error);
  compiler.compile();
  EXPECT_NE(compiler.address("entry"), nullptr);
  EXPECT_THROW(compiler.address("memcpy"), std::logic_error);
  EXPECT_THROW(compiler.compile(), std::logic_error);
}

} // namespace
} // namespace brownout::codegen
