#include "strategies/guest_runtime.h"

#include "machine/runtime.h"
#include "strategies/editing.h"
#include "strategies/placements.h"
#include "strategies/store_hooks.h"
#include "support/error.h"
#include "support/suggestion.h"
#include "transform/symbols.h"
#include "transform/transforms.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace brownout::strategies {
namespace {

using transform::findDefinition;

/// Firmware may well have a `brownout_isr`, so only in a runtime's file is the whole prefix kept for hooks.
bool looksLikeHook(const ir::Function& function) {
  return function.isDefined() && !function.hasLocalLinkage() &&
         function.name.starts_with(machine::belongsToRuntime(function) ? "brownout_" : "brownout_on_");
}

/// What one of brownout.h's macros has said.
std::optional<std::string> setting(const ir::Module& module, std::string_view name) {
  const ir::Symbol* symbol = module.find(name);
  const ir::Constant* text = symbol && symbol->kind == ir::SymbolKind::Variable
                                 ? module.variables[symbol->index].initializer
                                 : nullptr;
  return text ? std::optional(text->text.substr(0, text->text.find('\0'))) : std::nullopt;
}

/// The functions through which a runtime is entered.
std::vector<const ir::Function*> entriesOf(std::string_view name, const ir::Module& module,
                                           const machine::Options& options) {
  const std::vector<std::string> hooks{std::string(machine::bootHook), std::string(machine::checkpointHook),
                                       std::string(machine::thresholdHook),
                                       std::string(machine::nvmStoreHook)};
  for (const ir::Function& function : module.functions)
    if (looksLikeHook(function) && !llvm::is_contained(hooks, function.name))
      throw Error("--strategy {}: there is no hook called {}{}", name, function.name,
                  suggestion(function.name, hooks));
  std::vector<std::string> names = hooks;
  if (!findDefinition(module, machine::checkpointHook))
    llvm::append_range(names, checkpointFunctions(options));
  std::vector<const ir::Function*> entries;
  for (const std::string& each : names)
    if (const ir::Function* function = findDefinition(module, each))
      entries.push_back(function);
  if (std::ranges::none_of(entries, [&](const ir::Function* each) {
        return name == ownRuntime || machine::belongsToRuntime(*each);
      }))
    throw Error("--strategy {}: {} defines neither checkpoint nor a hook of brownout.h, such as {}", name,
                name == ownRuntime ? "the program" : "the file", machine::checkpointHook);
  return entries;
}

/// By function: those of the runtime's file, and all that it calls directly.
std::vector<bool> runtimeCode(const ir::Module& module, std::vector<const ir::Function*> work) {
  for (const ir::Function& function : module.functions)
    if (machine::belongsToRuntime(function))
      work.push_back(&function);
  std::vector<bool> reached(module.functions.size());
  while (!work.empty()) {
    const ir::Function& function = *work.back();
    work.pop_back();
    if (reached[function.index])
      continue;
    reached[function.index] = true;
    for (const ir::Block& block : function.blocks)
      for (const ir::Instruction& instruction : block.instructions)
        if (const ir::Function* callee = transform::calledFunction(instruction))
          work.push_back(callee);
  }
  return reached;
}

void refuseMachineSettings(std::string_view name, const ir::Module& module, const machine::Options& options) {
  const machine::Strategy& strategy = options.strategy;
  if (strategy.restoresVolatileGlobals || strategy.restoresNvmGlobals || strategy.restoresStack ||
      strategy.restoresHeap)
    throw Error(
        "--strategy {}: the runtime alone decides what is restored, so leave out --restore and --no-restore",
        name);
  for (const std::string_view hook :
       {machine::beforeCheckpointHook, machine::afterCheckpointHook, machine::beforeRestoreHook,
        machine::afterRestoreHook, machine::bootRoutine})
    if (findDefinition(module, hook))
      throw Error(
          "--strategy {}: the machine neither saves nor restores, so it cannot run {}; call it from the "
          "runtime",
          name, hook == machine::bootRoutine ? "what --on-boot names" : hook);
  const bool watchesSupply = findDefinition(module, machine::thresholdHook) ||
                             module.find("brownout_millivolts") || module.find("brownout_cycles");
  if (strategy.depth && !watchesSupply)
    throw Error("--depth does not apply to {}, whose saves do not depend on the voltage or on time", name);
}

void takeLayout(const std::string& regions, machine::Options& options) {
  llvm::SmallVector<llvm::StringRef> names;
  llvm::SplitString(regions, names, ", ");
  for (const llvm::StringRef name : names) {
    if (name != "globals" && name != "stack" && name != "heap")
      throw Error("BROWNOUT_IN_NVM(\"{}\"): expected some of globals, stack and heap", regions);
    (name == "globals" ? options.globalsInNvm
     : name == "stack" ? options.stackInNvm
                       : options.heapInNvm) = true;
  }
}

/// A site inside the runtime would call it again.
void placeOutside(const std::vector<bool>& isRuntime, Placement place, const Subject& subject) {
  std::vector<ir::Function> untouched;
  for (size_t i = 0; i < isRuntime.size(); ++i)
    if (isRuntime[i])
      untouched.push_back(subject.module.functions[i]);
  place(subject);
  for (ir::Function& function : untouched)
    subject.module.functions[function.index].blocks = std::move(function.blocks);
}

} // namespace

void refuseHooks(std::string_view name, const ir::Module& module) {
  if (const auto hook = std::ranges::find_if(module.functions, looksLikeHook); hook != module.functions.end())
    throw Error(
        "the program defines {}, which would never run under the strategy {}; give the runtime's file as "
        "--strategy FILE.c or, if it is part of the program, use --strategy own",
        hook->name, name);
}

void attachRuntime(std::string_view name, ir::Module& module, machine::Options& options,
                   std::optional<unsigned> registers, const std::function<void()>& linkLibrary) {
  const std::vector<bool> isRuntime = runtimeCode(module, entriesOf(name, module, options));
  refuseMachineSettings(name, module, options);
  options.runtime = {std::exchange(options.strategy.depth, std::nullopt)};
  takeLayout(setting(module, "__brownout_in_nvm").value_or(""), options);

  const ir::Function* hook = findDefinition(module, machine::checkpointHook);
  const std::vector<std::string> checkpoints = checkpointFunctions(options);
  const bool countsCheckpoints = options.until && llvm::is_contained(checkpoints, options.until->function);
  if (registers)
    transform::limitRegisters(module, *registers, {"brownout_save"});
  if (const std::optional<std::string> sites = setting(module, "__brownout_sites")) {
    const Placement place = placementNamed(*sites, "BROWNOUT_SITES");
    if (!hook)
      throw Error("--strategy {}: BROWNOUT_SITES needs {} to be defined", name, machine::checkpointHook);
    if (countsCheckpoints)
      throw Error(
          "--until {}: under {} the program's own checkpoint calls are removed; name another function",
          options.until->function, name);
    silenceOwnCalls(module, options);
    placeOutside(isRuntime, place, {module, options, linkLibrary});
  }
  if (hook) {
    std::map<const ir::Symbol*, const ir::Symbol*> toHook;
    for (const std::string& each : checkpoints)
      if (const ir::Function* function = transform::findFunction(module, each))
        toHook[function] = hook;
    transform::redirect(module, toHook);
    if (countsCheckpoints)
      options.until->function = hook->name;
  }
  if (findDefinition(module, machine::nvmStoreHook)) {
    insertStoreHooks(module, options, isRuntime);
    linkLibrary();
  }
}

} // namespace brownout::strategies
