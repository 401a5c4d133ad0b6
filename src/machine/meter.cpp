#include "machine/meter.h"

#include "machine/host_call.h"
#include "machine/step_price.h"

namespace brownout::machine {
namespace {

void addBarrier(const State& state, const Tariff::Barrier& barrier, Offset offset, uint64_t size,
                Quote& quote) {
  const Offset first = offset >> barrier.blockShift;
  quote.blocks = {first, static_cast<Offset>(first + barrier.blocksIn(size))};
  if (state.program->map.stack.contains(offset))
    return;
  const uint8_t* blocks = state.writtenBlocks.data();
  quote.head += barrier.perStore +
                barrier.perNewBlock * std::count(blocks + quote.blocks.begin, blocks + quote.blocks.end, 0);
}

void addAccesses(const State& state, const Tariff& tariff, const Step& step, PricedAccess access,
                 Quote& quote) {
  const MemoryMap& map = state.program->map;
  const Operands operands(state.program->code, step, state.registers(state.top()));
  const auto wordOf = [&](uint32_t operand) { return lowWordOf(step, operands, operand); };
  // Any longer one traps.
  const uint64_t size = access.isBulk ? std::min<uint64_t>(wordOf(2), map.size) : access.size;
  if (size == 0)
    return;
  Price perWord;
  if (access.source != ir::none)
    perWord += pricePerWord(tariff, map, wordOf(access.source), false);
  if (access.destination != ir::none) {
    const Address address = wordOf(access.destination) & map.addressMask;
    perWord += pricePerWord(tariff, map, address, true);
    if (tariff.barrier && map.permits(address, size, true))
      addBarrier(state, *tariff.barrier, address - map.origin, size, quote);
  }
  if (access.isBulk) {
    quote.perWord = perWord + tariff.steps[state.top().pc].perWord;
    quote.words = wordsIn(size, map);
  } else {
    quote.head += perWord * wordsIn(size, map);
  }
}

} // namespace

PricedAccess pricedAccessOf(const Program& program, const Step& step, uint32_t callee) {
  const ir::Instruction& instruction = *step.instruction;
  switch (step.action) {
  case Action::Load: return {.source = 0, .size = instruction.type->storeSize};
  case Action::Store: return {.destination = 1, .size = instruction.operands[0].type->storeSize};
  case Action::Modify:
  case Action::CompareExchange: return {0, 0, instruction.operands[1].type->storeSize};
  default: break;
  }
  if (callee == ir::none || instruction.arguments.size() < 3)
    return {};
  const Service service = program.callees[callee].service;
  if (service != Service::Copy && service != Service::Fill)
    return {};
  return {.source = service == Service::Copy ? 1 : ir::none, .destination = 0, .isBulk = true};
}

Quote quoteNext(const State& state, const Tariff& tariff) {
  if (!state.processor.pending.empty())
    return {.perWord = state.processor.pending.front().perWord, .words = 1};
  const Program& program = *state.program;
  const Step& step = program.code.steps[state.top().pc];
  Quote quote{ownPrice(program, tariff, state.top().pc, state.registers(state.top()))};
  if (step.action == Action::Pure)
    return quote;
  const ir::Function* callee = calleeAt(state);
  if (callee && program.code.directCallee(step) == ir::none)
    quote.head += tariff.routines[callee->index];
  addAccesses(state, tariff, step, pricedAccessOf(program, step, callee ? callee->index : ir::none), quote);
  return quote;
}

void pay(State& state, const Quote& quote, Price price) {
  state.spent += price;
  if (quote.blocks.size() > 0)
    std::fill_n(state.writtenBlocks.begin() + quote.blocks.begin, quote.blocks.size(), 1);
  for (PendingWrite& write : state.processor.pending)
    write.perWord = quote.perWord;
}

} // namespace brownout::machine
