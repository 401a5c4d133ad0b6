#include "faults/watchdog.h"

#include "faults/endless_poll.h"
#include "interp/interpreter.h"
#include "support/error.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <utility>

namespace brownout::faults {

using machine::State;
using machine::Status;
using machine::Stop;

void Watchdog::start(const State& state, uint64_t maxSteps, uint64_t quietSteps) {
  start_ = state.clock.step;
  limit_ = llvm::SaturatingAdd(start_, maxSteps);
  nextLook_ = start_ + std::min(quietSteps, limit_ - start_);
}

Stop Watchdog::run(State& state, machine::Limits limits) {
  const machine::Point wanted = limits.clock;
  for (;;) {
    limits.clock = std::min(wanted, machine::Point{nextLook_, 0});
    const Stop stop = engine_.run(state, limits);
    if (stop != Stop::Clock || (state.clock >= wanted && state.clock.step < limit_))
      return stop;
    if (!state.hasHadFault)
      refuseEndlessPoll(state);
    if (std::optional<Spin> found = findSpin(state)) {
      spin_ = std::move(*found);
      state.status = Status::Halted;
      return Stop::Ended;
    }
    // A look costs about as much as a few million steps of compiled code.
    if (provesHangs_ && stepsLeft(state) > 256 * maxSpinPeriod && findSpin(state, true))
      state.clock.step = limit_;
    if (state.clock.step >= limit_) {
      state.status = Status::StepLimit;
      return Stop::Ended;
    }
    nextLook_ =
        start_ + std::min(llvm::SaturatingMultiply<uint64_t>(state.clock.step - start_, 8), limit_ - start_);
  }
}

std::optional<Spin> Watchdog::findSpin(const State& state, bool mayChangeMemory) {
  scratch_ = state;
  State& probe = *scratch_;
  const std::vector<machine::Word> words = comparer_.processorWords(state);
  bool stayedMasked = state.processor.isMasked;
  const auto hasSameProcessor = [&] {
    if (!stayedMasked || state.processor.timers.empty())
      return comparer_.processorWords(probe) == words;
    // No interrupt can end this loop, however the timers stand.
    std::vector<machine::Timer> timers = std::exchange(probe.processor.timers, state.processor.timers);
    const bool isSame = comparer_.processorWords(probe) == words;
    probe.processor.timers = std::move(timers);
    return isSame;
  };
  const auto hasComeRound = [&] {
    if (probe.top() != state.top() || !hasSameProcessor())
      return false;
    const machine::Range stack = probe.memory.markedStack();
    return std::ranges::equal(probe.memory.bytes(stack), state.memory.bytes(stack)) &&
           (!mayChangeMemory || comparer_.digest(probe, {}) == comparer_.digest(state, {}));
  };

  // The call chain is read only once there is a spin, since it can be millions of frames long.
  std::pair<size_t, machine::Pc> outermost{SIZE_MAX, 0};
  machine::Point outermostAt;
  while (probe.clock.step - state.clock.step < maxSpinPeriod) {
    if (const std::pair here(probe.processor.frames.size(), probe.top().pc); here < outermost) {
      outermost = here;
      outermostAt = probe.clock;
    }
    machine::Effects effects;
    try {
      effects = interp::advance(probe);
    } catch (const Error&) {
      return std::nullopt; // If the run itself gets this far, it will say so.
    }
    if (!probe.isRunning() || effects.usedIo || (effects.changedOutsideStack && !mayChangeMemory))
      return std::nullopt;
    stayedMasked &= probe.processor.isMasked && probe.interruptsTaken == state.interruptsTaken;
    if (probe.clock.position == 0 && hasComeRound()) {
      Spin spin{probe.clock.step - state.clock.step};
      probe = state;
      interp::Interpreter().run(probe, {.clock = outermostAt});
      std::ranges::transform(probe.processor.frames, std::back_inserter(spin.place), &machine::Frame::pc);
      return spin;
    }
  }
  return std::nullopt;
}

machine::Point Watchdog::rewindHalted(State& state, const State& earlier) {
  const uint64_t noticed = state.clock.step;
  state = earlier;
  return {haltingStep(state, noticed), 0};
}

uint64_t Watchdog::haltingStep(const State& before, uint64_t spinningStep) {
  State low = before;
  State middle = before;
  if (const std::optional<Spin> spin = findSpin(low))
    return low.clock.step + spin->period;
  while (spinningStep - low.clock.step > 1) {
    middle = low;
    engine_.run(middle, {.clock = {low.clock.step + (spinningStep - low.clock.step) / 2, 0}});
    if (findSpin(middle))
      spinningStep = middle.clock.step;
    else
      low = middle;
  }
  engine_.run(low, {.clock = {spinningStep, 0}});
  return spinningStep + findSpin(low).value().period;
}

} // namespace brownout::faults
