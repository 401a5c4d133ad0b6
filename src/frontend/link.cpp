#include "frontend/link.h"

#include "frontend/bitcode.h"
#include "frontend/clang.h"
#include "frontend/isolate.h"
#include "frontend/llvm_reader.h"
#include "frontend/llvm_text.h"
#include "frontend/reader.h"
#include "frontend/triples.h"
#include "support/error.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Linker/Linker.h>

#include <array>
#include <ranges>

namespace brownout::frontend {
namespace {

using Modules = std::vector<std::unique_ptr<llvm::Module>>;

/// Left alone, LLVM prints what it has to say, and exits on an error.
struct DiagnosticCollector : llvm::DiagnosticHandler {
  std::string errors;
  std::string warnings;

  bool handleDiagnostics(const llvm::DiagnosticInfo& diagnostic) override {
    const bool isError = diagnostic.getSeverity() == llvm::DS_Error;
    llvm::raw_string_ostream stream(isError ? errors : warnings);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    stream << (isError ? "" : "warning: ");
    diagnostic.print(printer);
    stream << '\n';
    return true;
  }
};

/// A file in the form in which LLVM will read it.
struct Unit {
  std::string name;
  std::string contents;              ///< Clang's bitcode for C, and otherwise text.
  std::unique_ptr<ir::Module> model; ///< Of the text.
};

/// IR comes first, because without a target it decides what C is compiled for.
std::vector<Unit> prepare(const std::vector<Input>& inputs, const Options& options, std::string& warnings) {
  std::vector<Unit> units(inputs.size());
  std::string triple;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const auto& [name, kind] = inputs[i];
    units[i].name = name;
    if (kind == InputKind::C)
      continue;
    units[i].contents = kind == InputKind::Text ? readFile(name) : disassemble(name);
    // The grammar goes first, so that limits and messages are those of a single file. LLVM's parser has no
    // limits.
    units[i].model = read(units[i].contents, name, /*locateInText=*/false);
    const std::string& own = units[i].model->triple;
    checkTarget(name, own, options.target);
    if (triple.empty() && options.target.empty())
      triple = own.empty() ? tripleOf("x86_64") : own;
  }
  if (triple.empty())
    triple = tripleOf(options.target);
  for (Unit& unit : units)
    if (!unit.model)
      unit.contents = compile(unit.name, triple, IrFormat::Bitcode, options, warnings);
  return units;
}

/// Versions of clang spell one target in different ways, which the linker would warn about.
void unifyTargets(const Modules& modules) {
  const llvm::Module& first = *modules.front();
  const std::string& firstTriple = first.getTargetTriple().str();
  const auto withLayout =
      llvm::find_if(modules, [](const auto& module) { return !module->getDataLayout().isDefault(); });
  for (const auto& module : modules) {
    const std::string& triple = module->getTargetTriple().str();
    checkTarget(module->getModuleIdentifier(), triple, "");
    if (abiOf(triple) != abiOf(firstTriple))
      throw Error("cannot link files for different targets: {} is for {}, but {} is for {}",
                  first.getModuleIdentifier(), describeTriple(firstTriple), module->getModuleIdentifier(),
                  describeTriple(triple));
    if (module.get() != &first)
      module->setTargetTriple(first.getTargetTriple());
    if (withLayout != modules.end())
      module->setDataLayout((*withLayout)->getDataLayout());
  }
}

/// Most module flags only steer a back end, and versions of clang disagree about them. Those that change the
/// layout of data or calls stay, so that the linker refuses a mismatch.
void dropBackEndFlags(llvm::Module& module) {
  static constexpr std::array kept{"Debug Info Version", "wchar_size", "min_enum_size", "target-abi"};
  llvm::SmallVector<llvm::Module::ModuleFlagEntry> flags;
  module.getModuleFlagsMetadata(flags);
  if (!flags.empty())
    module.getModuleFlagsMetadata()->clearOperands();
  for (const auto& flag : flags)
    if (llvm::is_contained(kept, flag.Key->getString()))
      module.addModuleFlag(flag.Behavior, flag.Key->getString(), flag.Val);
}

/// The linker would give each static copy a name of its own, which the machine would not know.
void sharePinnedCopies(llvm::Module& module, const std::vector<std::string>& pinned) {
  for (const std::string& name : pinned)
    if (llvm::Function* function = module.getFunction(name); function && function->hasLocalLinkage())
      function->setLinkage(llvm::GlobalValue::WeakAnyLinkage);
}

void rejectDuplicates(const Modules& modules) {
  llvm::StringMap<const llvm::Module*> owners;
  for (const auto& module : modules)
    for (const llvm::GlobalValue& symbol : module->global_values())
      if (symbol.hasName() && symbol.hasExternalLinkage() && !symbol.isDeclaration())
        if (const auto [owner, isNew] = owners.try_emplace(symbol.getName(), module.get()); !isNew)
          throw Error("'{}' is defined in both {} and {}", symbol.getName().str(),
                      owner->second->getModuleIdentifier(), module->getModuleIdentifier());
}

/// The text, then a zero byte, which it never holds, then the warnings.
std::string linkWithLlvm(const std::vector<Unit>& units, const Options& options) {
  llvm::LLVMContext context;
  auto collector = std::make_unique<DiagnosticCollector>();
  const DiagnosticCollector& diagnostics = *collector;
  context.setDiagnosticHandler(std::move(collector), /*RespectFilters=*/true);

  Modules modules;
  for (const auto& [name, contents, model] : units)
    modules.push_back(model ? moduleFromText(name, contents, *model, context)
                            : moduleFromBitcode(name, contents, context));
  unifyTargets(modules);
  for (const auto& module : modules) {
    dropBackEndFlags(*module);
    sharePinnedCopies(*module, options.pinnedFunctions);
  }
  rejectDuplicates(modules);

  llvm::Module program("the files before it", context);
  program.setSourceFileName(units.front().name);
  llvm::Linker linker(program);
  for (size_t i = 0; i < modules.size(); ++i)
    if (linker.linkInModule(std::move(modules[i])) || !diagnostics.errors.empty())
      throw Error("{}: cannot be linked: {}", units[i].name,
                  llvm::StringRef(diagnostics.errors).rtrim().str());
  return textOf(program) + '\0' + diagnostics.warnings;
}

} // namespace

std::string link(const std::vector<Input>& inputs, const Options& options, std::string& warnings) {
  const std::vector<Unit> units = prepare(inputs, options, warnings);
  // LLVM's verifier and linker trust metadata that the grammar does not check.
  std::optional<std::string> linked = isolate([&] { return linkWithLlvm(units, options); });
  if (!linked)
    throw Error("{}: LLVM's linker crashed; the likely cause is damaged debug information",
                fmt::join(inputs | std::views::transform(&Input::name), ", "));
  const size_t end = linked->find('\0');
  warnings += linked->substr(end + 1);
  linked->resize(end);
  return std::move(*linked);
}

} // namespace brownout::frontend
