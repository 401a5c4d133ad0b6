#include "faults/fault_space.h"

#include "faults/register_worker.h"
#include "faults/straight_runs.h"
#include "machine/diagnosis.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace brownout::faults {
namespace {

class RegisterSpace final : public FaultSpace {
public:
  explicit RegisterSpace(Campaign& campaign)
      : worker_(campaign), straight_(campaign.golden.program.code.steps.size()) {
    // What a filter selects can depend on the state.
    if (campaign.selection.filtersSteps() || campaign.selection.filtersVariables())
      return;
    straight_ = straightRunLengths(campaign.golden.program);
    for (const machine::Step& step : campaign.golden.program.code.steps)
      bitsBefore_.push_back(bitsBefore_.back() + (producesValue(step) ? bitsOf(*step.instruction->type) : 0));
  }

  uint64_t count(Stretch stretch) override {
    Follower& follower = worker_.follower();
    const machine::State& state = follower.state();
    uint64_t faults = 0;
    for (follower.moveTo({stretch.begin, 0}); state.clock.step < stretch.end;) {
      const machine::Pc pc = state.top().pc;
      if (const uint64_t steps = std::min<uint64_t>(straight_[pc], stretch.end - state.clock.step);
          steps > 1) {
        faults += bitsBefore_[pc + steps] - bitsBefore_[pc];
        follower.advanceStraight(steps);
      } else {
        faults += worker_.takeStep().bits;
      }
    }
    return faults;
  }

  void tryFaults(Stretch stretch, const std::vector<uint64_t>& numbers, Tally& tally) override {
    worker_.follower().moveTo({stretch.begin, 0});
    RegisterWorker::Value value;
    uint64_t before = 0;
    for (const uint64_t number : numbers) {
      for (; number >= before + value.bits; value = worker_.takeStep())
        before += value.bits;
      worker_.tryBits(value, number - before, number - before + 1, tally);
    }
  }

private:
  RegisterWorker worker_;
  std::vector<uint32_t> straight_;
  std::vector<uint64_t> bitsBefore_{
      0}; ///< By step: those of the values of all the steps before it in the code.
};

class MemorySpace final : public FaultSpace {
public:
  MemorySpace(Campaign& campaign, const DataMemory& memory)
      : campaign_(campaign), memory_(memory), injector_(campaign.golden, campaign.pruning),
        follower_(campaign.golden.program, campaign.golden.engine), surveyor_(follower_) {}

  uint64_t count(Stretch stretch) override {
    selected_.clear();
    if (!campaign_.selection.filtersSteps())
      return addPoints(0, stretch.end - stretch.begin, memory_.bytes() * 8);
    const machine::State& state = surveyor_.state();
    for (surveyor_.moveTo({stretch.begin, 0}); state.clock.step < stretch.end; surveyor_.advance())
      if (state.clock.position == 0 && campaign_.selection.hasStep(state.top().pc, userPc(state)))
        selected_.push_back(state.clock.step);
    return addPoints(0, selected_.size(), memory_.bytes() * 8);
  }

  void tryFaults(Stretch stretch, const std::vector<uint64_t>& numbers, Tally& tally) override {
    count(stretch);
    const machine::State& state = follower_.state();
    for (const uint64_t number : numbers) {
      const uint64_t nthStep = number / 8 / memory_.bytes();
      const machine::Offset offset = memory_.nthByte(number / 8 % memory_.bytes());
      follower_.moveTo({selected_.empty() ? stretch.begin + nthStep : selected_[nthStep], 0});
      injector_.follow(state);
      const Scenario scenario = campaign_.flipOf(state.clock.step, Flip::Target::Memory,
                                                 state.program->map.origin + offset, number % 8);
      tally.addFlip(campaign_.golden, injector_.flip(state, nullptr, *scenario.flip), scenario, userPc(state),
                    memory_.pieceAt(offset)->name, 1);
    }
  }

private:
  Campaign& campaign_;
  const DataMemory& memory_;
  Injector injector_;
  Follower follower_;
  Follower surveyor_;
  std::vector<uint64_t> selected_;
};

void tryDrawn(Injector& injector, const Scenario& scenario, machine::Pc pc, Tally& tally) {
  const Verdict verdict = injector.tryOne(scenario);
  tally.addRun(verdict, scenario).add(scenario, pc);
  tally.timeline.add(verdict.outcome, scenario.failures[0].step);
}

class PowerSpace final : public FaultSpace {
public:
  explicit PowerSpace(Campaign& campaign)
      : campaign_(campaign), depth_(campaign.golden.program.options.strategy.depth),
        injector_(campaign.golden, campaign.pruning),
        ahead_(campaign.golden.program, campaign.golden.engine) {}

  uint64_t count(Stretch stretch) override {
    if (!campaign_.selection.filtersSteps())
      return countByTrace(stretch);
    uint64_t faults = 0;
    forEachStart(stretch, [&](Point, uint64_t count) { faults = addPoints(faults, count); });
    return faults;
  }

  void tryFaults(Stretch stretch, const std::vector<uint64_t>& numbers, Tally& tally) override {
    auto number = numbers.begin();
    uint64_t before = 0;
    forEachStart(stretch, [&](Point start, uint64_t count) {
      for (; number != numbers.end() && *number < before + count; ++number) {
        const auto& [failure, pc] = failures_[*number - before];
        const Scenario scenario{{failure}, depth_ ? std::vector{start} : std::vector<Point>()};
        tryDrawn(injector_, scenario, pc, tally);
      }
      before += count;
    });
  }

private:
  /// At the speed of compiled code. A trace does not say which points the filters select.
  uint64_t countByTrace(Stretch stretch) {
    const Golden& golden = campaign_.golden;
    if (!scout_)
      scout_.emplace(scoutState_.emplace(golden.program), 0);
    scout_->forgetBefore(stretch.begin);
    const uint64_t end = stretch.end + std::min(depth_.value_or(0), golden.run.steps - stretch.end);
    golden.engine.run(*scoutState_, {.clock = {end, 0}, .tracer = &*scout_});
    scoutState_->output.clear();
    return scout_->pointsWithin(stretch, golden.run.steps);
  }

