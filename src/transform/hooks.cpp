#include "transform/calls.h"
#include "transform/transforms.h"

#include <optional>

namespace brownout::transform {
namespace {

std::optional<ir::Instruction> callTo(ir::Module& module, std::string_view name) {
  const ir::Symbol* symbol = module.find(name);
  if (!symbol || symbol->kind != ir::SymbolKind::Function || !module.functions[symbol->index].isDefined())
    return std::nullopt;
  const ir::Constant& callee = module.constants.emplace_back(
      ir::Constant{.kind = ir::ConstantKind::Symbol, .type = module.types.pointer(), .symbol = symbol});
  const ir::Type* nothing = module.types.simple(ir::TypeKind::Void);
  return ir::Instruction{.opcode = ir::Opcode::Call,
                         .type = nothing,
                         .subject = module.types.function(nothing, {}, false),
                         .operands = {{callee.type, ir::none, &callee}}};
}

} // namespace

void insertHooks(ir::Module& module, const std::vector<std::string>& targets, std::string_view before,
                 std::string_view after) {
  const std::optional<ir::Instruction> first = callTo(module, before);
  const std::optional<ir::Instruction> last = callTo(module, after);
  if (!first && !last)
    return;
  for (ir::Function& function : module.functions) {
    for (ir::Block& block : function.blocks) {
      std::vector<ir::Instruction> instructions;
      for (const ir::Instruction& instruction : block.instructions) {
        const auto addHook = [&](const std::optional<ir::Instruction>& hook) {
          if (!hook || !callsOneOf(instruction, targets))
            return;
          instructions.push_back(*hook);
          instructions.back().location = instruction.location;
          instructions.back().attachments = instruction.attachments;
        };
        addHook(first);
        instructions.push_back(instruction);
        addHook(last);
      }
      block.instructions = std::move(instructions);
    }
  }
}

} // namespace brownout::transform
