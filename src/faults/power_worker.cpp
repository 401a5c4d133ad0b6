#include "faults/power_worker.h"

#include "machine/diagnosis.h"

#include <algorithm>

namespace brownout::faults {
namespace {

/// Bounds what the scout holds.
constexpr uint64_t scoutingStride = uint64_t{1} << 18;

} // namespace

void addCleared(const Golden& golden, uint64_t points, Tally& tally) {
  // A failure before the first step is always one of them.
  Scenario atStart{{Point{}}};
  if (golden.program.options.strategy.isDynamic())
    atStart.checkpoints = atStart.failures;
  if (points > 0)
    tally.addHarmless(golden, atStart).add(atStart, ir::none, points);
}

PowerWorker::PowerWorker(Campaign& campaign)
    : golden_(campaign.golden), selection_(campaign.selection), prunes_(campaign.pruning.isOn),
      injector_(golden_, campaign.pruning), scoutState_(golden_.program),
      scout_(scoutState_, golden_.doubtfulUntil), pilot_(golden_),
      follower_(golden_.program, golden_.engine) {
  if (golden_.program.options.strategy.atSites)
    sites_.emplace(campaign, injector_);
  else if (golden_.program.options.strategy.isDynamic())
    walker_.emplace(golden_.program, golden_.engine);
}

void PowerWorker::sweep(Stretch part, Tally& tally) {
  const uint64_t steps = golden_.run.steps;
  const uint64_t lead =
      sites_ && golden_.sweepPoints ? 0 : std::min(golden_.program.options.strategy.depth.value_or(0), steps);
  const auto visit = [&](Stretch stretch) {
    return sites_    ? sites_->tryStarts(stretch, tally)
           : walker_ ? tryCheckpoints(stretch, tally)
                     : tryFailures(stretch, tally);
  };
  sameAsLast_ = nullptr;
  // The scout cannot tell which of the points that it clears are selected.
  // Nor does a replay from the boot retrace the golden run under a runtime, whose contexts show that it
  // booted again, and whose boot hook has to be seen at work.
  const std::optional<machine::Runtime>& runtime = golden_.program.runtime;
  if (!prunes_ || selection_.filtersSteps() ||
      (runtime && (golden_.run.checkpoints > 0 || runtime->onBoot))) {
    visit(part);
    return;
  }
  for (Stretch next{part.begin, part.begin}; next.end < part.end;) {
    next = {next.end, std::min(part.end, next.end + std::max(scoutingStride, lead))};
    scout_.forgetBefore(next.begin);
    golden_.engine.run(scoutState_, {.clock = {std::min(next.end + lead, steps), 0}, .tracer = &scout_});
    scoutState_.output.clear();
    uint64_t cleared =
        sites_ ? scout_.sitePairsWithin(next, steps, golden_.points) : scout_.pointsWithin(next, steps);
    for (const Stretch& stretch : scout_.suspectWithin(next))
      cleared -= visit(stretch);
    addCleared(golden_, cleared, tally);
    sameAsLast_ = nullptr;
  }
}

uint64_t PowerWorker::tryFailures(Stretch stretch, Tally& tally) {
  if (follower_.state().clock.step != stretch.begin)
    sameAsLast_ = nullptr;
  follower_.moveTo({stretch.begin, 0});
  uint64_t points = 0;
  uint64_t walked = 0;
  for (Scenario scenario{{Point{}}}; follower_.state().clock.step < stretch.end; ++points) {
    scenario.failures[0] = follower_.state().clock;
    failAndAdvance(follower_, scenario, 1, tally);
    // Harmless points need no place, so the rest of a long class of them is passed at native speed.
    if (!sameAsLast_) {
      walked = 0;
    } else if (++walked == Pilot::minLeap && sameAsLast_->verdict.outcome == Outcome::Correct &&
               !selection_.filtersSteps()) {
      const uint64_t from = follower_.state().clock.step;
      const uint64_t to = std::max(from, pilot_.nextEventfulStep(follower_.state(), stretch.end));
      follower_.moveTo(std::max(follower_.state().clock, {to, 0}));
      sameAsLast_->add(scenario, ir::none, to - from);
      points += to - from;
      walked = 0;
    }
  }
  return points;
}

uint64_t PowerWorker::tryCheckpoints(Stretch stretch, Tally& tally) {
  follower_.moveTo({stretch.begin, 0});
  uint64_t points = 0;
  std::vector<Point> alike;
  while (follower_.state().clock.step < stretch.end) {
    injector_.follow(follower_.state());
    walker_->branchFrom(follower_);
    // A replay from one checkpoint arrives at the next as if restored there, unless the step between them
    // tells.
    alike.clear();
    for (bool told = false; !told && follower_.state().clock.step < stretch.end;) {
      alike.push_back(follower_.state().clock);
      const machine::Effects effects = follower_.advance();
      told = effects.dependsOnCheckpoint || effects.usedIo || !golden_.replaysPlainly || !prunes_;
    }
    points += tryFailuresAfter(alike, tally);
  }
  return points;
}

uint64_t PowerWorker::tryFailuresAfter(const std::vector<Point>& checkpoints, Tally& tally) {
  const uint64_t depth = std::min(*golden_.program.options.strategy.depth, golden_.run.steps);
  Scenario scenario{{Point{}}, {Point{}}};
  uint64_t points = 0;
  sameAsLast_ = nullptr;
  auto first = checkpoints.begin();
  auto end = checkpoints.begin();
  for (Point failure = *first; failure.step < golden_.run.steps; failure = walker_->state().clock) {
    end = std::find_if(end, checkpoints.end(), [&](Point each) { return each > failure; });
    first = std::find_if(first, end,
                         [&](Point each) { return failure <= std::max(each, Point{each.step + depth, 0}); });
    if (first == end)
      break;
    scenario.checkpoints[0] = *first;
    scenario.failures[0] = failure;
    points += end - first;
    failAndAdvance(*walker_, scenario, end - first, tally);
    if (!walker_->state().isRunning())
      break;
  }
  return points;
}

void PowerWorker::failAndAdvance(Follower& at, const Scenario& scenario, uint64_t points, Tally& tally) {
  if (const machine::Pc pc = userPc(at.state()); selection_.hasStep(at.state().currentPc(), pc)) {
    if (!sameAsLast_ && !walker_)
      injector_.follow(at.state());
    if (!sameAsLast_)
      sameAsLast_ = &tally.addRun(injector_.fail(at), scenario);
    sameAsLast_->add(scenario, pc, points);
    tally.timeline.add(sameAsLast_->verdict.outcome, scenario.failures[0].step, points);
  }
  if (!at.state().isRunning())
    return;
  const machine::Effects effects = at.advance();
  if (effects.changedNvm || effects.usedIo || effects.checkpointed || !prunes_)
    sameAsLast_ = nullptr;
}

} // namespace brownout::faults
