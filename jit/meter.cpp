#include "jit/meter.h"

#include "machine/meter.h"

namespace brownout::jit {

std::optional<machine::Price> ceilingOf(const machine::Program& program, machine::Pc pc) {
  constexpr uint64_t maxInlineBlocks = 4;
  constexpr machine::Price maxInlinePrice{maxBudget / 64, maxBudget / 64};
  const machine::Code& code = program.code;
  const machine::Tariff& tariff = *program.tariff;
  const machine::Step& step = code.steps[pc];
  const machine::Tariff::Step& rate = tariff.steps[pc];
  machine::PricedAccess access = pricedAccessOf(program, step, code.directCallee(step));
  if (access.isBulk) {
    const ir::Constant* size = step.instruction->operands[2].constant;
    if (!size || size->kind != ir::ConstantKind::Scalar || size->bits[0] > program.map.size)
      return std::nullopt;
    access.size = size->bits[0];
  }

  const bool writes = access.destination != ir::none;
  const machine::Price perWord = rate.perWord + tariff.nvmRead * (access.source != ir::none ? 1 : 0) +
                                 tariff.nvmWrite * (writes ? 1 : 0);
  machine::Price ceiling =
      rate.fixed + rate.perUnit * rate.mask + perWord * wordsIn(access.size, program.map);
  if (writes && tariff.barrier) {
    const uint64_t blocks = tariff.barrier->blocksIn(access.size);
    if (blocks > maxInlineBlocks)
      return std::nullopt;
    ceiling += tariff.barrier->perStore + tariff.barrier->perNewBlock * blocks;
  }
  return ceiling.isWithin(maxInlinePrice) ? std::optional(ceiling) : std::nullopt;
}

} // namespace brownout::jit
