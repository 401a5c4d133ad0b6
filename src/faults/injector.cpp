#include "faults/injector.h"

namespace brownout::faults {

Injector::Injector(const Golden& golden, bool prunes)
    : golden_(golden), completer_(golden, prunes), judge_(golden, completer_), faulty_(golden.program) {}

Verdict Injector::fail(const Follower& at) {
  const machine::State& state = at.state();
  const bool isDynamic = golden_.program.options.strategy.isDynamic();
  faulty_ = state;
  at.recovery().failAndRecover(faulty_);
  // What a hook printed while taking the checkpoint is still in the state, and is no part of the golden run.
  const Branch branch{state.outputCalls - state.output.size(), state.samplesRead, state.nextSamples,
                      !at.recovery().hasCheckpoint(), &at.windowStart()};
  return judge_.judge(
      branch, completer_.finish(faulty_, isDynamic ? state.clock.step - at.checkpointPoint().step : 0));
}

Verdict Injector::tryOne(const Scenario& scenario) {
  if (!follower_)
    follower_.emplace(golden_.program, golden_.engine);
  const Point failure = scenario.failures.front();
  follower_->moveTo(scenario.checkpoints.empty() ? failure : scenario.checkpoints.front());
  follow(follower_->state());
  if (!golden_.program.options.strategy.isDynamic())
    return fail(*follower_);
  if (!walker_)
    walker_.emplace(golden_.program, golden_.engine);
  walker_->branchFrom(*follower_);
  walker_->moveTo(failure);
  return fail(*walker_);
}

} // namespace brownout::faults
