#include "faults/multiple_failures.h"

#include "machine/diagnosis.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace brownout::faults {
namespace {

using machine::State;

/// Bounds the memo, in entries of its tallies and places of those entries.
constexpr size_t maxRemembered = 400'000;
/// Each holds a tally until its run has been swept. The rest of a longer run is one window.
constexpr size_t maxWindows = 4096;

/// Scenarios are remembered on a clock that starts at zero. The amount wraps.
Scenario shifted(Scenario scenario, uint64_t amount) {
  for (std::vector<Point>* points : {&scenario.failures, &scenario.checkpoints})
    for (Point& point : *points)
      point.step += amount;
  return scenario;
}

Scenario joined(Scenario first, const Scenario& rest) {
  first.failures.insert(first.failures.end(), rest.failures.begin(), rest.failures.end());
  first.checkpoints.insert(first.checkpoints.end(), rest.checkpoints.begin(), rest.checkpoints.end());
  return first;
}

Digest historyDigest(Digest digest, const Branch& branch, const Leg& open, bool hasInputs) {
  const uint64_t numbers[] = {branch.outputCalls, branch.bootedAgain, branch.samplesRead,
                              hasInputs ? branch.point.step : 0};
  digest = digest.then(numbers, sizeof numbers);
  const auto add = [&](const Leg& leg) {
    for (const OutputCall& call : leg.calls)
      digest = digest.then(&call.channel, sizeof call.channel).then(std::span(call.text));
    digest = digest.then(std::span(leg.callsBeforeSamples)).then(std::span(leg.nextSamples));
  };
  for (const Leg& leg : branch.legs)
    if (hasInputs || !leg.calls.empty())
      add(leg);
  add(open);
  return digest;
}

class MultipleFailureWorker final : public Worker {
public:
  explicit MultipleFailureWorker(Campaign& campaign)
      : campaign_(campaign), golden_(campaign.golden), depth_(golden_.program.options.strategy.depth),
        injector_(golden_, campaign.pruning), watchdog_(golden_.program, golden_.engine),
        comparer_(golden_.program) {
    for (unsigned i = 0; i < campaign.options.failures; ++i)
      levels_.emplace_back(golden_);
  }

  void sweep(Stretch part, Tally& tally) override {
    counter_ = &tally;
    // So that the number of runs does not depend on which parts a thread gets.
    remembered_.clear();
    rememberedSize_ = 0;
    levels_[0].run.moveTo({part.begin, 0});
    levels_[0].end = golden_.run.steps;
    walk(0, part.end, tally);
  }

private:
  /// The run that has had so many failures.
  struct Level {
    explicit Level(const Golden& golden)
        : run(golden.program, golden.engine), walker(run), recovered(golden.program) {}

    Follower run;
    Follower walker; ///< Under a dynamic strategy, it goes on from each checkpoint.
    uint64_t end = 0;
    Branch history; ///< Up to its last failure.
    Leg leg;        ///< Since then.

    // Of the failure being tried.
    State recovered;
    Recovery recovery;
    Branch branch;
    Completion completion;
    uint64_t allowed = 0;
  };

  /// Tries the failures, or under a dynamic strategy the checkpoints, up to a step or with `toCheckpoint`
  /// just past the next checkpoint.
  void walk(size_t level, uint64_t end, Tally& tally, bool toCheckpoint = false) {
    Level& own = levels_[level];
    if (!depth_) {
      tryFailures(level, own.run, own.leg, {end, 0}, toCheckpoint, tally);
      return;
    }
    for (; own.run.state().isRunning() && own.run.state().clock.step < end;
         advance(level, own.run, own.leg)) {
      if (!own.run.canBranch())
        continue;
      const Point checkpoint = own.run.state().clock;
      if (level == 0)
        injector_.follow(own.run.state());
      own.walker.branchFrom(own.run);
      Leg leg = own.leg;
      const Point last =
          std::max(checkpoint, {llvm::SaturatingAdd(checkpoint.step, std::min(*depth_, own.end)), 0});
      tryFailures(level, own.walker, leg, std::min<Point>({last.step, last.position + 1}, {own.end, 0}),
                  false, tally);
    }
  }

  void tryFailures(size_t level, Follower& at, Leg& leg, Point end, bool toCheckpoint, Tally& tally) {
    Tally::Entry* entry = nullptr;
    Scenario first;
    uint64_t alike = 0;
    StepCounts alikeSteps; // Only of first failures.
    const auto closeClass = [&] {
      if (alike > 0 && level + 1 < levels_.size()) {
        const Tally further = sweepRecovered(level);
        tally.merge(further, alike, [&](const Scenario& rest) {
          return joined(first, shifted(rest, first.failures[0].step));
        });
        for (const Outcome outcome : allOutcomes)
          if (StepCounts* counts = level == 0 ? tally.timeline.of(outcome) : nullptr)
            counts->merge(alikeSteps, further.pointsWith(outcome));
      }
      alikeSteps = {};
      entry = nullptr;
      alike = 0;
    };
    for (bool goesOn = true; goesOn && at.state().isRunning() && at.state().clock < end;) {
      const machine::Pc pc = userPc(at.state());
      if (campaign_.selection.hasStep(at.state().currentPc(), pc)) {
        const Scenario scenario{{at.state().clock},
                                depth_ ? std::vector{at.checkpointPoint()} : std::vector<Point>()};
        if (!entry) {
          first = scenario;
          entry = &tally.addRun(fail(level, at, leg), scenario);
          if (&tally != counter_)
            counter_->countRun();
        }
        entry->add(scenario, pc);
        ++alike;
        if (level == 0) {
          alikeSteps.add(scenario.failures[0].step);
          tally.timeline.add(entry->verdict.outcome, scenario.failures[0].step);
        }
      }
      const machine::Effects effects = advance(level, at, leg);
      // The replay comes on top of the limit, so a run that meets the limit goes further after each later
      // failure.
      const bool isCutOff = depth_ && entry && levels_[level].completion.ending->status == Status::StepLimit;
      if (effects.changedNvm || effects.usedIo || effects.checkpointed || isCutOff || !campaign_.pruning.isOn)
        closeClass();
      goesOn = !toCheckpoint || !effects.checkpointed;
    }
    closeClass();
  }

