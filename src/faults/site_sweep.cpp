#include "faults/site_sweep.h"

#include "interp/interpreter.h"
#include "machine/diagnosis.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace brownout::faults {
namespace {

using machine::Fate;
using machine::Offset;
using machine::State;
using machine::TraceEvent;

// These bound the memory of a batch, which shares one walk through the failures.
constexpr size_t maxGroups = 1024;
constexpr size_t maxStarts = 65'536;
constexpr size_t maxStatesHeld = 16;
/// A trace to look for leftovers costs about as much as this many runs.
constexpr size_t minLinkedGroups = 3;

class ChangeFinder final : public machine::Tracer {
public:
  explicit ChangeFinder(ZeroedArray<uint64_t>& changesUntil) : changesUntil_(changesUntil) {}

private:
  void observe(std::span<const TraceEvent> events) override {
    for (const TraceEvent& event : events)
      for (unsigned i = 0; event.kind == TraceEvent::Kind::Write && i < event.size; ++i)
        if (static_cast<uint8_t>(event.flipped >> 8 * i) != 0)
          *(changesUntil_ + (event.offset + i)) = event.step(horizon) + 1;
  }

  ZeroedArray<uint64_t>& changesUntil_;
};

/// What lies between one start and the next.
class Gap final : public machine::Tracer {
public:
  Gap(const State& state, const uint64_t* changesUntil)
      : map_(state.program->map), changesUntil_(changesUntil), stackPointer_(state.top().stackPointer) {}

  bool tells = false;      ///< A replay across it may go another way.
  bool movesStack = false; ///< It leaves other leftovers than a restore at its end does.

private:
  void observe(std::span<const TraceEvent> events) override {
    for (const TraceEvent& event : events) {
      const Offset last = event.offset + event.size - 1;
      if (event.kind == TraceEvent::Kind::StackPointer) {
        movesStack = true;
        stackPointer_ = event.offset;
      } else if (event.kind <= TraceEvent::Kind::Write) {
        tells |= last >= map_.stack.begin && event.offset < stackPointer_;
        // A byte that the golden run changes no more holds the same after every later failure.
        const uint64_t settledBy = event.step(horizon) + (event.kind == TraceEvent::Kind::Write ? 1 : 0);
        for (Offset offset = event.offset; offset <= last && !tells; ++offset)
          tells = changesUntil_[offset] > settledBy && map_.fateOf(offset) != Fate::Restored;
      } else {
        tells |= event.kind != TraceEvent::Kind::Tear && event.kind != TraceEvent::Kind::Checkpoint;
      }
    }
  }

  const machine::MemoryMap& map_;
  const uint64_t* changesUntil_;
  Offset stackPointer_;
};

class LeftoverFinder final : public HazardTracer {
public:
  explicit LeftoverFinder(const State& start) : HazardTracer(start, true) {}

  bool found = false;

private:
  void onOverwrite(const TraceEvent& /*write*/, uint64_t /*step*/,
                   const Overwritten& /*overwritten*/) override {}
  void onLeftoverRead(const TraceEvent& /*read*/, uint64_t /*step*/, uint8_t /*bytes*/) override {
    found = true;
  }
  void onLostRead(const TraceEvent& /*read*/, uint64_t /*step*/) override {}
  void onEvent(const TraceEvent& /*event*/, uint64_t /*step*/) override {}
};

bool keepsWrites(const machine::MemoryMap& map) {
  return map.stackInNvm() || std::ranges::any_of(map.regions, [](const machine::Region& region) {
           return region.fate == Fate::Kept && region.range.size() > 0;
         });
}

} // namespace

SiteSweep::SiteSweep(Campaign& campaign, Injector& injector)
    : golden_(campaign.golden), selection_(campaign.selection), injector_(injector),
      prunes_(campaign.pruning.isOn),
      keepsWrites_(keepsWrites(golden_.program.map) || !golden_.replaysPlainly), ahead_(golden_.program),
      walker_(golden_.program), recovered_(golden_.program), pointsByPc_(golden_.program.code.steps.size()) {}

