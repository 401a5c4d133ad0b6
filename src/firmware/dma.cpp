// Runtimes such as InK commit their data with the MSP430's DMA controller. As plain cells it would copy
// nothing, and a program that computes nothing has no bug to find.
#include "firmware/passes.h"
#include "machine/peripherals.h"

#include <fmt/format.h>

#include <map>

namespace brownout::firmware {

void startTransfers(ir::Module& module, const frontend::Options& compiler) {
  constexpr unsigned channels = 8;
  if (module.architecture != ir::Architecture::Msp430)
    return;
  std::map<std::string, const ir::Symbol*> registers;
  for (const ir::Variable& variable : module.variables)
    if (!variable.initializer)
      registers.emplace(machine::RegisterSymbol(variable.name).name, &variable);

  for (unsigned channel = 0; channel < channels; ++channel) {
    const auto named = [&](std::string_view suffix) {
      return registers[fmt::format("DMA{}{}", channel, suffix)];
    };
    std::vector<Operand> arguments;
    for (const char* suffix : {"CTL", "SA", "DA", "SZ"})
      if (const ir::Symbol* symbol = named(suffix) ? named(suffix) : named(suffix + std::string("L")))
        arguments.push_back(addressOf(module, *symbol));
    if (arguments.size() < 4)
      continue;
    const ir::Type* nothing = module.types.simple(ir::TypeKind::Void);
    const Operand routine =
        addressOf(module, declare(module, "__brownout_transfer", nothing, {4, module.types.pointer()}));
    for (ir::Function& function : module.functions) {
      rewriteInstructions(module, function, [&](const ir::Instruction& store, Builder& builder) {
        const ir::Constant* target = store.opcode == ir::Opcode::Store ? store.operands[1].constant : nullptr;
        if (!target || target->symbol != arguments[0].constant->symbol)
          return false;
        builder.store(store.operands[0], store.operands[1], true);
        builder.call(routine, nothing, arguments);
        return true;
      });
    }
    linkMore(module, compiler);
  }
}

} // namespace brownout::firmware
