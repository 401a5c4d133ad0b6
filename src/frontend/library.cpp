#include "frontend/library.h"

#include "frontend/llvm_text.h"
#include "frontend/reader.h"
#include "frontend/triples.h"
#include "support/error.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/MemoryBuffer.h>

namespace brownout::frontend {
namespace {

std::vector<const ir::Symbol*> undefinedSymbols(const ir::Module& module,
                                                const std::vector<std::string>& pinned) {
  std::vector<const ir::Symbol*> symbols;
  for (const ir::Function& function : module.functions)
    if (!function.isDefined() && !function.name.starts_with("llvm.") &&
        !llvm::is_contained(pinned, function.name))
      symbols.push_back(&function);
  for (const ir::Variable& variable : module.variables)
    if (!variable.initializer)
      symbols.push_back(&variable);
  return symbols;
}

bool isSameKind(const ir::Symbol& symbol, const llvm::GlobalValue& value) {
  return symbol.kind == ir::SymbolKind::Alias ||
         (symbol.kind == ir::SymbolKind::Function) == llvm::isa<llvm::Function>(value);
}

[[noreturn]] void refuseLibrary(const std::string& path, const std::string& reason) {
  throw Error("cannot read the guest library {}: {}", path, reason);
}

/// Cuts the library down to what a program needs. Bodies that it does not need are never read.
class Extractor {
public:
  Extractor(llvm::Module& library, const ir::Module& program, const std::vector<std::string>& pinned)
      : library_(library), program_(program), pinned_(pinned) {}

  /// False if the library has nothing for these symbols.
  bool extract(const std::vector<const ir::Symbol*>& undefined) {
    for (const ir::Symbol* symbol : undefined)
      if (llvm::GlobalValue* value = library_.getNamedValue(symbol->name);
          value && !value->isDeclaration() && !value->hasLocalLinkage() && isSameKind(*symbol, *value))
        need(value);
    if (pending_.empty())
      return false;
    if (needed_.contains(library_.getFunction("atexit")))
      need(library_.getFunction("__brownout_run_atexit"));
    while (!pending_.empty())
      follow(*pending_.pop_back_val());
    dropTheRest();
    return true;
  }

private:
  void need(llvm::Value* value) {
    if (auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(value);
        constant && needed_.insert(constant).second)
      pending_.push_back(constant);
  }

  void follow(llvm::Constant& constant) {
    if (auto* object = llvm::dyn_cast<llvm::GlobalObject>(&constant)) {
      resolve(*object);
      if (llvm::Error failure = object->materialize())
        refuseLibrary(library_.getModuleIdentifier(), llvm::toString(std::move(failure)));
    }
    for (llvm::Value* operand : constant.operands())
      need(operand);
    if (auto* function = llvm::dyn_cast<llvm::Function>(&constant))
      for (llvm::Instruction& instruction : llvm::instructions(*function))
        for (llvm::Value* operand : instruction.operands())
          need(operand);
  }

  /// As with any linker, the program's external definition serves the library too. If the program uses the
  /// name for a static, or for another kind of thing, the library gets a copy of its own.
  void resolve(llvm::GlobalObject& object) const {
    if (object.isDeclaration() || object.hasLocalLinkage())
      return;
    const ir::Symbol* symbol = program_.find(object.getName());
    if (llvm::isa<llvm::Function>(object) && llvm::is_contained(pinned_, object.getName()))
      dropDefinition(object);
    else if (symbol &&
             (symbol->linkage == "internal" || symbol->linkage == "private" || !isSameKind(*symbol, object)))
      object.setLinkage(llvm::GlobalValue::InternalLinkage);
    else if (symbol && isDefined(*symbol))
      dropDefinition(object);
  }

  static bool isDefined(const ir::Symbol& symbol) {
    switch (symbol.kind) {
    case ir::SymbolKind::Function: return static_cast<const ir::Function&>(symbol).isDefined();
    case ir::SymbolKind::Variable: return static_cast<const ir::Variable&>(symbol).initializer != nullptr;
    case ir::SymbolKind::Alias: break;
    }
    return true;
  }

  static void dropDefinition(llvm::GlobalObject& object) {
    if (auto* function = llvm::dyn_cast<llvm::Function>(&object))
      function->deleteBody();
    else
      llvm::cast<llvm::GlobalVariable>(object).setInitializer(nullptr);
  }

  void dropTheRest() {
    std::vector<llvm::GlobalObject*> unneeded;
    for (llvm::GlobalObject& object : library_.global_objects())
      if (!needed_.contains(&object)) {
        dropDefinition(object);
        unneeded.push_back(&object);
      }
    for (llvm::GlobalObject* object : unneeded)
      object->eraseFromParent();
    while (!library_.named_metadata_empty())
      library_.eraseNamedMetadata(&*library_.named_metadata_begin());
  }

  llvm::Module& library_;
  const ir::Module& program_;
  const std::vector<std::string>& pinned_;
  llvm::SmallPtrSet<const llvm::Constant*, 32> needed_;
  llvm::SmallVector<llvm::Constant*> pending_;
};

/// Older clangs take msp430's complex results through a hidden first argument, where the library returns
/// them.
void adaptHiddenResult(llvm::Module& library, const ir::Symbol& symbol) {
  llvm::Function* direct = library.getFunction(symbol.name);
  if (symbol.kind != ir::SymbolKind::Function || !direct || direct->isDeclaration() ||
      !direct->getReturnType()->isStructTy())
    return;
  const ir::Type& expected = *static_cast<const ir::Function&>(symbol).type;
  if (expected.result().kind != ir::TypeKind::Void || expected.parameters().size() != direct->arg_size() + 1)
    return;

  llvm::IRBuilder<> builder(library.getContext());
  std::vector<llvm::Type*> parameters{builder.getPtrTy()};
  llvm::append_range(parameters, direct->getFunctionType()->params());
  direct->setName(symbol.name + ".direct");
  direct->setLinkage(llvm::GlobalValue::InternalLinkage);
  auto* adapter = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), parameters, false),
                                         llvm::GlobalValue::ExternalLinkage, symbol.name, library);
  builder.SetInsertPoint(llvm::BasicBlock::Create(library.getContext(), "", adapter));
  const auto arguments =
      llvm::to_vector_of<llvm::Value*>(llvm::make_pointer_range(llvm::drop_begin(adapter->args())));
  builder.CreateStore(builder.CreateCall(direct, arguments), adapter->getArg(0));
  builder.CreateRetVoid();
}

} // namespace

void linkLibrary(ir::Module& module, const Options& options) {
  const std::vector<const ir::Symbol*> undefined = undefinedSymbols(module, options.pinnedFunctions);
  if (undefined.empty())
    return;
  const std::string path = options.guestFolder / "lib" / fmt::format("{}.bc", abiOf(module.triple));
  auto bitcode = llvm::MemoryBuffer::getFile(path);
  if (!bitcode)
    refuseLibrary(path, bitcode.getError().message());
  llvm::LLVMContext context;
  auto library =
      llvm::getOwningLazyBitcodeModule(std::move(*bitcode), context, /*ShouldLazyLoadMetadata=*/true);
  if (!library)
    refuseLibrary(path, llvm::toString(library.takeError()));
  if (!Extractor(**library, module, options.pinnedFunctions).extract(undefined))
    return;
  for (const ir::Symbol* symbol : undefined)
    adaptHiddenResult(**library, *symbol);
  readLibrary(module, textOf(**library));
}

} // namespace brownout::frontend
