#include "firmware/passes.h"
#include "ir/typing.h"
#include "machine/peripherals.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

namespace brownout::firmware {
namespace {

// The map of the FR5xx and FR6xx families.
constexpr uint64_t registersEnd = 0x1000;
constexpr uint64_t informationBegin = 0x1800; ///< NVM that is left to the program.
constexpr uint64_t informationEnd = 0x1A00;
constexpr uint64_t descriptorsEnd = 0x1B00; ///< Calibration data follows it.

std::optional<uint64_t> fixedAddress(const ir::Constant& constant) {
  if (constant.kind != ir::ConstantKind::Expression || constant.expression->opcode != ir::Opcode::IntToPtr ||
      constant.expression->operands[0].constant->kind != ir::ConstantKind::Scalar)
    return std::nullopt;
  return constant.expression->operands[0].constant->bits[0] & 0xFFFF;
}

/// Any other constant may be a mere marker, such as `(void*)-1`.
std::set<const ir::Constant*> dereferencedConstants(const ir::Module& module) {
  std::set<const ir::Constant*> found;
  const auto note = [&](const ir::Instruction& user) {
    if (user.opcode == ir::Opcode::Load || user.opcode == ir::Opcode::GetElementPtr)
      found.insert(user.operands[0].constant);
    else if (user.opcode == ir::Opcode::Store)
      found.insert(user.operands[1].constant);
  };
  for (const ir::Function& function : module.functions)
    for (const ir::Block& block : function.blocks)
      std::ranges::for_each(block.instructions, note);
  for (const ir::Constant& constant : module.constants)
    if (constant.expression)
      note(*constant.expression);
  return found;
}

ir::Variable& variableNamed(ir::Module& module, const std::string& name, const ir::Type* type) {
  const ir::Symbol* known = module.find(name);
  ir::Variable& variable =
      module.variables[(known ? *known : module.add(ir::SymbolKind::Variable, name)).index];
  variable.type = type;
  return variable;
}

void moveToInformationMemory(ir::Module& module, ir::Constant& constant, uint64_t offset) {
  const ir::Type* word = module.types.integer(16);
  ir::Variable& memory = variableNamed(module, "information memory",
                                       module.types.array(word, (informationEnd - informationBegin) / 2));
  memory.section = ".persistent";
  memory.initializer = zero(module, memory.type).constant;
  *constant.expression = {.opcode = ir::Opcode::GetElementPtr,
                          .type = constant.type,
                          .subject = module.types.integer(8),
                          .operands = {addressOf(module, memory), integer(module, word, offset)}};
  constant.expression->offset = addressOffset(*constant.expression);
}

} // namespace

void relocateFixedMemory(ir::Module& module) {
  if (module.architecture != ir::Architecture::Msp430)
    return;
  const std::set<const ir::Constant*> dereferenced = dereferencedConstants(module);
  for (size_t i = 0, count = module.constants.size(); i < count; ++i) {
    ir::Constant& constant = module.constants[i];
    const uint64_t address = fixedAddress(constant).value_or(0);
    if (address >= informationBegin && address < informationEnd) {
      moveToInformationMemory(module, constant, address - informationBegin);
    } else if (address >= registersEnd && dereferenced.contains(&constant)) {
      // As an undefined variable it is a register or, with the prefix, an error if it is reached.
      const std::string name =
          fmt::format("{}{:#06x}", address < descriptorsEnd ? "" : machine::fixedMemoryPrefix, address);
      ir::Variable& variable = variableNamed(module, name, module.types.integer(16));
      variable.linkage = "external";
      constant = {.kind = ir::ConstantKind::Symbol, .type = constant.type, .symbol = &variable};
    }
  }
}

} // namespace brownout::firmware
