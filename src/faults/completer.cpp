#include "faults/completer.h"

#include <algorithm>
#include <utility>

namespace brownout::faults {
namespace {

using machine::State;
using machine::Stop;

constexpr size_t maxGenerationBytes = size_t{16} << 20;
constexpr size_t bytesPerMemo = 128;
constexpr unsigned maxAttempts = 24;
/// Where landmarks are writes to NVM: the steps to a run's first look, and how far each goes for a write.
constexpr uint64_t firstLook = 8;
constexpr uint64_t maxSearch = 65'536;

/// The next multiple of a power of two. Runs that branch off at different places still meet at these.
uint64_t nextMultiple(uint64_t count, uint64_t power) {
  return (count | (power - 1)) + 1;
}

/// How many times further than the first each look is.
uint64_t reachOf(unsigned attempt) {
  return uint64_t{1} << (attempt < 2 ? attempt : 2 * attempt - 1);
}

} // namespace

Pruning::Pruning(const Golden& golden, bool isOn, bool flipsBits)
    : isOn(isOn), landmark(golden.run.checkpoints > 0 ? Landmark::Checkpoint
                           : flipsBits                ? Landmark::Clock
                                                      : Landmark::NvmWrite),
      index(golden) {}

Completer::Completer(const Golden& golden, Pruning& pruning)
    : golden_(golden), pruning_(pruning), watchdog_(golden.program, golden.engine, pruning.isOn),
      comparer_(golden.program), lookahead_(golden, pruning.landmark), pilot_(golden) {}

void Completer::follow(const State& goldenState) {
  if (pruning_.isOn)
    lookahead_.follow(goldenState);
}

Completion Completer::finish(State& state, uint64_t maxSteps) {
  start_ = state.clock.step;
  skipped_ = 0;
  sightings_.clear();
  watchdog_.start(state, maxSteps, golden_.run.steps + 64 * Watchdog::maxSpinPeriod);

  std::optional<Completion> rest = pruning_.isOn ? seekShortcut(state) : std::nullopt;
  size_t newBytes = 0;
  if (!rest) {
    watchdog_.run(state, {});
    rest = Completion{endingOf(state, watchdog_.spin().place, golden_.globals)};
    newBytes = sizeof(Ending) + rest->ending->globals.size();
  }
  for (const OutputCall& call : state.output)
    newBytes += sizeof(OutputCall) + sizeof(Digest) + call.text.size();
  Completion whole{
      rest->ending, {std::exchange(state.output, {}), rest->output}, state.clock.step - start_ + rest->steps};
  remember(whole, newBytes);
  // The index holds no runtime's contexts, so no run could go on from it.
  if (pruning_.isOn && !golden_.program.runtime)
    pruning_.index.noteExecuted(state.clock.step - start_ - skipped_);
  return whole;
}

std::optional<Completion> Completer::seekShortcut(State& state) {
  lag_ = pruning_.landmark == Landmark::NvmWrite ? std::nullopt : std::optional<uint64_t>(0);
  for (unsigned attempt = 0; state.isRunning() && attempt < maxAttempts; ++attempt) {
    if (const std::optional<size_t> boundary = nextBoundary(state, attempt)) {
      if (std::optional<Completion> rest = skipFrom(state, *boundary))
        return rest;
      lag_.reset();
    } else if (goToLandmark(state, attempt)) {
      if (std::optional<Completion> rest = lookUp(state, skipped_ == 0))
        return rest;
    }
  }
  return std::nullopt;
}

bool Completer::goToLandmark(State& state, unsigned attempt) {
  if (pruning_.landmark == Landmark::Checkpoint)
    return watchdog_.run(state, {.checkpoints = nextMultiple(state.checkpoints, reachOf(attempt))}) ==
           Stop::Checkpoint;
  if (pruning_.landmark == Landmark::Clock)
    return watchdog_.run(state,
                         {.clock = {nextMultiple(state.clock.step, clockLandmarkSteps * reachOf(attempt)),
                                    0}}) == Stop::Clock;

  const uint64_t wait = firstLook * reachOf(attempt);
  if (watchdog_.run(state, {.clock = {state.clock.step + wait, 0}}) != Stop::Clock)
    return false;
  pilot_.forget();
  const std::optional<machine::Offset> written =
      pilot_.goToNvmWrite(state, state.clock.step + std::min(maxSearch, watchdog_.stepsLeft(state)));
  if (!written || skipped_ > 0)
    return written.has_value();
  lookahead_.extendFor(state.clock.step - start_);
  if (const std::optional<uint64_t> step = lookahead_.locate(state, *written))
    lag_ = state.clock.step - *step;
  return true;
}

std::optional<size_t> Completer::nextBoundary(const State& state, unsigned attempt) const {
  const GoldenIndex* index = pruning_.index.get();
  if (!index || !lag_ || attempt == 0)
    return std::nullopt;
  const auto& boundaries = index->boundaries();
  const bool byCheckpoint = pruning_.landmark == Landmark::Checkpoint;
  const auto position = byCheckpoint ? &GoldenIndex::Boundary::checkpoints : &GoldenIndex::Boundary::step;
  const uint64_t here = byCheckpoint ? state.checkpoints : state.clock.step - *lag_;
  const auto next = std::ranges::upper_bound(boundaries, here, {}, position);
  if (next == boundaries.end() ||
      (*next).*position - here > reachOf(attempt) * (byCheckpoint ? 1 : clockLandmarkSteps))
    return std::nullopt;
  return next - boundaries.begin();
}

std::optional<Completion> Completer::skipFrom(State& state, size_t boundary) {
  const GoldenIndex& index = *pruning_.index.get();
  const bool byCheckpoint = pruning_.landmark == Landmark::Checkpoint;
  for (size_t gap = 1; boundary < index.boundaries().size(); boundary = nextMultiple(boundary, gap)) {
    const GoldenIndex::Boundary& next = index.boundaries()[boundary];
    const machine::Limits limits = byCheckpoint ? machine::Limits{.checkpoints = next.checkpoints}
                                                : machine::Limits{.clock = {next.step + *lag_, 0}};
    if (watchdog_.run(state, limits) == Stop::Ended)
      break;
    if (std::optional<Completion> rest = lookUp(state, skipped_ == 0))
      return rest;
    const uint64_t before = state.clock.step;
    const std::optional<size_t> segments = index.skip(state, boundary, watchdog_.stepsLeft(state), comparer_);
    if (!segments && !byCheckpoint)
      break;
    skipped_ += state.clock.step - before;
    boundary += segments.value_or(0);
    gap = segments > 0 ? 1 : 4 * gap;
  }
  return std::nullopt;
}

std::optional<Completion> Completer::lookUp(const State& state, bool mayRejoin) {
  // Skipped steps count toward the limit.
  const auto holds = [&](const Completion& rest) {
    const uint64_t left = watchdog_.stepsLeft(state);
    switch (rest.ending->status) {
    case Status::StepLimit: return rest.steps >= left;
    case Status::Trapped: return rest.steps < left;
    default: return rest.steps <= left;
    }
  };

  if (mayRejoin)
    lookahead_.extendFor(state.clock.step - start_);
  const Digest live = comparer_.digest(state, golden_.leftovers.ranges);
  if (const Lookahead::Sighting* found = lookahead_.find(live))
    if (Completion rest = golden_.completion.after(found->step, found->outputCalls); holds(rest))
      return rest;

  // Which unused bytes a faulty run goes on to read is not known, so all must be the same.
  const Digest whole = machine::StateComparer::withDeadStack(live, state);
  for (const auto* generation : {&newer_, &older_})
    if (const auto found = generation->find({whole.low, whole.high});
        found != generation->end() && holds(found->second))
      return found->second;
  sightings_.push_back({whole, state.clock.step, state.output.size()});
  return std::nullopt;
}

void Completer::remember(const Completion& whole, size_t newBytes) {
  if (sightings_.empty())
    return;
  newerBytes_ += newBytes + sightings_.size() * bytesPerMemo;
  for (const Sighting& sighting : sightings_)
    newer_[{sighting.digest.low, sighting.digest.high}] = whole.after(sighting.step - start_, sighting.calls);
  if (newerBytes_ > maxGenerationBytes) {
    older_.swap(newer_);
    newer_.clear();
    newerBytes_ = 0;
  }
}

} // namespace brownout::faults
