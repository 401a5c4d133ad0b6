// Writes instructions and functions into a model.
#pragma once

#include "ir/module.h"

#include <string_view>
#include <utility>
#include <vector>

namespace brownout::transform {

using ir::Operand;

/// Gives a function one empty block, in place of any body. It then counts as the library's.
void startBody(ir::Function& function);

Operand addressOf(ir::Module& module, const ir::Symbol& symbol);
Operand integer(ir::Module& module, const ir::Type* type, int64_t value);
Operand pointerTo(ir::Module& module, uint64_t address);
Operand zero(ir::Module& module, const ir::Type* type);

/// The `!dbg` attachment alone, as the others may not suit another kind of instruction. Empty if there is
/// none.
std::string_view debugAttachment(const ir::Instruction& instruction);

class Builder {
public:
  /// Appends to `out`. What it writes has the place in the source of `origin`.
  Builder(ir::Module& module, ir::Function& function, std::vector<ir::Instruction>& out,
          const ir::Instruction* origin = nullptr);

  /// Gives the instruction its type and, unless it has one, a result.
  Operand add(ir::Instruction instruction);
  Operand call(Operand callee, const ir::Type* result, std::vector<Operand> arguments = {},
               ir::ValueId into = ir::none);
  /// Of a function that is to take no arguments, and whose result is not wanted.
  void call(const ir::Symbol& function);
  Operand load(const ir::Type* type, Operand address, bool isVolatile);
  void store(Operand value, Operand address, bool isVolatile);
  /// Between integers and pointers of any width, as unsigned.
  Operand convert(Operand value, const ir::Type* type);
  /// Keeps its own place in the source.
  void keep(const ir::Instruction& instruction) { out_.push_back(instruction); }
  void returnNothing() { add({.opcode = ir::Opcode::Ret}); }

private:
  ir::Module& module_;
  ir::Function& function_;
  std::vector<ir::Instruction>& out_;
  ir::LocationId location_ = ir::none;
  std::string_view attachments_;
};

/// Offers each instruction to `rewrite(instruction, builder)`, which returns whether what it wrote takes the
/// instruction's place, rather than going before it. It may look at later instructions, but not at earlier
/// ones.
void rewriteInstructions(ir::Module& module, ir::Function& function, const auto& rewrite) {
  for (ir::Block& block : function.blocks) {
    std::vector<ir::Instruction> out;
    out.reserve(block.instructions.size());
    for (ir::Instruction& instruction : block.instructions)
      if (Builder builder(module, function, out, &instruction); !rewrite(std::as_const(instruction), builder))
        out.push_back(std::move(instruction));
    block.instructions = std::move(out);
  }
}

} // namespace brownout::transform
