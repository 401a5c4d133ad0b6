#include "machine/power.h"

#include "machine/stack.h"

namespace brownout::machine {

void cutPower(State& state) {
  state.memory.loseVolatile();
  state.clock.position = 0;
}

void Checkpoint::save(const State& state) {
  const MemoryMap& map = state.program->map;
  processor_ = state.processor;
  outputStates_ = state.outputStates;
  const Range stack = state.program->options.strategy.savesUnusedStack
                          ? state.memory.markedStack()
                          : Range{state.top().stackPointer, map.stack.end};
  const Range used[] = {map.volatileGlobals, state.memory.markedHeap(), stack, map.nvmGlobals};
  ranges_.clear();
  bytes_.clear();
  for (size_t i = 0; i < map.regions.size(); ++i) {
    if (map.regions[i].fate != Fate::Restored)
      continue;
    ranges_.push_back(used[i]);
    bytes_.insert(bytes_.end(), state.memory.data() + used[i].begin, state.memory.data() + used[i].end);
  }
}

void Checkpoint::restore(State& state) const {
  const Program& program = *state.program;
  for (size_t i = 0; i < state.outputStates.size(); ++i)
    if (program.options.outputs[i].restored)
      state.outputStates[i] = exists() ? outputStates_[i] : "";
  if (!exists()) {
    boot(state);
    return;
  }
  state.processor = processor_;
  // All of the heap is restored, and what was not saved was unwritten.
  if (program.options.heapInNvm && program.map.fateOf(program.map.heap.begin) == Fate::Restored)
    state.memory.erase(state.memory.markedHeap());
  const uint8_t* next = bytes_.data();
  for (const Range range : ranges_) {
    state.memory.write(range.begin, {next, range.size()});
    next += range.size();
  }
}

} // namespace brownout::machine
