// What runs around a restore: start-up code, and the entry points of Mementos and DINO.
#include "firmware/passes.h"
#include "machine/callee.h"
#include "support/error.h"

#include <algorithm>

namespace brownout::firmware {
namespace {

/// Defines a routine that does `work`, and then calls the hook whose place it takes.
void defineRoutine(ir::Module& module, std::string_view name, std::string_view hookName, const auto& work) {
  ir::Function& routine = declare(module, std::string(name), module.types.simple(ir::TypeKind::Void));
  startBody(routine);
  Builder builder(module, routine, routine.blocks[0].instructions);
  work(builder);
  if (const ir::Function* hook = findDefinition(module, hookName))
    builder.call(*hook);
  builder.returnNothing();
}

bool isCalled(const ir::Module& module, const ir::Function& callee) {
  for (const ir::Function& function : module.functions)
    for (const ir::Block& block : function.blocks)
      for (const ir::Instruction& instruction : block.instructions)
        if (calledSymbol(instruction) == &callee)
          return true;
  return false;
}

void callFirstInMain(ir::Module& module, const std::vector<const ir::Function*>& callees) {
  ir::Function* main = findFunction(module, "main");
  if (!main || !main->isDefined())
    return;
  std::vector<ir::Instruction>& entry = main->blocks[0].instructions;
  const auto located =
      std::ranges::find_if(entry, [](const ir::Instruction& each) { return each.location != ir::none; });
  std::vector<ir::Instruction> calls;
  Builder builder(module, *main, calls, located == entry.end() ? nullptr : &*located);
  for (const ir::Function* callee : callees)
    builder.call(*callee);
  entry.insert(entry.begin(), calls.begin(), calls.end());
}

} // namespace

void standInForMementos(ir::Module& module) {
  // Start-up code looks for a saved bundle, and is reached only when there is none.
  constexpr int64_t noBundle = 0xFFFF;
  for (const Stub& stub :
       {Stub{"__mementos_find_active_bundle", noBundle}, Stub{"__mementos_bundle_in_range"},
        Stub{"__mementos_restore"}, Stub{"__mementos_atboot_cleanup"}, Stub{"__mementos_inactive_cleanup"},
        Stub{"__mementos_force_free"}, Stub{"__mementos_setup_timer"}, Stub{"__mementos_log_event"}})
    if (findFunction(module, stub.function))
      stubFunction(module, stub);

  const ir::Symbol* symbol = module.find("__mementos_restored");
  if (!symbol || symbol->kind != ir::SymbolKind::Variable ||
      !module.variables[symbol->index].type->isInteger())
    return;
  ir::Variable& flag = module.variables[symbol->index];
  flag.inLibrary = true; // It is meant to differ after a failure.
  defineRoutine(module, machine::restoredRoutine, machine::afterRestoreHook, [&](Builder& builder) {
    builder.store(integer(module, flag.type, 1), addressOf(module, flag), false);
  });
}

void addBootRoutine(ir::Module& module, const std::vector<std::string>& functions) {
  if (functions.empty())
    return;
  std::vector<const ir::Function*> all;
  std::vector<const ir::Function*> uncalled;
  for (const std::string& name : functions) {
    const ir::Function& function = machine::requireFunction(module, name, "--on-boot");
    if (!function.isDefined() || !function.type->parameters().empty())
      throw Error("--on-boot {}: the program must define that function, with no parameters", name);
    if (std::ranges::find(all, &function) != all.end())
      continue;
    all.push_back(&function);
    if (!isCalled(module, function))
      uncalled.push_back(&function);
  }
  callFirstInMain(module, uncalled);
  defineRoutine(module, machine::bootRoutine, machine::beforeRestoreHook, [&](Builder& builder) {
    for (const ir::Function* function : all)
      builder.call(*function);
  });
}

} // namespace brownout::firmware
