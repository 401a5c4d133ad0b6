#include "strategies/store_hooks.h"

#include "strategies/editing.h"
#include "transform/builder.h"
#include "transform/symbols.h"

#include <array>
#include <optional>

namespace brownout::strategies {
namespace {

using ir::Opcode;

struct Write {
  ir::Operand address;
  ir::Operand size;
};

class Inserter {
public:
  Inserter(ir::Module& module, const machine::Options& options)
      : module_(module), options_(options), sizeType_(module.types.integer(module.types.pointerBits())),
        nothing_(module.types.simple(ir::TypeKind::Void)),
        filter_(
            functionOperand(module, "__brownout_before_store",
                            module.types.function(nothing_, {module.types.pointer(), sizeType_}, false))) {}

  void rewrite(ir::Function& function) {
    definitions_.assign(function.values.size(), nullptr);
    for (const ir::Block& block : function.blocks)
      for (const ir::Instruction& instruction : block.instructions)
        if (instruction.result != ir::none)
          definitions_[instruction.result] = &instruction;
    // The old blocks hold the definitions, so they stay until the end.
    std::vector<ir::Block> blocks;
    for (const ir::Block& block : function.blocks) {
      std::vector<ir::Instruction>& out = blocks.emplace_back(ir::Block{block.name}).instructions;
      for (const ir::Instruction& instruction : block.instructions) {
        if (const std::optional<Write> write = writeOf(instruction); write && mayBeInNvm(write->address)) {
          transform::Builder builder(module_, function, out, &instruction);
          builder.call(filter_, nothing_, {write->address, builder.convert(write->size, sizeType_)});
        }
        out.push_back(instruction);
      }
    }
    function.blocks = std::move(blocks);
  }

private:
  std::optional<Write> writeOf(const ir::Instruction& instruction) {
    using enum ir::Intrinsic;
    const std::vector<ir::Operand>& operands = instruction.operands;
    const auto sizeOf = [&](const ir::Operand& value) {
      return transform::integer(module_, sizeType_, value.type->storeSize);
    };
    const auto withSizeAt = [&](size_t index) {
      return instruction.arguments.size() > index && operands[0].type->isPointer() &&
                     operands[index].type->isInteger()
                 ? std::optional(Write{operands[0], operands[index]})
                 : std::nullopt;
    };
    if (instruction.opcode == Opcode::Store)
      return Write{operands[1], sizeOf(operands[0])};
    if (instruction.opcode == Opcode::AtomicRmw || instruction.opcode == Opcode::CmpXchg)
      return Write{operands[0], sizeOf(operands[1])};
    const ir::Intrinsic intrinsic = instruction.intrinsic;
    if (intrinsic == Memcpy || intrinsic == MemcpyInline || intrinsic == Memmove || intrinsic == Memset ||
        intrinsic == MemsetInline ||
        transform::callsOneOf(instruction, std::array{"memcpy", "memmove", "memset"}))
      return withSizeAt(2);
    return transform::callsOneOf(instruction, std::array{"snprintf", "vsnprintf"}) ? withSizeAt(1)
                                                                                   : std::nullopt;
  }

  /// Not if it plainly points into a local or a volatile global.
  [[nodiscard]] bool mayBeInNvm(const ir::Operand& address, unsigned depth = 0) const {
    // Unreachable code may define an address by itself.
    constexpr unsigned maxDepth = 16;
    const ir::Constant* constant = address.constant;
    if (constant && constant->kind == ir::ConstantKind::Symbol)
      return options_.globalsInNvm || !constant->symbol->section.empty();
    const ir::Instruction* definition = constant ? constant->expression.get() : definitions_[address.value];
    if (definition && definition->opcode == Opcode::GetElementPtr && depth < maxDepth)
      return mayBeInNvm(definition->operands[0], depth + 1);
    return !definition || definition->opcode != Opcode::Alloca;
  }

  ir::Module& module_;
  const machine::Options& options_;
  const ir::Type* sizeType_;
  const ir::Type* nothing_;
  ir::Operand filter_;
  std::vector<const ir::Instruction*> definitions_;
};

} // namespace

void insertStoreHooks(ir::Module& module, const machine::Options& options,
                      const std::vector<bool>& isRuntime) {
  Inserter inserter(module, options);
  for (ir::Function& function : module.functions)
    if (function.index >= isRuntime.size() || !isRuntime[function.index] || function.inLibrary)
      inserter.rewrite(function);
}

} // namespace brownout::strategies
