#include "faults/register_worker.h"

#include "machine/diagnosis.h"
#include "machine/variables.h"

#include <algorithm>

namespace brownout::faults {

RegisterWorker::RegisterWorker(Campaign& campaign)
    : campaign_(campaign), injector_(campaign.golden, campaign.pruning),
      follower_(campaign.golden.program, campaign.golden.engine) {}

void RegisterWorker::sweep(Stretch part, Tally& tally) {
  follower_.moveTo({part.begin, 0});
  while (follower_.state().isRunning() && follower_.state().clock.step < part.end)
    if (const Value value = takeStep(); value.producer)
      tryBits(value, 0, value.bits, tally);
}

RegisterWorker::Value RegisterWorker::takeStep() {
  const machine::State& state = follower_.state();
  const machine::Program& program = *state.program;
  const machine::Pc pc = state.top().pc;
  Value value{.step = state.clock.step};
  if (program.code.steps[pc].action == machine::Action::Load)
    value.loadedFrom = *state.operand(program.code.steps[pc], 0) - program.map.origin;
  do
    follower_.advance();
  while (state.clock.position != 0);

  const machine::Step* step = producer(state, pc);
  if (!step)
    return value;
  const machine::Pc producerPc = step - program.code.steps.data();
  value.userPc = program.code.functionAt(producerPc).function->inLibrary ? userPc(state) : producerPc;
  const Selection& selection = campaign_.selection;
  if (selection.hasStep(producerPc, value.userPc) &&
      (!selection.filtersVariables() || selection.hasVariable(variableOf(value)))) {
    value.producer = step;
    value.bits = bitsOf(*step->instruction->type);
  }
  return value;
}

std::string RegisterWorker::variableOf(const Value& value) const {
  return value.loadedFrom ? variableNameAt(follower_.state(), *value.loadedFrom) : "";
}

void RegisterWorker::tryBits(const Value& value, uint64_t begin, uint64_t end, Tally& tally) {
  const machine::State& state = follower_.state();
  // Pruning rule 6: a flipped bit matters only if it is read.
  const auto [isRead, isNew] = isEverRead_.try_emplace(value.producer);
  if (isNew)
    isRead->second = std::ranges::binary_search(state.program->code.liveValues(state.top().pc),
                                                value.producer->instruction->result);
  const bool mayMatter = isRead->second || !campaign_.pruning.isOn;
  const std::string variable = variableOf(value);
  injector_.follow(state);
  for (uint64_t bit = begin; bit < end; ++bit) {
    const Scenario scenario = campaign_.flipOf(value.step, Flip::Target::Register, 0, bit);
    tally.addFlip(campaign_.golden,
                  mayMatter ? injector_.flip(state, value.producer, *scenario.flip) : std::nullopt, scenario,
                  value.userPc, variable, 1);
  }
}

} // namespace brownout::faults
