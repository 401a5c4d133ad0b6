#include "faults/step_printer.h"

#include "interp/interpreter.h"
#include "machine/diagnosis.h"

namespace brownout::faults {

machine::Stop StepPrinter::run(machine::State& state, const machine::Limits& limits) const {
  const interp::Interpreter interpreter;
  for (;;) {
    const uint64_t step = state.clock.step;
    const bool goesOn =
        state.isRunning() && state.checkpoints < limits.checkpoints && Point{step + 1, 0} <= limits.clock;
    if (!goesOn || step >= end_)
      return interpreter.run(state, limits);
    if (step >= next_) {
      const machine::Pc pc = state.currentPc();
      const auto [found, isNew] = described_.try_emplace(pc);
      if (isNew)
        found->second = {placeOf(*state.program, pc), instructionText(*state.program, pc)};
      onStep_(step, found->second.first, found->second.second);
      next_ = step + 1;
    }
    machine::Limits one = limits;
    one.clock = {step + 1, 0};
    if (const machine::Stop stop = interpreter.run(state, one); stop != machine::Stop::Clock)
      return stop;
  }
}

} // namespace brownout::faults
