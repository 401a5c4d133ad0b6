#include "machine/power.h"

#include "machine/stack.h"

namespace brownout::machine {

void Checkpoint::save(const State& state) {
  const MemoryMap& map = state.program->map;
  processor_ = state.processor;
  ranges_.assign(1, map.volatileGlobals);
  if (!map.inNvm(map.heap.begin))
    ranges_.push_back(state.memory.markedHeap());
  if (!map.stackInNvm())
    ranges_.push_back({state.top().stackPointer, map.stack.end});
  bytes_.clear();
  for (const Range range : ranges_)
    bytes_.insert(bytes_.end(), state.memory.data() + range.begin, state.memory.data() + range.end);
}

void Checkpoint::failAndRecover(State& state) const {
  state.memory.loseVolatile();
  state.clock.position = 0;
  if (!exists()) {
    boot(state);
    return;
  }
  state.processor = processor_;
  const uint8_t* next = bytes_.data();
  for (const Range range : ranges_) {
    state.memory.write(range.begin, {next, range.size()});
    next += range.size();
  }
}

} // namespace brownout::machine
