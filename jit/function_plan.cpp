#include "jit/function_plan.h"

#include <algorithm>

namespace brownout::jit {
namespace {

std::vector<Pc> stretchesOf(const Plan& plan, const machine::FunctionCode& code) {
  std::vector<Pc> starts;
  for (Pc pc = code.entry; pc < code.end; ++pc)
    if (plan.stretch[pc] == pc)
      starts.push_back(pc);
  return starts;
}

std::vector<Pc> pausesOf(const machine::Program& program, const Plan& plan, const machine::FunctionCode& code,
                         const Accesses& accesses) {
  std::vector<Pc> pauses;
  for (Pc pc = code.entry; pc < code.end; ++pc)
    if (plan.mayHandOver(program.code, pc))
      pauses.push_back(pc);
  for (const Guard& guard : accesses.guards)
    pauses.push_back(guard.pc);
  return pauses;
}

LiveValues liveValuesAt(const machine::Code& code, const std::vector<Pc>& steps) {
  LiveValues live;
  for (const Pc pc : steps)
    live.emplace(pc, code.liveValues(pc));
  return live;
}

} // namespace

bool Resumption::accepts(const machine::State& state) const {
  const machine::Word* registers = state.registers(state.top());
  const machine::Address frame = state.program->map.origin + state.top().base;
  return std::ranges::all_of(assumptions, [&](const Assumption& each) {
    return each.bounds.holds(registers[each.slot] - (each.origin == ir::none ? 0 : registers[each.origin]),
                             frame);
  });
}

FunctionPlan::FunctionPlan(const machine::Program& program, const Plan& plan,
                           const machine::FunctionCode& code, bool speculates)
    : live(liveValuesAt(program.code, stretchesOf(plan, code))),
      bounds(program, plan, code, live, speculates),
      accesses(program, plan, code, bounds, speculates && !plan.isShort[code.function->index]),
      entries(program, plan, code, live) {
  live.merge(liveValuesAt(program.code, pausesOf(program, plan, code, accesses)));
  for (const auto& [pc, landing] : entries.landings) {
    if (pc == ir::none || plan.reach[pc] == 0)
      continue;
    Resumption& resumption = resumptions[pc] = {landing.number};
    for (const ir::ValueId value : live.at(pc)) {
      if (bounds.isAssumed(value))
        resumption.assumptions.push_back({code.slots[value], bounds.of(value)});
      if (const std::optional<ValueBounds::Tie>& tie = bounds.tieOf(value))
        resumption.assumptions.push_back({code.slots[value],
                                          Bounds::exactly(tie->distance, bounds.of(value).bits),
                                          code.slots[tie->origin]});
    }
  }
}

} // namespace brownout::jit
