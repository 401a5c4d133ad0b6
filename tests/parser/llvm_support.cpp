#include "support/error.h"
#include "tests/parser/support.h"

#include <llvm/AsmParser/LLParser.h>
#include <llvm/ExecutionEngine/GenericValue.h>
#include <llvm/ExecutionEngine/Interpreter.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

namespace brownout::test {
namespace {

std::unique_ptr<llvm::Module> verified(const std::string& text, llvm::LLVMContext& context) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), {});
  auto module = std::make_unique<llvm::Module>("test", context);
  llvm::SMDiagnostic diagnostic;
  std::string complaint;
  llvm::raw_string_ostream stream(complaint);
  // Upgrading debug information would quietly drop any that is broken.
  if (llvm::LLParser(text, sources, diagnostic, module.get(), nullptr, context).Run(false))
    diagnostic.print("", stream);
  else
    llvm::verifyModule(*module, &stream);
  if (!complaint.empty())
    throw Error("{}", complaint);
  return module;
}

} // namespace

std::string throughLlvm(const std::string& text) {
  llvm::LLVMContext context;
  std::string printed;
  llvm::raw_string_ostream(printed) << *verified(text, context);
  return printed;
}

uint64_t runInLlvm(const std::string& text) {
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::ExecutionEngine> engine(
      llvm::EngineBuilder(verified(text, context)).setEngineKind(llvm::EngineKind::Interpreter).create());
  engine->runStaticConstructorsDestructors(false);
  return engine->runFunction(engine->FindFunctionNamed("main"), {}).IntVal.getZExtValue();
}

} // namespace brownout::test
