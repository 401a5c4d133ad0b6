#include "energy/saver.h"

#include "energy/pricing.h"
#include "energy/routines.h"
#include "machine/meter.h"
#include "machine/versions.h"

#include <algorithm>
#include <ranges>

namespace brownout::energy {
namespace {

using machine::Fate;
using machine::Range;
using machine::State;
using strategies::Saves;

/// The program counter, the stack pointer and the status.
constexpr uint64_t fixedRegisters = 3;

} // namespace

Saver::Saver(const machine::Program& program, const supply::Device& device,
             const strategies::Strategy& strategy)
    : program_(program), map_(program.map), device_(device), strategy_(strategy),
      volatileGlobals_{map_.volatileGlobals.begin, map_.volatileGlobals.begin},
      liveWords_(program.code.steps.size(), ir::none) {
  const Rates rates(device);
  prices_ = {.frame = rates.of(routine::frame, 1, 1),
             .saveRegister = rates.of(routine::moveRegister, 0, 1),
             .restoreRegister = rates.of(routine::moveRegister, 1, 0),
             .saveSram = rates.of(routine::copyWord, 0, 1),
             .restoreSram = rates.of(routine::copyWord, 1, 0),
             .copyNvm = rates.of(routine::copyWord, 1, 1),
             .scanMarks = rates.of(routine::scanMarks),
             .logEntry = logEntryPrice(device, map_)};
  for (const machine::PlacedVariable& placed : map_.variables)
    if (map_.volatileGlobals.contains(placed.range.begin))
      volatileGlobals_.end = placed.range.end;
}

uint32_t Saver::liveWords(machine::Pc pc) {
  if (liveWords_[pc] == ir::none) {
    liveWords_[pc] = 0;
    for (const ir::ValueId value : program_.code.liveValues(pc))
      liveWords_[pc] += wordsIn(program_.code.functionAt(pc).function->values[value].type->storeSize, map_);
  }
  return liveWords_[pc];
}

Saver::Words Saver::wordsOf(const State& state) {
  // What does not fit in the registers is on a device's stack, though not on the model's.
  uint64_t live = fixedRegisters;
  for (const machine::Frame& frame : state.processor.frames)
    live += liveWords(&frame == &state.top() ? frame.pc : frame.pc + 1);
  const uint64_t spilled = live - std::min<uint64_t>(live, routine::registers);
  const bool knowsLiveness =
      strategy_.sites == strategies::Sites::Placed && strategy_.trigger == strategies::Trigger::Always;
  Words words{.registers = knowsLiveness ? live - spilled : routine::registers};

  const auto add = [&](machine::RegionId id, uint64_t bytes) {
    const machine::Region& region = map_.regions[id];
    const bool inNvm = id == machine::nvmGlobalsRegion || map_.inNvm(region.range.begin);
    const bool isLogged = inNvm && id != machine::stackRegion && strategy_.saves == Saves::UndoLog;
    if (region.fate == Fate::Restored && !isLogged)
      (inNvm ? words.nvm : words.sram) += wordsIn(bytes, map_);
  };
  add(machine::volatileGlobalsRegion, volatileGlobals_.size());
  add(machine::stackRegion, map_.stack.end - state.top().stackPointer + spilled * map_.wordSize);
  if (map_.regions[machine::heapRegion].fate == Fate::Restored)
    add(machine::heapRegion, state.memory.writtenHeap().size());
  add(machine::nvmGlobalsRegion, map_.nvmGlobals.size());
  const machine::Pc site = state.top().pc - 1;
  if (const machine::Versions* versions = state.top().pc > 0 ? versionsAt(program_, site) : nullptr)
    words.nvm += wordsIn(versionedVariableBytes(program_, site) +
                             (versions->heap ? state.memory.writtenHeap().size() : 0),
                         map_);
  if (strategy_.saves == Saves::AllVolatile)
    words.sram = wordsIn(device_.sramBytes, map_);
  return words;
}

Transfer Saver::saveOf(Words words) const {
  return {words.total() * map_.wordSize, prices_.frame + prices_.saveRegister * words.registers +
                                             prices_.saveSram * words.sram + prices_.copyNvm * words.nvm};
}

Transfer Saver::fullSave(const State& state) {
  return saveOf(wordsOf(state));
}

uint64_t Saver::changedWords(const State& state, Range range) const {
  uint64_t count = 0;
  for (size_t word = range.begin / map_.wordSize; word < wordsIn(range.end, map_); ++word)
    count += state.writtenBlocks[word] | writtenBefore_[word];
  return count;
}

Saver::Copies Saver::checkpoint(const State& state) {
  const Words words = wordsOf(state);
  return {strategy_.saves == Saves::Changed && saves_ >= 2 ? differentialSave(state, words) : saveOf(words),
          restoreOf(words)};
}

Transfer Saver::differentialSave(const State& state, Words words) const {
  uint64_t unchanged = 0;
  uint64_t marks = 0;
  for (const Range range : {volatileGlobals_, state.memory.writtenHeap()}) {
    if (range.size() == 0 || map_.inNvm(range.begin))
      continue;
    unchanged +=
        wordsIn(range.size(), map_) - std::min(changedWords(state, range), wordsIn(range.size(), map_));
    marks += wordsIn(range.size(), map_);
  }
  // The stack is saved from its pointer up to the highest word written, and always the whole top frame.
  for (machine::Offset end = map_.stack.end; !map_.stackInNvm() && end > state.top().base + map_.wordSize &&
                                             changedWords(state, {end - map_.wordSize, end}) == 0;
       end -= map_.wordSize)
    ++unchanged;
  words.sram -= std::min(words.sram, unchanged);
  Transfer transfer = saveOf(words);
  transfer.price += prices_.scanMarks * (marks / (8 * map_.wordSize) + 1);
  return transfer;
}

Transfer Saver::restoreOf(Words words) const {
  return {words.total() * map_.wordSize, prices_.frame + prices_.restoreRegister * words.registers +
                                             prices_.restoreSram * words.sram + prices_.copyNvm * words.nvm};
}

Transfer Saver::log(const State& state) const {
  if (strategy_.saves != Saves::UndoLog)
    return {};
  const auto blocksIn = [&](Range range) {
    return std::count(state.writtenBlocks.begin() + (range.begin >> routine::logBlockShift),
                      state.writtenBlocks.begin() + program_.tariff->barrier->blocksIn(range.end), 1);
  };
  const uint64_t blocks = blocksIn({0, map_.stack.begin}) + blocksIn({map_.stack.end, map_.size});
  return {blocks << routine::logBlockShift, prices_.logEntry * blocks};
}

void Saver::noteSaved(State& state) {
  ++saves_;
  if (strategy_.saves == Saves::Changed)
    writtenBefore_ = state.writtenBlocks;
  noteRestored(state);
}

void Saver::noteRestored(State& state) const {
  std::ranges::fill(state.writtenBlocks, 0);
}

} // namespace brownout::energy
