#include "faults/follower.h"

#include "interp/interpreter.h"

namespace brownout::faults {

Follower::Follower(const machine::Program& program, const machine::Engine& engine)
    : engine_(engine), state_(program), windowStart_(program) {}

void Follower::moveTo(Point point) {
  if (point == state_.clock)
    return;
  if (point < state_.clock) {
    state_ = windowStart_ = machine::State(*state_.program);
    recovery_ = {};
    checkpointPoint_ = {};
  }
  if (engine_.run(state_, {.clock = point, .checkpoints = state_.checkpoints + 1}) ==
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

machine::Effects Follower::advance() {
  const machine::Effects effects = interp::advance(state_);
  state_.output.clear();
  if (effects.checkpointed) {
    beginWindow();
    recovery_.save(state_);
  }
  return effects;
}

void Follower::takeCheckpoint() {
  beginWindow();
  recovery_.saveAnywhere(state_);
}

void Follower::branchFrom(const Follower& other) {
  state_ = other.state_;
  takeCheckpoint();
}

void Follower::beginWindow() {
  state_.output.clear();
  checkpointPoint_ = state_.clock;
  if (!state_.program->samples.empty())
    windowStart_ = state_;
}

} // namespace brownout::faults
