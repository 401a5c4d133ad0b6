#include "energy/profile.h"

#include "energy/pricing.h"
#include "interp/interpreter.h"
#include "machine/diagnosis.h"
#include "machine/meter.h"

#include <algorithm>
#include <map>

namespace brownout::energy {
namespace {

struct Total {
  Price price;
  uint64_t steps = 0;
};

/// Unlike `cyclesIn`, it keeps the fraction.
double cyclesOf(uint64_t ticks) {
  return static_cast<double>(ticks) / machine::ticksPerCycle;
}

std::vector<Profile::Row> rowsOf(const machine::Program& program, const std::vector<Total>& totals,
                                 bool byLine) {
  std::map<machine::SourcePlace, Profile::Row> byPlace;
  for (machine::Pc pc = 0; pc < totals.size(); ++pc) {
    if (totals[pc].steps == 0)
      continue;
    machine::SourcePlace place = placeOf(program, pc);
    place.column = 0;
    place.line = byLine ? place.line : 0;
    Profile::Row& row = byPlace.try_emplace(place, Profile::Row{place}).first->second;
    row.cycles += cyclesOf(totals[pc].price.ticks);
    row.joules += joulesOf(totals[pc].price);
    row.steps += totals[pc].steps;
  }
  std::vector<Profile::Row> rows;
  rows.reserve(byPlace.size());
  for (const auto& [place, row] : byPlace)
    rows.push_back(row);
  std::ranges::stable_sort(rows, std::greater(), &Profile::Row::cycles);
  return rows;
}

} // namespace

Profile profile(const machine::Program& program, const costs::ModuleCosts& costs, uint64_t steps) {
  const machine::Tariff instructions = countInstructions(program, costs);
  std::vector<Total> own(program.code.steps.size());
  std::vector<Total> ofUser(own.size());
  uint64_t instructionTicks = 0;
  machine::State state(program);
  while (state.isRunning() && state.clock.step < steps) {
    const machine::Pc pc = state.top().pc;
    const machine::Pc user = userPc(state);
    const Price before = state.spent;
    instructionTicks += quoteNext(state, instructions).wholeStep().ticks;
    interp::Interpreter().run(state, {.clock = {state.clock.step + 1, 0}});
    state.output.clear();
    for (Total* total : {&own[pc], &ofUser[user]}) {
      total->price += state.spent - before;
      ++total->steps;
    }
  }
  return {cyclesOf(state.spent.ticks), cyclesOf(instructionTicks), rowsOf(program, own, false),
          rowsOf(program, ofUser, true)};
}

} // namespace brownout::energy
