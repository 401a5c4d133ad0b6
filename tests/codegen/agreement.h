// Compiles straight-line programs and compares them, bit for bit, with the interpreter's arithmetic.
#pragma once

#include "ir/instruction.h"
#include "samples.h"

#include <gtest/gtest.h>

#include <optional>

namespace brownout::codegen::testing {

using Types = std::vector<const ir::Type*>;

/// Values are numbered with the inputs first and then the steps. The last step gives the result.
struct Program {
  struct Input {
    const ir::Type* type;
    std::optional<Words> constant;
  };
  std::vector<Input> inputs;
  /// An `atomicrmw` stands for `modify` on its two operands.
  std::vector<ir::Instruction> steps;
};

/// An instruction whose operands are the first values of a program.
ir::Instruction operation(ir::Opcode opcode, const ir::Type* result, const Types& operands);
ir::Instruction operation(ir::Intrinsic intrinsic, const ir::Type* result, const Types& operands);

/// The operands without a call's callee.
template <typename Instruction>
auto valueOperands(Instruction& instruction) {
  return std::span(instruction.operands)
      .first(instruction.operands.size() - (instruction.opcode == ir::Opcode::Call));
}

class Agreement : public ::testing::Test {
protected:
  /// Adds the instruction with variable operands, with one of them constant, and with all constant.
  /// `immediate` fixes the last operand throughout.
  void add(const ir::Instruction& instruction, std::optional<ir::Word> immediate = {});
  void addProgram(Program program) { programs_.push_back(std::move(program)); }

  /// Runs all that was added, compiled for this processor and for the oldest x86-64.
  void expectAgreement();

  const ir::Type* integer(uint32_t bits) { return types.integer(bits); }
  /// `lane` with as many lanes as `shape`.
  const ir::Type* shaped(const ir::Type* lane, const ir::Type* shape);
  Types integerScalars();
  Types integerVectors();
  Types floatScalars();
  Types floatVectors();
  Types aggregates();

  ir::TypeTable types{"e-p:32:32-i64:64-i128:128-f80:128-n32-S64"};
  Samples samples;

private:
  const ir::Type* randomVector(const Types& lanes);

  std::vector<Program> programs_;
};

Types operator+(Types left, const Types& right);

} // namespace brownout::codegen::testing