uint64_t SiteSweep::tryStarts(Stretch stretch, Tally& tally) {
  if (!changesUntil_) {
    ChangeFinder finder(changesUntil_.emplace(golden_.program.map.size));
    walker_ = ahead_;
    golden_.engine.run(walker_, {.clock = {golden_.run.steps, 0}, .tracer = &finder});
  }
  if (stretch.begin == 0)
    addStart(false, false);
  else
    golden_.engine.run(ahead_, {.clock = {stretch.begin - 1, 0}});
  uint64_t pairs = 0;
  for (Gap gap(ahead_, *changesUntil_ + 0);; gap.tells = gap.movesStack = false) {
    const uint64_t next = ahead_.checkpoints + 1;
    golden_.engine.run(
        ahead_, {.clock = {stretch.end - 1, 0}, .checkpoints = next, .tracer = prunes_ ? &gap : nullptr});
    if (ahead_.checkpoints != next)
      return pairs + tryBatch(tally);
    if (groups_.size() == maxGroups || starts_.size() == maxStarts || statesHeld_ == maxStatesHeld)
      pairs += tryBatch(tally);
    // A run that boots again is judged by another rule.
    const bool isLinked = prunes_ && golden_.replaysPlainly && !gap.tells && !groups_.empty() &&
                          groups_.back().recovery.hasCheckpoint();
    addStart(isLinked && !gap.movesStack, isLinked);
  }
}

void SiteSweep::addStart(bool joinsGroup, bool isLinked) {
  ahead_.output.clear();
  if (starts_.empty())
    walker_ = ahead_;
  if (!withSameSamples_ || withSameSamples_->samplesRead != ahead_.samplesRead) {
    withSameSamples_ = std::make_shared<State>(ahead_);
    ++statesHeld_;
  }
  if (!joinsGroup) {
    if (ahead_.checkpoints > 0)
      recovery_.save(ahead_);
    groups_.push_back({recovery_, ahead_.checkpoints, starts_.size(), isLinked, withSameSamples_});
  }
  starts_.push_back({ahead_.clock.step, groups_.size() - 1});
}

uint64_t SiteSweep::tryBatch(Tally& tally) {
  if (starts_.empty())
    return 0;
  injector_.follow(walker_);
  const uint64_t depth = *golden_.program.options.strategy.depth;
  uint64_t pairs = 0;
  activeBegin_ = activeEnd_ = 0;
  while (activeBegin_ < starts_.size() && walker_.isRunning() && walker_.clock.step < golden_.run.steps) {
    if (activeEnd_ < starts_.size() && starts_[activeEnd_].step == walker_.clock.step) {
      pairs += count(tally);
      ++activeEnd_;
    }
    if (const machine::Pc pc = userPc(walker_);
        activeBegin_ < activeEnd_ && selection_.hasStep(walker_.currentPc(), pc))
      visit(pc, tally);
    const machine::Effects effects = interp::advance(walker_);
    walker_.output.clear();
    if (std::exchange(endsClass_, false) || (effects.changedNvm && keepsWrites_) || effects.usedIo ||
        !prunes_) {
      pairs += count(tally);
      spans_.clear();
    }
    if (activeBegin_ < activeEnd_ && walker_.clock > Point{starts_[activeBegin_].step + depth, 0}) {
      pairs += count(tally);
      ++activeBegin_;
    }
  }
  pairs += count(tally);
  spans_.clear();
  starts_.clear();
  groups_.clear();
  statesHeld_ = 0;
  return pairs;
}

void SiteSweep::visit(machine::Pc pc, Tally& tally) {
  if (visits_.empty()) {
    judge(tally);
    startsByOutcome_ = {};
    for (const Span& span : spans_)
      startsByOutcome_[static_cast<size_t>(span.verdict.outcome)] += activeIn(span);
  }
  if (pointsByPc_[pc]++ == 0)
    visits_.push_back({pc, walker_.clock});
  for (const Outcome outcome : allOutcomes)
    if (const uint64_t starts = startsByOutcome_[static_cast<size_t>(outcome)]; starts > 0)
      tally.timeline.add(outcome, walker_.clock.step, starts);
}