  static machine::Effects advance(size_t level, Follower& at, Leg& leg) {
    const uint64_t samples = at.state().samplesRead;
    const machine::Effects effects = at.advance(level == 0 ? nullptr : &leg.calls);
    if (level > 0 && at.state().samplesRead != samples)
      leg.callsBeforeSamples.push_back(leg.calls.size());
    return effects;
  }

  Verdict fail(size_t level, const Follower& at, const Leg& leg) {
    Level& own = levels_[level];
    if (level == 0 && !depth_)
      injector_.follow(at.state());
    own.branch = level == 0 ? branchAt(at) : own.history;
    if (level == 0 && !golden_.program.samples.empty()) {
      // The follower moves on, to another window perhaps, before the runs that stem from here are swept.
      rolledBackTo_ = at.windowStart();
      own.branch.rolledBackTo = &*rolledBackTo_;
    }
    if (level > 0) {
      own.branch.legs.push_back({leg.calls, leg.callsBeforeSamples, at.state().nextSamples});
      own.branch.bootedAgain |= !at.recovery().hasCheckpoint();
    }
    own.recovered = at.state();
    own.recovery = at.recovery();
    own.recovery.failAndRecover(own.recovered);
    own.allowed = stepsAllowedAfter(golden_, at);
    auto [verdict, completion] = injector_.finish(own.branch, own.recovered, own.allowed);
    own.completion = std::move(completion);
    return verdict;
  }

  /// All further failures of the run that the last failure at `level` left, on a clock that starts at its
  /// recovery.
  Tally sweepRecovered(size_t level) {
    const Level& parent = levels_[level];
    Level& own = levels_[level + 1];
    const uint64_t start = parent.recovered.clock.step;
    const Status status = parent.completion.ending->status;
    own.history = parent.branch;
    own.leg = {parent.recovered.output};
    own.run.takeUp(parent.recovered, parent.recovery);
    own.end = llvm::SaturatingAdd(start, parent.allowed);
    if (status == Status::Halted)
      own.end = std::min(own.end, watchdog_.haltingStep(own.run.state(), start + parent.completion.steps));

    // Each window's tally covers it and all that follow, unless where the run is stopped depends on its past.
    const bool endsItself = status == Status::Exited || status == Status::Trapped;
    struct Window {
      std::optional<Digest> key;
      uint64_t start;
      Tally tally;
    };
    std::deque<Window> windows;
    Tally rest;
    uint64_t restStart = start;
    while (own.run.state().isRunning() && own.run.state().clock.step < own.end) {
      const std::optional<Digest> key =
          windows.size() < maxWindows ? keyOf(level + 1, endsItself) : std::nullopt;
      if (const auto found = key ? remembered_.find(*key) : remembered_.end(); found != remembered_.end()) {
        rest = found->second;
        restStart = own.run.state().clock.step;
        break;
      }
      windows.push_back({key, own.run.state().clock.step});
      walk(level + 1, own.end, windows.back().tally, key && endsItself);
    }
    for (; !windows.empty(); windows.pop_back()) {
      const Window& window = windows.back();
      Tally both;
      both.merge(window.tally, 1, [&](const Scenario& each) { return shifted(each, -window.start); });
      both.merge(rest, 1, [&](const Scenario& each) { return shifted(each, restStart - window.start); });
      rest = std::move(both);
      restStart = window.start;
      if (window.key)
        remember(*window.key, rest);
    }
    return rest;
  }

  /// For a run that is at a checkpoint or has just recovered, so that its checkpoint follows from its state.
  std::optional<Digest> keyOf(size_t level, bool endsItself) {
    if (!campaign_.pruning.isOn || (!golden_.replaysPlainly && !golden_.program.runtime))
      return std::nullopt;
    const Level& own = levels_[level];
    const State& state = own.run.state();
    const Digest place{level * 2 + (own.run.recovery().hasCheckpoint() ? 1 : 0),
                       endsItself ? 0 : own.end - state.clock.step};
    const Digest whole = machine::StateComparer::withDeadStack(comparer_.digest(state, {}), state);
    return historyDigest(whole.then(&place, sizeof place), own.history, own.leg,
                         !golden_.program.samples.empty());
  }

  void remember(const Digest& key, const Tally& tally) {
    for (const auto& [ending, entry] : tally.entries)
      rememberedSize_ += 4 + entry.bySteps.size();
    if (rememberedSize_ > maxRemembered) {
      remembered_.clear();
      rememberedSize_ = 0;
    }
    remembered_.insert_or_assign(key, tally);
  }

  Campaign& campaign_;
  const Golden& golden_;
  std::optional<uint64_t> depth_;
  Injector injector_;
  Watchdog watchdog_;
  machine::StateComparer comparer_;
  std::deque<Level> levels_;
  std::optional<State> rolledBackTo_;
  Tally* counter_ = nullptr;
  std::unordered_map<Digest, Tally, Digest::Hash> remembered_;
  size_t rememberedSize_ = 0;
};

} // namespace

std::unique_ptr<Worker> makeMultipleFailureWorker(Campaign& campaign) {
  return std::make_unique<MultipleFailureWorker>(campaign);
}

} // namespace brownout::faults
