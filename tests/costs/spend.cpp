#include "spend.h"

#include "costs/arithmetic.h"
#include "interp/interpreter.h"
#include "machine/host_call.h"
#include "machine/meter.h"
#include "machine/successor.h"

namespace brownout::test {

costs::Cost spend(const machine::Program& program, const costs::Options& options) {
  const costs::ModuleCosts prices = costs::price(*program.module, options);
  costs::Cost total;
  for (machine::State state(program); state.isRunning(); interp::advance(state)) {
    if (!state.processor.pending.empty())
      continue;
    const machine::Step& step = program.code.steps[state.top().pc];
    const ir::Block& block = program.module->functions[step.function].blocks[step.block];
    const costs::BlockCosts& blockPrices = prices.functions[step.function][step.block];
    const costs::InstructionCost& price =
        blockPrices.instructions[step.instruction - block.instructions.data()];
    total += price.fixed;
    if (const auto& scaled = price.scaled)
      total += static_cast<double>(*state.operand(step, scaled->operand) & scaled->mask) * scaled->perUnit;
    if (price.perWord.cycles > 0)
      total += static_cast<double>(machine::wordsIn(*state.operand(step, 2), program.map)) * price.perWord;
    if (const uint32_t successor = machine::successorTaken(program, step, state.registers(state.top()));
        successor != ir::none)
      total += blockPrices.edges[successor];
    if (const ir::Function* callee = machine::calleeAt(state))
      total += prices.routines[callee->index];
  }
  return total;
}

} // namespace brownout::test
