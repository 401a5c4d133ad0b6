#include "faults/follower.h"

#include "interp/interpreter.h"

namespace brownout::faults {

Follower::Follower(const machine::Program& program, const machine::Engine& engine, bool firesEverySite)
    : engine_(engine), savesAtCalls_(firesEverySite || !program.options.strategy.atSites), state_(program),
      windowStart_(program) {}

void Follower::moveTo(Point point) {
  if (point == state_.clock)
    return;
  if (point < state_.clock) {
    if (!first_)
      first_.emplace(*state_.program);
    state_ = windowStart_ = *first_;
    recovery_ = {};
    checkpointPoint_ = {};
  }
  if (engine_.run(state_,
                  {.clock = point, .checkpoints = savesAtCalls_ ? state_.checkpoints + 1 : machine::never}) ==
      machine::Stop::Checkpoint) {
    // Only the last checkpoint on the way needs saving, and a copy goes ahead to see which that is.
    state_.output.clear();
    ahead_ = state_;
    engine_.run(*ahead_, {.clock = point});
    engine_.run(state_, {.checkpoints = ahead_->checkpoints});
    beginWindow();
    recovery_.save(state_);
    state_ = *ahead_;
  }
  state_.output.clear();
}

void Follower::takeUp(const machine::State& recovered, const Recovery& recovery) {
  state_ = recovered;
  state_.output.clear();
  recovery_ = recovery;
  checkpointPoint_ = state_.clock;
}

machine::Effects Follower::advance(std::vector<OutputCall>* calls) {
  machine::Effects effects = interp::advance(state_);
  effects.checkpointed &= savesAtCalls_;
  if (calls)
    calls->insert(calls->end(), state_.output.begin(), state_.output.end());
  state_.output.clear();
  if (effects.checkpointed) {
    beginWindow();
    recovery_.save(state_);
  }
  return effects;
}

void Follower::advanceStraight(uint64_t steps) {
  interp::Interpreter().run(state_, {.clock = {state_.clock.step + steps, 0}});
}

void Follower::takeCheckpoint() {
  beginWindow();
  const uint64_t checkpoints = state_.checkpoints;
  recovery_.saveAnywhere(state_);
  state_.checkpoints = checkpoints;
}

void Follower::branchFrom(const Follower& other) {
  state_ = other.state_;
  if (savesAtCalls_ || state_.clock != other.checkpointPoint_)
    return takeCheckpoint();
  beginWindow();
  recovery_ = other.recovery_;
}

bool Follower::canBranch() const {
  return savesAtCalls_ || state_.clock == checkpointPoint_ || followsSite(state_);
}

void Follower::beginWindow() {
  state_.output.clear();
  checkpointPoint_ = state_.clock;
  if (!state_.program->samples.empty())
    windowStart_ = state_;
}

} // namespace brownout::faults
