// A clang plugin that hides pinned functions from the optimiser. While it runs they are weak: the linker
// might replace such a function, so no pass inlines it, changes its arguments or infers anything from its
// body. A file that only declares them, and promises nothing about them, is left exactly as it is.
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/CommandLine.h>

#include <map>
#include <memory>

namespace {

using llvm::Attribute;
using llvm::GlobalValue;
using Linkages = std::map<std::string, GlobalValue::LinkageTypes>;

llvm::cl::list<std::string> pinnedNames("brownout-pin",
                                        llvm::cl::desc("A function whose calls must all stay"));

/// What `const`, `pure`, `leaf`, `always_inline` and `flatten` turn into.
llvm::AttributeMask promises() {
  llvm::AttributeMask mask;
  for (const auto kind : {Attribute::Memory, Attribute::WillReturn, Attribute::NoCallback,
                          Attribute::Speculatable, Attribute::AlwaysInline})
    mask.addAttribute(kind);
  return mask;
}

void dropPromises(llvm::Function& function) {
  const llvm::AttributeMask mask = promises();
  function.removeFnAttrs(mask);
  for (llvm::User* user : function.users())
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(user); call && call->getCalledOperand() == &function)
      call->removeFnAttrs(mask);
}

/// LLVM knows more library functions than clang's -fno-builtin-NAME does, such as `puts` and `atoi`.
void forgetLibraryFunction(llvm::Module& module, const std::string& name) {
  llvm::LibFunc known{};
  if (llvm::TargetLibraryInfoImpl(module.getTargetTriple()).getLibFunc(name, known))
    for (llvm::Function& function : module)
      if (!function.isIntrinsic())
        function.addFnAttr("no-builtin-" + name);
}

struct Pin : llvm::PassInfoMixin<Pin> {
  std::shared_ptr<Linkages> original;

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    for (const std::string& name : pinnedNames) {
      forgetLibraryFunction(module, name);
      llvm::Function* function = module.getFunction(name);
      if (!function)
        continue;
      dropPromises(*function);
      if (function->isDeclaration())
        continue;
      // A C99 inline body is there only to be inlined. As its calls stay, the body has to stay too.
      original->emplace(name, function->hasAvailableExternallyLinkage() ? GlobalValue::WeakODRLinkage
                                                                        : function->getLinkage());
      function->setLinkage(GlobalValue::WeakAnyLinkage);
    }
    return llvm::PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

struct Unpin : llvm::PassInfoMixin<Unpin> {
  std::shared_ptr<Linkages> original;

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    for (const auto& [name, linkage] : *original)
      if (llvm::Function* function = module.getFunction(name))
        function->setLinkage(linkage);
    return llvm::PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

void registerPasses(llvm::PassBuilder& builder) {
  const auto original = std::make_shared<Linkages>();
  builder.registerPipelineStartEPCallback(
      [original](llvm::ModulePassManager& passes, auto...) { passes.addPass(Pin{{}, original}); });
  builder.registerOptimizerLastEPCallback(
      [original](llvm::ModulePassManager& passes, auto...) { passes.addPass(Unpin{{}, original}); });
}

} // namespace

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "brownout-pin", LLVM_VERSION_STRING, registerPasses};
}
