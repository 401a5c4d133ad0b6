#include "interp/interpreter.h"

#include "interp/executor.h"
#include "interp/stretch.h"
#include "machine/diagnosis.h"
#include "machine/host_call.h"
#include "machine/meter.h"
#include "machine/runtime_call.h"
#include "machine/stint.h"
#include "support/cancellation.h"

#include <llvm/Support/MathExtras.h>

namespace brownout::interp {
namespace {

using machine::State;
using machine::Stop;

/// How far a trace's events may lie from its horizon.
constexpr uint64_t horizonSpan = uint64_t{1} << 30;

machine::Effects advanceOnePoint(State& state, machine::Tracer* tracer) {
  const std::optional<machine::Tariff>& tariff = state.program->tariff;
  const machine::Quote quote = tariff ? quoteNext(state, *tariff) : machine::Quote{};
  const machine::Stint stint(state);
  machine::Effects effects;
  machine::Bus bus(state, tracer, &effects);
  const bool returned = state.processor.pending.empty() && execute(bus);
  if (!state.processor.pending.empty())
    bus.writeNextPendingWord();
  if (state.processor.pending.empty())
    state.clock = {state.clock.step + 1, 0};
  else
    ++state.clock.position;
  if (tariff)
    pay(state, quote, quote.nextPoint());
  if (returned)
    completeReturn(bus);
  stint.finish(bus, effects.checkpointed);
  return effects;
}

bool mustStopBeforeCall(const State& state, const machine::Limits& limits) {
  using enum machine::Service;
  const ir::Function* function = calleeAt(state);
  const machine::Service service = function ? state.program->callees[function->index].service : Undefined;
  return service == Input || (limits.stopsBeforeIo && (service == Output || service == Script));
}

/// One call of `runToEntry`.
class Run {
public:
  Run(State& state, const machine::Limits& limits, std::span<const uint32_t> reach)
      : state_(state), program_(*state.program), limits_(limits), reach_(reach), bus_(state, limits.tracer),
        countsStints_(machine::Stint::isNeededBy(program_)) {}

  std::optional<Stop> finish() {
    for (bool isFirst = true;; isFirst = false) {
      throwIfCancelled(program_.options.cancellation.get());
      if (const std::optional<Stop> stop = limitReached())
        return stop;
      keepHorizonNear();
      if (!isFirst && isAtEntry())
        return std::nullopt;
      if (!takeStretch() && !takeStepOrPoint())
        return Stop::Spent;
    }
  }

private:
  [[nodiscard]] std::optional<Stop> limitReached() const {
    if (!state_.isRunning())
      return Stop::Ended;
    if (countsStints_ && state_.ticksAsleep > limits_.ticksAsleep)
      return Stop::Slept;
    if (state_.checkpoints >= limits_.checkpoints)
      return Stop::Checkpoint;
    if (state_.clock >= limits_.clock)
      return Stop::Clock;
    if ((state_.samplesRead == limits_.samplesRead || limits_.stopsBeforeIo) &&
        mustStopBeforeCall(state_, limits_))
      return Stop::Io;
    if (countsStints_ && state_.gauge && waitsForGauge(state_))
      return Stop::Gauge;
    return std::nullopt;
  }

  void keepHorizonNear() {
    if (limits_.tracer && state_.clock.step - limits_.tracer->horizon > horizonSpan) {
      limits_.tracer->flush();
      limits_.tracer->horizon = state_.clock.step;
    }
  }

  /// None inside a write.
  [[nodiscard]] uint64_t wholeStepsLeft() const {
    return state_.processor.pending.empty() ? limits_.clock.step - state_.clock.step : 0;
  }

  [[nodiscard]] bool isAtEntry() const {
    const uint32_t reach = reach_.empty() ? 0 : reach_[state_.top().pc];
    return reach != 0 && reach <= wholeStepsLeft();
  }

  /// Returns whether it took any steps.
  bool takeStretch() {
    StretchLimits limits{wholeStepsLeft(), limits_.spent, reach_, limits_.tracer};
    if (!countsStints_)
      return runStretch(bus_, limits);
    // The step after which an interrupt falls due is taken alone.
    const machine::Quiet quiet = quietStretch(state_);
    limits.steps = std::min(limits.steps, quiet.steps);
    limits.spent.ticks = std::min(limits.spent.ticks, llvm::SaturatingAdd(state_.spent.ticks, quiet.ticks));
    const machine::Stint stint(state_);
    if (!runStretch(bus_, limits))
      return false;
    stint.finish(bus_);
    return true;
  }

  /// Returns false if the limit on spending covers neither.
  bool takeStepOrPoint() {
    const machine::Quote quote = program_.tariff ? quoteNext(state_, *program_.tariff) : machine::Quote{};
    const auto affords = [&](machine::Price price) {
      return !program_.tariff || (state_.spent + price).isWithin(limits_.spent);
    };
    if (!affords(quote.nextPoint()))
      return false;
    if (wholeStepsLeft() > 0 && affords(quote.wholeStep()))
      takeStep(quote);
    else
      advanceOnePoint(state_, limits_.tracer);
    return true;
  }

  void takeStep(const machine::Quote& quote) {
    const machine::Stint stint(state_);
    const uint64_t checkpoints = state_.checkpoints;
    const bool returned = execute(bus_);
    ++state_.clock.step;
    if (returned)
      completeReturn(bus_);
    if (program_.tariff)
      pay(state_, quote, quote.wholeStep());
    if (countsStints_)
      stint.finish(bus_, state_.checkpoints != checkpoints);
  }

  State& state_;
  const machine::Program& program_;
  const machine::Limits& limits_;
  std::span<const uint32_t> reach_;
  machine::Bus bus_;
  bool countsStints_;
};

} // namespace

Stop Interpreter::run(State& state, const machine::Limits& limits) const {
  const Stop stop = *runToEntry(state, limits, {});
  if (limits.tracer)
    limits.tracer->flush();
  return stop;
}

machine::Effects advance(State& state) {
  throwIfCancelled(state.program->options.cancellation.get());
  try {
    return advanceOnePoint(state, nullptr);
  } catch (const machine::Trap& trap) {
    enterTrap(state, trap);
    return {};
  }
}

std::optional<Stop> runToEntry(State& state, const machine::Limits& limits, std::span<const uint32_t> reach) {
  try {
    return Run(state, limits, reach).finish();
  } catch (const machine::Trap& trap) {
    enterTrap(state, trap);
    return Stop::Ended;
  }
}

} // namespace brownout::interp
