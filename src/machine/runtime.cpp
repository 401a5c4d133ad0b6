#include "machine/runtime.h"

#include "support/error.h"

#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

namespace brownout::machine {
namespace {

constexpr std::string_view boundPrefix = "__brownout_bound_";

/// The runtime's variables come after the program's.
Offset endOfProgramVariables(const MemoryMap& map, Range region) {
  Offset end = region.begin;
  for (const PlacedVariable& placed : map.variables)
    if (region.contains(placed.range.begin) && !belongsToRuntime(*placed.variable))
      end = placed.range.end;
  return end;
}

} // namespace

std::optional<RuntimeCall> runtimeCallNamed(std::string_view function) {
  using enum RuntimeCall;
  return llvm::StringSwitch<std::optional<RuntimeCall>>(function)
      .Case("brownout_save", Save)
      .Case("brownout_resume", Resume)
      .Case("__brownout_heap_in_use", HeapEnd)
      .Case("brownout_cycles", Cycles)
      .Case("brownout_clear_cycles", ClearCycles)
      .Case("brownout_millivolts", Millivolts)
      .Case("brownout_set_threshold", SetThreshold)
      .Case("brownout_sleep_until_charged", SleepUntilCharged)
      .Case("brownout_reboot", Reboot)
      .Default(std::nullopt);
}

bool belongsToRuntime(const ir::Symbol& symbol) {
  return symbol.partition == "partition \"runtime\"" || symbol.section == ".NVM.runtime";
}

bool isRuntimeBound(std::string_view name) {
  return name.starts_with(boundPrefix);
}

Offset runtimeBound(std::string_view name, const MemoryMap& map) {
  return llvm::StringSwitch<Offset>(name.substr(boundPrefix.size()))
      .Case("data", map.volatileGlobals.begin)
      .Case("data_end", endOfProgramVariables(map, map.volatileGlobals))
      .Case("heap", map.heap.begin)
      .Case("stack_end", map.bootStack.begin)
      .Case("nvm", map.nvmGlobals.begin)
      .Case("nvm_end", endOfProgramVariables(map, map.nvmGlobals))
      .Default(map.stack.end); // "past_stack", where a heap in NVM lies.
}

Runtime::Runtime(const ir::Module& module, const Options& options, const MemoryMap& map,
                 const std::vector<Callee>& callees, const Code& code)
    : roles(module.functions.size()), liveAcrossCalls(code.calls.size()) {
  const auto hook = [&](std::string_view name, Role role) -> std::optional<uint32_t> {
    const ir::Symbol* symbol = module.find(name);
    if (!symbol || symbol->kind != ir::SymbolKind::Function ||
        callees[symbol->index].service != Service::Body)
      return std::nullopt;
    roles[symbol->index] = role;
    return symbol->index;
  };
  onBoot = hook(bootHook, Role::Restoring);
  onThreshold = hook(thresholdHook, Role::Saving);
  hook(checkpointHook, Role::Saving);
  hook(nvmStoreHook, Role::Saving);
  for (const std::string& name : checkpointFunctions(options))
    hook(name, Role::Saving);

  if (onThreshold && (!onBoot || !module.find("brownout_set_threshold")))
    throw Error("{} would never run: call brownout_set_threshold from {}", thresholdHook, bootHook);
  if (onBoot && code.functions[*onBoot].localsSize + map.stackAlignment > map.bootStack.size())
    throw Error("the locals of {} take {} bytes, but its stack has {}; make the large ones static", bootHook,
                code.functions[*onBoot].localsSize, map.bootStack.size());

  for (Pc pc = 0; pc < code.steps.size(); ++pc) {
    const Step& step = code.steps[pc];
    if (step.action != Action::Call)
      continue;
    const uint32_t callee = code.directCallee(step);
    if (callee != ir::none && callees[callee].service == Service::Runtime) {
      const auto call = static_cast<RuntimeCall>(callees[callee].index);
      if (call == RuntimeCall::Millivolts || call == RuntimeCall::Cycles)
        readings.push_back(pc);
    }
    liveAcrossCalls[step.detail] = code.liveValues(pc + 1);
    std::erase(liveAcrossCalls[step.detail], step.instruction->result);
  }
  if (const ir::Symbol* top = module.find("__brownout_heap_top"))
    heapTop = map.addressOf(*top) - map.origin;
}

} // namespace brownout::machine
