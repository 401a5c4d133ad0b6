#include "faults/pilot.h"

#include "interp/interpreter.h"

#include <algorithm>

namespace brownout::faults {

uint64_t Pilot::nextEventfulStep(const machine::State& from, uint64_t end) {
  const uint64_t step = from.clock.step;
  if (from.clock.position != 0)
    return step;
  if (!state_ || step < knownFrom_ || step > state_->clock.step) {
    state_ = from;
    eventful_.clear();
  }
  knownFrom_ = step;
  while (!eventful_.empty() && eventful_.front() < step)
    eventful_.pop_front();
  for (uint64_t stride = 1024; eventful_.empty() && state_->isRunning() && state_->clock.step < end;
       stride *= 2) {
    golden_.engine.run(*state_, {.clock = {std::min(state_->clock.step + stride, end), 0}, .tracer = this});
    state_->output.clear();
  }
  return eventful_.empty() ? end : std::min(eventful_.front(), end);
}

std::optional<machine::Offset> Pilot::goToNvmWrite(machine::State& state, uint64_t end) {
  std::optional<machine::Offset> written;
  for (uint64_t walked = 1;
       state.isRunning() && (state.clock.position != 0 || (!written && state.clock.step < end)); ++walked) {
    if (!written && walked % minLeap == 0)
      golden_.engine.run(state, {.clock = {nextEventfulStep(state, end), 0}});
    else if (const machine::Effects effects = interp::advance(state); effects.wroteNvm)
      written = effects.wroteNvm;
  }
  return state.isRunning() ? written : std::nullopt;
}

void Pilot::observe(std::span<const machine::TraceEvent> events) {
  using Kind = machine::TraceEvent::Kind;
  for (const machine::TraceEvent& event : events)
    if (event.kind == Kind::Write
            ? event.offset + event.size > golden_.program.map.nvmBegin
            : event.kind != Kind::Read && event.kind != Kind::StackPointer && !event.isOfRegister())
      eventful_.push_back(std::max(event.step(horizon), knownFrom_));
}

} // namespace brownout::faults
