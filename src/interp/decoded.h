// The steps as the interpreter reads them: each with its operands looked up, and a handler made for its kind.
#pragma once

#include "machine/bus.h"

#include <array>
#include <vector>

namespace brownout::interp {

struct DecodedStep;

/// What handlers work on. While they run, the state's `pc` and clock lag behind.
struct Workspace {
  Workspace(machine::Bus& bus, const machine::Tracer* tracer);

  [[nodiscard]] machine::Pc pcOf(const DecodedStep* step) const;
  [[nodiscard]] const machine::Word* operand(const DecodedStep* step, size_t index) const;
  /// Brings the state up to `step`, with `left` steps to go until `end`.
  void updateState(const DecodedStep* step, uint64_t left);
  /// Takes up the state's top frame, and returns its next step.
  const DecodedStep* enterTopFrame();

  machine::Bus& bus;
  const machine::Program& program;
  const machine::Tracer* tracer; ///< The bus's.
  const DecodedStep* steps;
  uint8_t* memory;
  machine::Word* registers = nullptr;
  std::array<const machine::Word*, 2> values; ///< Those registers, and the constants.
  uint64_t end = 0;                           ///< What the clock will be when no steps are left.
  uint64_t untaken = 0;                       ///< Set by handlers that stop with steps left.
};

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

inline Workspace::Workspace(machine::Bus& bus, const machine::Tracer* tracer)
    : bus(bus), program(*bus.state.program), tracer(tracer), steps(program.decoded.get(program).steps.data()),
      memory(bus.state.memory.data()), values{nullptr, program.code.constants.data()} {}

inline machine::Pc Workspace::pcOf(const DecodedStep* step) const {
  return step - steps;
}

inline const machine::Word* Workspace::operand(const DecodedStep* step, size_t index) const {
  return values[step->isConstant[index] ? 1 : 0] + step->slots[index];
}

inline void Workspace::updateState(const DecodedStep* step, uint64_t left) {
  bus.pc = bus.state.top().pc = pcOf(step);
  bus.state.clock.step = end - left;
}

inline const DecodedStep* Workspace::enterTopFrame() {
  const machine::Frame& frame = bus.state.top();
  values[0] = registers = bus.state.registers(frame);
  return steps + frame.pc;
}

} // namespace brownout::interp
