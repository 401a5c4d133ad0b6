#include "faults/hazard_tracer.h"

namespace brownout::faults {
namespace {

using machine::Fate;
using machine::TraceEvent;

std::variant<WindowShadow, DepthShadow> shadowFor(const machine::Program& program, bool asOneWindow) {
  if (const std::optional<uint64_t> depth = program.options.strategy.depth; depth && !asOneWindow)
    return DepthShadow(program.map.size, *depth);
  return WindowShadow(program.map.size);
}

} // namespace

HazardTracer::HazardTracer(const machine::State& state, bool asOneWindow)
    : program_(*state.program), map_(program_.map), shadow_(shadowFor(program_, asOneWindow)),
      stack_(map_.stack, state.top().stackPointer),
      shadowedBegin_(map_.losesARegion() ? map_.watchedBegin : map_.nvmBegin),
      hasCheckpoint_(state.checkpoints > 0 || program_.options.strategy.isDynamic()) {
  // What frames hold when a trace starts among them was written before it.
  if (state.clock.step > 0)
    stack_.write(state.top().stackPointer, map_.stack.end - state.top().stackPointer);
}

void HazardTracer::observe(std::span<const TraceEvent> events) {
  std::visit([&](auto& shadow) { observeWith(shadow, events); }, shadow_);
}

template <typename Shadow>
void HazardTracer::observeWith(Shadow& shadow, std::span<const TraceEvent> events) {
  for (const TraceEvent& event : events) {
    if (event.kind > TraceEvent::Kind::Write) {
      if (event.kind == TraceEvent::Kind::StackPointer)
        stack_.moveStackPointer(event.offset);
      if constexpr (std::is_same_v<Shadow, WindowShadow>) {
        if (event.kind == TraceEvent::Kind::Checkpoint) {
          shadow.beginWindow();
          hasCheckpoint_ = true;
        }
      }
      onEvent(event, event.step(horizon));
      continue;
    }
    if (event.offset < map_.stack.end) {
      accessBelowNvmGlobals(event);
      if (event.offset + event.size <= shadowedBegin_)
        continue;
    }
    switch (event.size) {
    case 1: access<1>(shadow, event); break;
    case 2: access<2>(shadow, event); break;
    case 3: access<3>(shadow, event); break;
    case 4: access<4>(shadow, event); break;
    case 5: access<5>(shadow, event); break;
    case 6: access<6>(shadow, event); break;
    case 7: access<7>(shadow, event); break;
    default: access<8>(shadow, event); break;
    }
  }
}

template <size_t Size, typename Shadow>
void HazardTracer::access(Shadow& shadow, const TraceEvent& event) {
  if (event.kind == TraceEvent::Kind::Read)
    shadow.template read<Size>(event.offset, event.step(horizon));
  else if (const Overwritten found =
               shadow.template write<Size>(event.offset, event.flipped, event.step(horizon));
           found.bytes != 0)
    report(event, found);
}

void HazardTracer::accessBelowNvmGlobals(const TraceEvent& event) {
  if (event.kind == TraceEvent::Kind::Write) {
    stack_.write(event.offset, event.size);
    return;
  }
  if (const uint8_t bytes = stack_.leftovers(event.offset, event.size); bytes != 0)
    onLeftoverRead(event, event.step(horizon), bytes);
  if (shadowedBegin_ == map_.nvmBegin || !hasCheckpoint_)
    return;
  const auto* window = std::get_if<WindowShadow>(&shadow_);
  for (machine::Offset offset = event.offset; offset < event.offset + event.size; ++offset)
    if (map_.fateOf(offset) == Fate::Lost && (!window || window->isUntouched(offset)))
      return onLostRead(event, event.step(horizon));
}

void HazardTracer::report(const TraceEvent& write, Overwritten overwritten) {
  // With no checkpoint yet, nothing is restored.
  const auto survives = [&](machine::Offset offset) {
    return hasCheckpoint_ ? map_.fateOf(offset) == Fate::Kept : map_.inNvm(offset);
  };
  if (!survives(write.offset) || !survives(write.offset + write.size - 1))
    for (unsigned i = 0; i < write.size; ++i)
      overwritten.bytes &= survives(write.offset + i) ? 0xFF : ~(1U << i);
  overwritten.changed &= overwritten.bytes;
  if (overwritten.bytes != 0)
    onOverwrite(write, write.step(horizon), overwritten);
}

} // namespace brownout::faults
