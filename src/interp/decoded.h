// The steps as the interpreter reads them: each with its operands looked up, and a handler made for its kind.
#pragma once

#include "machine/program.h"

#include <array>
#include <vector>

namespace brownout::interp {

struct DecodedStep;
struct Workspace;

/// Takes its step and goes on to the next one's handler, until it has taken `left` steps, which is at
/// least 1. It stops sooner before a step that it leaves to `execute`. Returns the next step or, with the
/// state up to date, null if the run has ended. May throw Trap, with the state up to date.
using Handler = const DecodedStep* (*)(const DecodedStep* step, uint64_t left, Workspace& work);

/// An ir::AddressOffset with at most one index, and small numbers.
struct ShortOffset {
  int32_t constant;
  uint32_t scale;
};

struct DecodedStep {
  static constexpr size_t maxOperands = 3;

  Handler handler;
  const ir::Instruction* instruction;
  std::array<uint32_t, maxOperands> slots; ///< Of the first operands.
  std::array<bool, maxOperands> isConstant;
  bool isPrivate;
  uint8_t from; ///< The bits of a narrow first operand.
  uint8_t to;   ///< The bits of a narrow result.
  machine::Slot result;
  union {
    std::array<machine::Pc, 2> targets; ///< Of a `br`.
    ShortOffset offset; ///< Of a `getelementptr`, whose second operand is then the index, of `from` bits.
  };
};

struct DecodedCode {
  explicit DecodedCode(const machine::Program& program);

  std::vector<DecodedStep> steps; ///< As Code::steps.
};

} // namespace brownout::interp
