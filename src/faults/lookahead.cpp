#include "faults/lookahead.h"

#include <algorithm>

namespace brownout::faults {
namespace {

using machine::State;

constexpr size_t maxRecords = 8192;

} // namespace

void Lookahead::follow(const State& goldenState) {
  const bool goesBack = goldenState.clock.step < branchStep_;
  if (goesBack) {
    records_.clear();
    byState_.clear();
    byWrite_.clear();
  }
  branchStep_ = goldenState.clock.step;
  if (goesBack || !ahead_ || ahead_->clock < goldenState.clock)
    ahead_ = goldenState;
}

void Lookahead::extendFor(uint64_t stepsTaken) {
  State& state = *ahead_;
  const uint64_t end = golden_.run.steps;
  const uint64_t wanted =
      std::min(branchStep_ + (landmark_ == Landmark::Clock ? stepsTaken + 1 : 2 * stepsTaken), end);
  while (state.isRunning() && state.clock.step < wanted) {
    if (records_.size() == maxRecords) {
      // A few are kept from before the branch, since a damaged run may go back.
      if (records_[maxRecords / 8].step >= branchStep_)
        return;
      byState_.erase(records_.front().state);
      byWrite_.erase(records_.front().write);
      records_.pop_front();
    }
    std::optional<machine::Offset> written;
    if (landmark_ == Landmark::NvmWrite)
      written = pilot_.goToNvmWrite(state, wanted);
    else if (landmark_ == Landmark::Checkpoint)
      golden_.engine.run(state, {.clock = {end, 0}, .checkpoints = state.checkpoints + 1});
    else
      golden_.engine.run(state,
                         {.clock = {std::min((state.clock.step | (clockLandmarkSteps - 1)) + 1, end), 0}});
    state.output.clear();
    if (!state.isRunning() || (landmark_ == Landmark::NvmWrite && !written))
      continue;

    Record& record =
        records_.emplace_back(Record{state.clock.step, comparer_.digest(state, golden_.leftovers.ranges)});
    byState_.insert_or_assign(record.state, Sighting{state.clock.step, state.outputCalls});
    if (!written)
      continue;
    record.write = writeDigest(state, *written);
    if (const auto [found, isNew] = byWrite_.try_emplace(record.write, state.clock.step); !isNew)
      found->second.reset();
  }
}

const Lookahead::Sighting* Lookahead::find(const Digest& digest) const {
  const auto found = byState_.find(digest);
  return found == byState_.end() ? nullptr : &found->second;
}

std::optional<uint64_t> Lookahead::locate(const State& state, machine::Offset written) {
  const auto found = byWrite_.find(writeDigest(state, written));
  return found == byWrite_.end() ? std::nullopt : found->second;
}

Digest Lookahead::writeDigest(const State& state, machine::Offset written) {
  const machine::MemoryMap& map = golden_.program.map;
  return Digest{written, 0}
      .then(std::span(comparer_.processorWords(state)))
      .then(state.memory.bytes({written, std::min(written + map.wordSize, map.size)}));
}

} // namespace brownout::faults