uint64_t SiteSweep::activeIn(const Span& span) const {
  return std::clamp(span.end, activeBegin_, activeEnd_) - std::clamp(span.begin, activeBegin_, activeEnd_);
}

void SiteSweep::judge(Tally& tally) {
  while (spans_.size() > 1 && spans_.front().end <= activeBegin_)
    spans_.pop_front();
  for (size_t next = std::max(activeBegin_, spans_.empty() ? 0 : spans_.back().end); next < activeEnd_;
       next = spans_.back().end) {
    if (!extendsLastSpan(next))
      spans_.push_back(run(next, tally));
    const size_t group = starts_[next].group + 1;
    spans_.back().end = group < groups_.size() ? groups_[group].firstStart : starts_.size();
  }
}

bool SiteSweep::extendsLastSpan(size_t start) {
  const size_t group = starts_[start].group;
  if (spans_.empty() || spans_.back().end != start || !groups_[group].isLinked)
    return false;
  Span& span = spans_.back();
  if (!span.readsLeftovers) {
    const std::span<const Group> next = std::span(groups_).subspan(group);
    if (next.size() < minLinkedGroups || !std::ranges::all_of(next.first(minLinkedGroups), &Group::isLinked))
      return false;
    recover(span.begin);
    LeftoverFinder finder(recovered_);
    // A spin is noticed by looking ahead.
    const uint64_t end = llvm::SaturatingAdd(recovered_.clock.step, span.steps, 2 * Watchdog::maxSpinPeriod);
    golden_.engine.run(recovered_, {.clock = {end, 0}, .tracer = &finder});
    span.readsLeftovers = finder.found;
  }
  return !*span.readsLeftovers;
}

SiteSweep::Span SiteSweep::run(size_t start, Tally& tally) {
  // The group's checkpoint is that of its first start, which may be out of reach by now but ends alike.
  const Group& group = groups_[starts_[start].group];
  const Branch branch = branchAt(walker_, group.recovery, *group.withSameSamples);
  const auto allowedAfter = [&](uint64_t failure) {
    return llvm::SaturatingAdd(golden_.stepLimit, failure - starts_[group.firstStart].step);
  };
  recover(start);
  auto [verdict, completion] = injector_.finish(branch, recovered_, allowedAfter(walker_.clock.step));
  // A later failure of the class is allowed more steps, and with those the run might end.
  if (prunes_ && verdict.status == Status::StepLimit) {
    completion = injector_.finish(branch, recovered_, allowedAfter(golden_.run.steps)).second;
    endsClass_ |= completion.ending->status != Status::StepLimit;
  }
  tally.addRun(verdict, {{walker_.clock}, {Point{starts_[start].step, 0}}});
  return {start, start, std::move(verdict), std::min(completion.steps, allowedAfter(golden_.run.steps))};
}

void SiteSweep::recover(size_t start) {
  const Group& group = groups_[starts_[start].group];
  recovered_ = walker_;
  group.recovery.failAndRecover(recovered_);
  // So that it meets the golden run's landmarks at the same counts.
  recovered_.checkpoints = group.sitesPassed;
}

uint64_t SiteSweep::count(Tally& tally) {
  if (visits_.empty())
    return 0;
  uint64_t points = 0;
  for (const Visit& visit : visits_)
    points += pointsByPc_[visit.pc];
  Scenario scenario{{Point{}}, {Point{}}};
  for (const Span& span : spans_) {
    const uint64_t starts = activeIn(span);
    if (starts == 0)
      continue;
    scenario.checkpoints[0].step = starts_[std::max(span.begin, activeBegin_)].step;
    scenario.failures[0] = visits_.front().first;
    Tally::Entry& entry = tally.entryOf(span.verdict, scenario);
    if (span.verdict.outcome == Outcome::Correct) {
      entry.add(scenario, ir::none, points * starts);
      continue;
    }
    for (const Visit& visit : visits_) {
      scenario.failures[0] = visit.first;
      entry.add(scenario, visit.pc, pointsByPc_[visit.pc] * starts);
    }
  }
  for (const Visit& visit : visits_)
    pointsByPc_[visit.pc] = 0;
  visits_.clear();
  return points * (activeEnd_ - activeBegin_);
}

} // namespace brownout::faults
