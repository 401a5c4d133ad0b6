#pragma once

#include "interp/decoded.h"
#include "machine/bus.h"

namespace brownout::interp {

/// What handlers work on. While they run, the state's `pc` and clock lag behind.
struct Workspace {
  Workspace(machine::Bus& bus, const machine::Tracer* tracer)
      : bus(bus), program(*bus.state.program), tracer(tracer),
        steps(program.decoded.get(program).steps.data()), memory(bus.state.memory.data()),
        values{nullptr, program.code.constants.data()} {}

  [[nodiscard]] machine::Pc pcOf(const DecodedStep* step) const { return step - steps; }
  [[nodiscard]] const machine::Word* operand(const DecodedStep* step, size_t index) const {
    return values[step->isConstant[index] ? 1 : 0] + step->slots[index];
  }

  /// Takes up the state's top frame, and returns its next step.
  const DecodedStep* enterTopFrame() {
    const machine::Frame& frame = bus.state.top();
    values[0] = registers = bus.state.registers(frame);
    return steps + frame.pc;
  }
  /// Brings the state up to `step`, with `left` steps to go until `end`.
  void updateState(const DecodedStep* step, uint64_t left) {
    bus.pc = bus.state.top().pc = pcOf(step);
    bus.state.clock.step = end - left;
  }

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

} // namespace brownout::interp
