#include "interp/stretch.h"

#include "interp/workspace.h"
#include "machine/step_price.h"

namespace brownout::interp {
namespace {

using machine::Action;
using machine::Price;

/// Bounds the host's stack in a build whose handlers call each other rather than jump, and the time between
/// two looks at whether the run has been cancelled.
constexpr uint64_t longestStretch = 512;

/// Of a step that a handler can take, unless it is a store under a write barrier.
Price priceOf(machine::Pc pc, const Workspace& work) {
  const machine::Program& program = work.program;
  const machine::Tariff& tariff = *program.tariff;
  const machine::Step& step = program.code.steps[pc];
  const Price own = ownPrice(program, tariff, pc, work.registers);
  if (step.action != Action::Load && step.action != Action::Store)
    return own;
  const bool isStore = step.action == Action::Store;
  const DecodedStep& access = work.steps[pc];
  const Price perWord = pricePerWord(tariff, program.map, *work.operand(&access, isStore ? 1 : 0), isStore);
  if (perWord == Price{})
    return own;
  return own + perWord * wordsIn((isStore ? access.from : access.to) / 8, program.map);
}

/// Gives the handlers one step at a time, so as to look at each.
template <bool IsPriced>
void walk(Workspace& work, uint64_t steps, const StretchLimits& limits) {
  machine::State& state = work.bus.state;
  const DecodedStep* step = work.enterTopFrame();
  uint64_t clock = state.clock.step;
  for (const uint64_t end = clock + steps; clock != end;) {
    Price spent;
    if constexpr (IsPriced) {
      const machine::Pc pc = work.pcOf(step);
      spent = state.spent + priceOf(pc, work);
      if (!spent.isWithin(limits.spent) ||
          (work.program.tariff->barrier && work.program.code.steps[pc].action == Action::Store))
        break;
    }
    work.end = clock + 1;
    step = step->handler(step, 1, work);
    if (work.untaken != 0)
      break;
    ++clock;
    if constexpr (IsPriced)
      state.spent = spent;
    if (!step)
      return;
    if (!limits.entries.empty() && limits.entries[work.pcOf(step)] != 0)
      break;
  }
  work.end = clock;
  work.updateState(step, 0);
}

void run(Workspace& work, uint64_t steps) {
  work.end = work.bus.state.clock.step + steps;
  const DecodedStep* first = work.enterTopFrame();
  if (const DecodedStep* next = first->handler(first, steps, work))
    work.updateState(next, work.untaken);
}

} // namespace

bool runStretch(machine::Bus& bus, const StretchLimits& limits) {
  const uint64_t steps = std::min(limits.steps, longestStretch);
  if (steps == 0)
    return false;
  const uint64_t start = bus.state.clock.step;
  Workspace work(bus, limits.tracer);
  if (work.program.tariff)
    walk<true>(work, steps, limits);
  else if (!limits.entries.empty())
    walk<false>(work, steps, limits);
  else
    run(work, steps);
  return bus.state.clock.step != start;
}

} // namespace brownout::interp
