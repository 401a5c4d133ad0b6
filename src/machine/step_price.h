// The part of a quote that the interpreter needs at every step, and so has inline.
#pragma once

#include "machine/meter.h"
#include "machine/successor.h"

namespace brownout::machine {

/// Zero if the operand is of an empty type.
inline Word lowWordOf(const Step& step, Operands operands, uint32_t operand) {
  return step.instruction->operands[operand].type->words == 0 ? 0 : *operands[operand];
}

/// What each word of an access adds for where it lies.
inline Price pricePerWord(const Tariff& tariff, const MemoryMap& map, Address address, bool isWrite) {
  if (tariff.sram.contains((address & map.addressMask) - map.origin))
    return {};
  return isWrite ? tariff.nvmWrite : tariff.nvmRead;
}

/// What the step at `pc` costs, apart from its accesses and from a routine that it calls through a pointer.
[[gnu::always_inline]] inline Price ownPrice(const Program& program, const Tariff& tariff, Pc pc,
                                             const Word* registers) {
  const Step& step = program.code.steps[pc];
  const Tariff::Step& rate = tariff.steps[pc];
  Price price = rate.fixed;
  if (rate.mask != 0)
    price += rate.perUnit * (lowWordOf(step, {program.code, step, registers}, rate.operand) & rate.mask);
  if (step.action == Action::Pure)
    return price;
  if (const uint32_t successor = successorTaken(program, step, registers); successor != ir::none)
    price += tariff.edges[step.detail + successor];
  return price;
}

} // namespace brownout::machine
