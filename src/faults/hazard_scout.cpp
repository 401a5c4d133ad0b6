#include "faults/hazard_scout.h"

#include "support/error.h"

#include <algorithm>

namespace brownout::faults {

using machine::TraceEvent;

HazardScout::HazardScout(const machine::State& start, uint64_t doubtfulUntil)
    : HazardTracer(start), depth_(program_.options.strategy.depth), doubtfulUntil_(doubtfulUntil) {
  if (depth_ && doubtfulUntil > 0)
    stretches_.push_back({0, doubtfulUntil});
}

void HazardScout::onOverwrite(const TraceEvent& /*write*/, uint64_t step, const Overwritten& overwritten) {
  if (overwritten.changed != 0)
    suspect(overwritten.lastRead, step);
}

void HazardScout::onLeftoverRead(const TraceEvent& read, uint64_t step, uint8_t bytes) {
  for (unsigned i = 0; i < read.size; ++i) {
    if ((bytes >> i & 1) == 0)
      continue;
    const size_t depth = map_.stack.end - 1 - (read.offset + i);
    readAsLeftover_.resize(std::max(readAsLeftover_.size(), depth + 1));
    readAsLeftover_[depth] = true;
  }
  leftoversEnd_ = step + 1;
}

void HazardScout::onEvent(const TraceEvent& event, uint64_t step) {
  switch (event.kind) {
  case TraceEvent::Kind::Tear:
    if (!tears_.empty() && tears_.back().step == step)
      tears_.back().points += event.offset;
    else if (step >= floor_)
      tears_.push_back({step, event.offset, tornPoints_});
    tornPoints_ += event.offset;
    break;
  case TraceEvent::Kind::Checkpoint:
    if (program_.options.strategy.atSites)
      return noteSite(step + 1);
    if (suspectSince_)
      add({*suspectSince_, step + 1});
    suspectSince_.reset();
    if (step + 1 < doubtfulUntil_)
      suspect(step + 1, step + 1);
    break;
  case TraceEvent::Kind::Input: suspect(step, step); break;
  case TraceEvent::Kind::Output:
    if (event.offset >= machine::OutputCall::firstDeclared &&
        program_.options.outputs[event.offset - machine::OutputCall::firstDeclared].suffersRepeats())
      suspect(step, step);
    break;
  default: break;
  }
}

void HazardScout::suspect(uint64_t cause, uint64_t step) {
  if (depth_ == 0)
    return;
  foundAny_ = true;
  suspectUntil_ = std::max(suspectUntil_, cause + 1);
  if (depth_)
    add({step + 1 - std::min(*depth_, step + 1), cause + 1});
  else
    suspectSince_ = suspectSince_.value_or(step);
}

void HazardScout::add(Stretch stretch) {
  if (!stretches_.empty() && stretch.begin <= stretches_.back().end)
    stretches_.back().end = std::max(stretches_.back().end, stretch.end);
  else if (stretch.end > floor_)
    stretches_.push_back(stretch);
}

void HazardScout::noteSite(uint64_t start) {
  ++startCount_;
  pointsBeforeStarts_ += start + tornPoints_;
  if (start >= floor_)
    starts_.push_back(start);
}

void HazardScout::forgetBefore(uint64_t step) {
  floor_ = step;
  while (!starts_.empty() && starts_.front() < step)
    starts_.pop_front();
  while (!stretches_.empty() && stretches_.front().end <= step)
    stretches_.pop_front();
  while (!tears_.empty() && tears_.front().step < step)
    tears_.pop_front();
}

std::vector<Stretch> HazardScout::suspectWithin(Stretch stretch) const {
  std::vector<Stretch> found(stretches_.begin(), stretches_.end());
  if (suspectSince_)
    found.push_back({*suspectSince_, machine::never});
  for (Stretch& each : found)
    each = {std::max(each.begin, stretch.begin), std::min(each.end, stretch.end)};
  std::erase_if(found, [](const Stretch& each) { return each.begin >= each.end; });
  return found;
}

uint64_t HazardScout::pointsWithin(Stretch stretch, uint64_t steps) const {
  using Wide = unsigned __int128;
  const uint64_t depth = std::min(depth_.value_or(0), steps);
  // From a checkpoint in step s, a failure can come at its own or a later point of s, at any point of the
  // next depth - 1 steps, or at the start of the step after those. First the starts of steps, then the tears.
  const auto laterStarts = [&](uint64_t step) { return std::min(depth, steps - 1 - step); };
  const uint64_t unclipped = std::clamp(steps - depth, stretch.begin, stretch.end);
  const uint64_t clipped = stretch.end - unclipped;
  Wide points = Wide{unclipped - stretch.begin} * (depth + 1) + Wide{clipped} * (steps - stretch.end) +
                Wide{clipped} * (clipped + 1) / 2;

  uint64_t earlierTears = 0;
  auto oldest = tears_.begin();
  const auto own = [&](const Tear& tear) {
    return tear.step >= stretch.begin && tear.step < stretch.end ? tear.points : 0;
  };
  for (const Tear& tear : tears_) {
    points += own(tear);
    if (depth == 0)
      continue;
    points += Wide{own(tear)} * (own(tear) + 1) / 2 + Wide{own(tear)} * laterStarts(tear.step);
    for (; oldest->step + depth <= tear.step; ++oldest)
      earlierTears -= own(*oldest);
    const uint64_t first = std::max(stretch.begin, tear.step + 1 - std::min(depth, tear.step + 1));
    const uint64_t earlierStarts = std::max(std::min(tear.step, stretch.end), first) - first;
    points += Wide{tear.points} * (earlierStarts + earlierTears);
    earlierTears += own(tear);
  }
  if (points > INT64_MAX)
    throw Error("there are more pairs of a checkpoint and a failure than can be counted; lower --depth");
  return points;
}

uint64_t HazardScout::pointsBefore(uint64_t step) const {
  const auto next = std::ranges::lower_bound(tears_, step, {}, &Tear::step);
  return step + (next == tears_.end() ? tornPoints_ : next->before);
}

uint64_t HazardScout::sitePairsWithin(Stretch stretch, uint64_t steps, uint64_t points) const {
  uint64_t pairs = 0;
  for (const uint64_t start : starts_)
    if (start >= stretch.begin && start < stretch.end)
      pairs += (*depth_ < steps - start ? pointsBefore(start + *depth_) + 1 : points) - pointsBefore(start);
  return pairs;
}

uint64_t HazardScout::allSitePairs(uint64_t points) const {
  using Wide = unsigned __int128;
  return std::min<Wide>(Wide{startCount_} * points - pointsBeforeStarts_, UINT64_MAX);
}

Leftovers HazardScout::leftovers() const {
  Leftovers found{.end = leftoversEnd_};
  for (size_t depth = readAsLeftover_.size(); depth-- > 0;) {
    const machine::Offset offset = map_.stack.end - 1 - depth;
    if (!readAsLeftover_[depth])
      continue;
    if (found.ranges.empty() || found.ranges.back().end != offset)
      found.ranges.push_back({offset, offset});
    ++found.ranges.back().end;
  }
  return found;
}

} // namespace brownout::faults
