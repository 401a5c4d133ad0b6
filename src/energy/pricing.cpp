#include "energy/pricing.h"

#include "energy/routines.h"
#include "machine/context.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace brownout::energy {
namespace {

using machine::Service;
using machine::Tariff;

constexpr std::string_view delayFunction = "__brownout_delay";

Tariff weighCode(const machine::Program& program, const costs::ModuleCosts& costs,
                 const std::function<Price(const costs::Cost&)>& weigh) {
  const machine::Code& code = program.code;
  Tariff tariff{.edges = std::vector<Price>(code.edges.size())};
  for (const machine::Step& step : code.steps) {
    const costs::BlockCosts& block = costs.functions[step.function][step.block];
    const ir::Block& model = program.module->functions[step.function].blocks[step.block];
    const costs::InstructionCost& cost = block.instructions[step.instruction - model.instructions.data()];
    Tariff::Step& rate =
        tariff.steps.emplace_back(Tariff::Step{.fixed = weigh(cost.fixed), .perWord = weigh(cost.perWord)});
    if (cost.scaled) {
      rate.perUnit = weigh(cost.scaled->perUnit);
      rate.operand = cost.scaled->operand;
      rate.mask = cost.scaled->mask;
    }
    if (step.instruction->isTerminator())
      std::ranges::transform(block.edges, tariff.edges.begin() + step.detail, weigh);
  }
  std::ranges::transform(costs.routines, std::back_inserter(tariff.routines), weigh);
  return tariff;
}

void addRoutinesToCalls(const machine::Program& program, Tariff& tariff) {
  for (machine::Pc pc = 0; pc < tariff.steps.size(); ++pc)
    if (const uint32_t callee = program.code.directCallee(program.code.steps[pc]);
        callee != ir::none && program.callees[callee].service != Service::Body)
      tariff.steps[pc].fixed += tariff.routines[callee];
}

void priceDelays(const machine::Program& program, Price cycle, Tariff& tariff) {
  for (machine::Pc pc = 0; pc < tariff.steps.size(); ++pc) {
    const ir::Instruction& call = *program.code.steps[pc].instruction;
    if (const uint32_t callee = program.code.directCallee(program.code.steps[pc]);
        callee == ir::none || call.arguments.empty() ||
        program.module->functions[callee].name != delayFunction)
      continue;
    const ir::Constant* count = call.operands[0].constant;
    tariff.steps[pc] = count && count->kind == ir::ConstantKind::Scalar
                           ? Tariff::Step{.fixed = cycle * (count->bits[0] & UINT32_MAX)}
                           : Tariff::Step{.perUnit = cycle, .mask = UINT32_MAX};
  }
}

/// Beyond the call. Sleeping and booting are the circuit's.
Price runtimeCallPrice(const supply::Device& device, const machine::MemoryMap& map,
                       machine::RuntimeCall call) {
  const Rates rates(device);
  const uint64_t registers = contextSize(map) / map.wordSize;
  switch (call) {
  case machine::RuntimeCall::Save: return rates.of(routine::moveRegister, 0, 1) * registers;
  case machine::RuntimeCall::Resume: return rates.of(routine::moveRegister, 1, 0) * registers;
  case machine::RuntimeCall::Millivolts: return rates.of(device.voltageReading);
  default: return rates.of(routine::moveRegister);
  }
}

void priceCalls(const supply::Device& device, const machine::Program& program, Price site, Tariff& tariff) {
  const Rates rates(device);
  for (const ir::Function& function : program.module->functions) {
    Price& price = tariff.routines[function.index];
    const Service service = program.callees[function.index].service;
    if (const auto own = device.calls.find(function.name);
        own != device.calls.end() && service != Service::Body)
      price = rates.of(own->second);
    else if (service == Service::Checkpoint)
      price = site;
    else if (service == Service::Runtime)
      price = runtimeCallPrice(device, program.map,
                               static_cast<machine::RuntimeCall>(program.callees[function.index].index));
    else if (service == Service::Input)
      price = rates.of(device.input);
    else if (service == Service::Output)
      price = rates.of(device.output);
    else if (service == Service::Print)
      price = rates.of(device.print);
  }
}

machine::Range sramOf(const machine::MemoryMap& map) {
  const machine::Range below{map.constants.end, map.nvmBegin};
  const bool isUsed = !map.stackInNvm() || (map.heap.size() > 0 && !map.inNvm(map.heap.begin)) ||
                      std::ranges::any_of(map.variables, [&](const machine::PlacedVariable& placed) {
                        return below.contains(placed.range.begin);
                      });
  return isUsed ? below : machine::Range{};
}

} // namespace

Price sitePrice(const supply::Device& device, const strategies::Strategy& strategy) {
  using enum strategies::Trigger;
  const Rates rates(device);
  switch (strategy.trigger) {
  case LowVoltage: return rates.of(routine::callAndCompare) + rates.of(device.voltageReading);
  case TimerAndLowVoltage:
  case Timer:
  case AdaptiveTimer: return rates.of(routine::testFlag);
  default: return {};
  }
}

Price logEntryPrice(const supply::Device& device, const machine::MemoryMap& map) {
  const Rates rates(device);
  // The block and its address, and then the log's length.
  return rates.of(routine::copyWord, 1, 1) * ((1U << routine::logBlockShift) / map.wordSize + 1) +
         rates.of(routine::callAndCompare, 0, 1);
}

Tariff priceOn(const supply::Device& device, const machine::Program& program, const costs::ModuleCosts& costs,
               const strategies::Strategy* strategy) {
  const Rates rates(device);
  const machine::MemoryMap& map = program.map;
  Tariff tariff = weighCode(program, costs, [&](const costs::Cost& cost) {
    return map.stackInNvm() ? rates.of(cost, cost.stackReads, cost.stackWrites) : rates.of(cost);
  });
  priceCalls(device, program, strategy ? sitePrice(device, *strategy) : Price{}, tariff);
  addRoutinesToCalls(program, tariff);
  priceDelays(program, rates.of({.cycles = 1}), tariff);

  tariff.sram = sramOf(map);
  tariff.clockHertz = device.clockHertz;
  tariff.nvmRead = rates.of({}, 1, 0);
  tariff.nvmWrite = rates.of({}, 0, 1);
  if (strategy && strategy->saves == strategies::Saves::UndoLog)
    tariff.barrier = {routine::logBlockShift, rates.of(routine::markStore), logEntryPrice(device, map)};
  if (strategy && strategy->saves == strategies::Saves::Changed)
    tariff.barrier = {static_cast<unsigned>(std::countr_zero(map.wordSize)), rates.of(routine::markStore)};
  return tariff;
}

Tariff countInstructions(const machine::Program& program, const costs::ModuleCosts& costs) {
  Tariff tariff =
      weighCode(program, costs, [](const costs::Cost& cost) { return Price{ticksIn(cost.instructions)}; });
  addRoutinesToCalls(program, tariff);
  return tariff;
}

} // namespace brownout::energy
