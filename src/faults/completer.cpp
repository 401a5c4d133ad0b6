#include "faults/completer.h"

#include "interp/interpreter.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <utility>

namespace brownout::faults {
namespace {

using machine::State;
using machine::Stop;

constexpr size_t maxGoldenSightings = 8192;
constexpr size_t maxGenerationBytes = size_t{32} << 20;
constexpr size_t bytesPerMemo = 128;
/// In a program with no checkpoints: the steps to a run's first look, and the most to walk for a landmark.
constexpr uint64_t firstLook = 32;
constexpr uint64_t maxWalk = 2048;

/// Interprets up to the end of the next step that writes NVM. Returns whether there was one in time.
bool walkToNvmWrite(State& state, uint64_t endStep) {
  bool wrote = false;
  while (state.isRunning() && (state.clock.position != 0 || (!wrote && state.clock.step < endStep)))
    wrote |= interp::advance(state).wroteNvm;
  return wrote && state.isRunning();
}

} // namespace

Completer::Completer(const Golden& golden, bool prunes)
    : golden_(golden), prunes_(prunes), watchdog_(golden.program, golden.engine), comparer_(golden.program) {}

void Completer::follow(const State& goldenState) {
  if (goldenState.clock.step < branchStep_) {
    ahead_.reset();
    goldenSightings_.clear();
    goldenByDigest_.clear();
  }
  branchStep_ = goldenState.clock.step;
  if (prunes_ && (!ahead_ || ahead_->clock < goldenState.clock))
    ahead_ = goldenState;
}

Completion Completer::finish(State& state, uint64_t extraSteps) {
  const uint64_t start = state.clock.step;
  watchdog_.start(state, llvm::SaturatingAdd(golden_.stepLimit, extraSteps),
                  golden_.run.steps + Watchdog::maxSpinPeriod);

  std::vector<Sighting> sightings;
  std::optional<Completion> rest;
  for (unsigned attempt = 0; prunes_ && !rest && state.isRunning() && attempt < 48; ++attempt)
    if (goToLandmark(state, attempt, start))
      rest = lookUp(state, state.clock.step - start, sightings);

  size_t newBytes = 0;
  if (!rest) {
    watchdog_.run(state, {});
    rest = Completion{endingOf(state, watchdog_.spin().place, golden_.globals)};
    newBytes = sizeof(Ending) + rest->ending->globals.size();
  }
  for (const OutputCall& call : state.output)
    newBytes += sizeof(OutputCall) + sizeof(Digest) + call.text.size();
  Completion whole{
      rest->ending, {std::exchange(state.output, {}), rest->output}, state.clock.step - start + rest->steps};
  remember(sightings, whole, start, newBytes);
  return whole;
}

bool Completer::goToLandmark(State& state, unsigned attempt, uint64_t start) {
  if (golden_.run.checkpoints > 0) {
    // Multiples of ever higher powers of two, so that runs which branch off at different places still meet.
    const uint64_t next = (state.checkpoints | ((uint64_t{1} << attempt) - 1)) + 1;
    return watchdog_.run(state, {.checkpoints = next}) == Stop::Checkpoint;
  }
  const uint64_t wait = firstLook << attempt;
  return watchdog_.run(state, {.clock = {start + wait, 0}}) == Stop::Clock &&
         walkToNvmWrite(state, state.clock.step + std::min({wait, maxWalk, watchdog_.stepsLeft(state)}));
}

std::optional<Completion> Completer::lookUp(const State& state, uint64_t stepsTaken,
                                            std::vector<Sighting>& sightings) {
  // Skipped steps count toward the limit.
  const auto holds = [&](const Completion& rest) {
    const uint64_t left = watchdog_.stepsLeft(state);
    switch (rest.ending->status) {
    case Status::StepLimit: return rest.steps >= left;
    case Status::Trapped: return rest.steps < left;
    default: return rest.steps <= left;
    }
  };

  lookAheadTo(branchStep_ + 2 * stepsTaken);
  const Digest live = comparer_.digest(state, golden_.leftovers.ranges);
  if (const auto found = goldenByDigest_.find(live); found != goldenByDigest_.end())
    if (Completion rest = golden_.completion.after(found->second.step, found->second.calls); holds(rest))
      return rest;

  // Which unused bytes a faulty run goes on to read is not known, so all must be the same.
  const Digest whole = machine::StateComparer::withDeadStack(live, state);
  for (const auto* generation : {&newer_, &older_})
    if (const auto found = generation->find(whole); found != generation->end() && holds(found->second))
      return found->second;
  sightings.push_back({whole, state.clock.step, state.output.size()});
  return std::nullopt;
}

void Completer::lookAheadTo(uint64_t step) {
  State& state = *ahead_;
  const uint64_t end = golden_.run.steps;
  while (state.isRunning() && state.clock.step < std::min(step, end)) {
    if (goldenSightings_.size() == maxGoldenSightings) {
      if (goldenSightings_[maxGoldenSightings / 8].step >= branchStep_)
        return;
      goldenByDigest_.erase(goldenSightings_.front().digest);
      goldenSightings_.pop_front();
    }
    const bool arrived =
        golden_.run.checkpoints > 0
            ? golden_.engine.run(state, {.clock = {end, 0}, .checkpoints = state.checkpoints + 1}) ==
                  Stop::Checkpoint
            : walkToNvmWrite(state, std::min(step, end));
    state.output.clear();
    if (!arrived)
      continue;
    const Sighting sighting{comparer_.digest(state, golden_.leftovers.ranges), state.clock.step,
                            state.outputCalls};
    goldenSightings_.push_back(sighting);
    goldenByDigest_.insert_or_assign(sighting.digest, sighting);
  }
}

void Completer::remember(const std::vector<Sighting>& sightings, const Completion& whole, uint64_t start,
                         size_t newBytes) {
  if (sightings.empty())
    return;
  newerBytes_ += newBytes + sightings.size() * bytesPerMemo;
  for (const Sighting& sighting : sightings)
    newer_.insert_or_assign(sighting.digest, whole.after(sighting.step - start, sighting.calls));
  if (newerBytes_ > maxGenerationBytes) {
    older_ = std::exchange(newer_, {});
    newerBytes_ = 0;
  }
}

} // namespace brownout::faults