  /// Visits each point of the stretch with the number of selected failures that can follow a checkpoint
  /// there: under a static strategy, itself or none. They are the first ones of `failures_`.
  void forEachStart(Stretch stretch, const auto& visit) {
    const uint64_t steps = campaign_.golden.run.steps;
    const uint64_t depth = std::min(depth_.value_or(0), steps);
    const machine::State& state = ahead_.state();
    while (!starts_.empty() && starts_.front().step < stretch.begin)
      dropStart();
    if (starts_.empty())
      ahead_.moveTo({stretch.begin, 0});
    const auto takeInUpTo = [&](Point last) {
      for (; state.clock <= last && state.clock.step < steps; ahead_.advance()) {
        starts_.push_back(state.clock);
        if (const machine::Pc pc = userPc(state); campaign_.selection.hasStep(state.currentPc(), pc))
          failures_.emplace_back(state.clock, pc);
      }
    };
    for (;; dropStart()) {
      if (starts_.empty())
        takeInUpTo(state.clock);
      if (starts_.empty() || starts_.front().step >= stretch.end)
        return;
      takeInUpTo({starts_.front().step + depth, 0});
      visit(starts_.front(), failures_.size());
    }
  }

  void dropStart() {
    if (!failures_.empty() && failures_.front().first == starts_.front())
      failures_.pop_front();
    starts_.pop_front();
  }

  Campaign& campaign_;
  std::optional<uint64_t> depth_;
  Injector injector_;
  Follower ahead_;
  // Up to `ahead_`. They are kept for the next stretch, since going back would run the program from its
  // start.
  std::deque<Point> starts_;
  std::deque<std::pair<Point, machine::Pc>> failures_;
  std::optional<machine::State> scoutState_;
  std::optional<HazardScout> scout_;
};

/// Where sites need not fire. A stretch has the failures in it, each with every start that it can follow.
/// Start 0 is the boot, and start N the step after the Nth site.
class SiteSpace final : public FaultSpace {
public:
  explicit SiteSpace(Campaign& campaign)
      : campaign_(campaign), injector_(campaign.golden, campaign.pruning),
        ahead_(campaign.golden.program, campaign.golden.engine), behind_(ahead_),
        finder_(campaign.golden.program) {}

  uint64_t count(Stretch stretch) override {
    uint64_t faults = 0;
    forEachFailure(stretch,
                   [&](machine::Pc, uint64_t, uint64_t count) { faults = addPoints(faults, count); });
    return faults;
  }

  void tryFaults(Stretch stretch, const std::vector<uint64_t>& numbers, Tally& /*tally*/) override {
    auto number = numbers.begin();
    uint64_t before = 0;
    forEachFailure(stretch, [&](machine::Pc pc, uint64_t firstStart, uint64_t count) {
      for (; number != numbers.end() && *number < before + count; ++number)
        drawn_.emplace_back(firstStart + *number - before, ahead_.state().clock, pc);
      before += count;
    });
  }

  /// In the order of their starts, which one run then finds.
  void finishPart(Tally& tally) override {
    std::ranges::sort(drawn_);
    finder_ = machine::State(campaign_.golden.program);
    for (const auto& [start, failure, pc] : std::exchange(drawn_, {})) {
      campaign_.golden.engine.run(finder_, {.checkpoints = start});
      const Scenario scenario{{failure}, {finder_.clock}};
      tryDrawn(injector_, scenario, pc, tally);
    }
  }

private:
  void forEachFailure(Stretch stretch, const auto& visit) {
    const uint64_t depth = *campaign_.golden.program.options.strategy.depth;
    const machine::State& state = ahead_.state();
    for (ahead_.moveTo({stretch.begin, 0}); state.clock.step < stretch.end; ahead_.advance()) {
      const machine::Pc pc = userPc(state);
      if (!campaign_.selection.hasStep(state.currentPc(), pc))
        continue;
      uint64_t outOfReach = 0;
      if (const uint64_t reach = state.clock.step + (state.clock.position > 0 ? 1 : 0); reach > depth) {
        behind_.moveTo({reach - depth - 1, 0});
        outOfReach = behind_.state().checkpoints + 1;
      }
      visit(pc, outOfReach, state.checkpoints + 1 - outOfReach);
    }
  }

  Campaign& campaign_;
  Injector injector_;
  Follower ahead_;
  Follower behind_;
  machine::State finder_;
  std::vector<std::tuple<uint64_t, Point, machine::Pc>>
      drawn_; ///< Each a start, and a failure with its place.
};

} // namespace

std::unique_ptr<FaultSpace> makeFaultSpace(Campaign& campaign, const DataMemory* memory) {
  switch (campaign.options.faults) {
  case FaultKind::Register: return std::make_unique<RegisterSpace>(campaign);
  case FaultKind::Memory: return std::make_unique<MemorySpace>(campaign, *memory);
  case FaultKind::Power: break;
  }
  if (campaign.golden.program.options.strategy.atSites)
    return std::make_unique<SiteSpace>(campaign);
  return std::make_unique<PowerSpace>(campaign);
}

} // namespace brownout::faults
