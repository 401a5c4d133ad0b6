#include "machine/power.h"

#include "machine/stages.h"
#include "machine/versions.h"

namespace brownout::machine {

void cutPower(State& state, bool restoresAtOnce) {
  const MemoryMap& map = state.program->map;
  for (const RegionId id : allRegions) {
    const Region& region = map.regions[id];
    if (!map.inNvm(region.range.begin) &&
        (!restoresAtOnce || id == stackRegion || region.fate != Fate::Restored))
      state.memory.reset(id);
  }
  state.peripherals.cells.clear();
  state.clock.position = 0;
  state.hasHadFault = true;
  state.outputBytes = 0;
}

Digest digestOfNvm(const State& state) {
  const MemoryMap& map = state.program->map;
  const Digest digest = Digest{}.then(state.memory.pageDigests(nvmGlobalsRegion));
  return map.inNvm(map.heap.begin) ? digest.then(state.memory.pageDigests(heapRegion)) : digest;
}

void Checkpoint::save(const State& state) {
  const Program& program = *state.program;
  if (program.runtime)
    return;
  processor_ = state.processor;
  outputStates_ = state.outputStates;
  for (const RegionId region : allRegions)
    if (program.map.regions[region].fate == Fate::Restored && program.map.regions[region].range.size() > 0)
      image_.take(state.memory, region, program.options.strategy.savesUnusedStack ? 0 : stackPointer());

  versions_ = versionsAt(program, state.top().pc - 1);
  versionedBytes_.clear();
  if (!versions_)
    return;
  if (versions_->heap)
    image_.take(state.memory, heapRegion);
  for (const uint32_t variable : versions_->variables) {
    const std::span<const uint8_t> bytes = state.memory.bytes(rangeOfVariable(program, variable));
    versionedBytes_.insert(versionedBytes_.end(), bytes.begin(), bytes.end());
  }
}

void Checkpoint::restore(State& state) const {
  const Program& program = *state.program;
  for (size_t i = 0; i < state.outputStates.size(); ++i)
    if (program.options.outputs[i].restored)
      state.outputStates[i] = exists() ? outputStates_[i] : "";
  if (!exists()) {
    for (const RegionId id : allRegions)
      if (const Region& region = program.map.regions[id]; program.options.strategy.atSites &&
                                                          region.fate == Fate::Restored &&
                                                          program.map.inNvm(region.range.begin))
        state.memory.reset(id);
    if (program.runtime && !state.gauge)
      state.nvmAtFailure = digestOfNvm(state);
    boot(state);
    return;
  }
  state.processor = processor_;
  // The image leaves out the unwritten bytes at the low end of the stack.
  if (program.map.regions[stackRegion].fate == Fate::Restored)
    state.memory.erase({stackPointer(), program.map.stack.end});
  for (const RegionId region : allRegions)
    if (program.map.regions[region].fate == Fate::Restored)
      image_.restore(state.memory, region);

  if (!versions_)
    return;
  if (versions_->heap)
    image_.restore(state.memory, heapRegion);
  std::span<const uint8_t> rest = versionedBytes_;
  for (const uint32_t variable : versions_->variables) {
    const Range range = rangeOfVariable(program, variable);
    state.memory.write(range.begin, rest.first(range.size()));
    rest = rest.subspan(range.size());
  }
}

} // namespace brownout::machine
