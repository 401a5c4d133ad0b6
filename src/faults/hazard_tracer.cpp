#include "faults/hazard_tracer.h"

#include "machine/versions.h"

namespace brownout::faults {
namespace {

using machine::Fate;
using machine::TraceEvent;

using Shadows = std::variant<WindowShadow, DepthShadow, SiteShadow>;

Shadows shadowFor(const machine::Program& program, bool asOneWindow) {
  const machine::Strategy& strategy = program.options.strategy;
  if (strategy.atSites && !asOneWindow)
    return Shadows(std::in_place_type<SiteShadow>, program.map.size, *strategy.depth);
  if (strategy.depth && !asOneWindow)
    return Shadows(std::in_place_type<DepthShadow>, program.map.size, *strategy.depth);
  return Shadows(std::in_place_type<WindowShadow>, program.map.size);
}

machine::Offset keptBegin(const machine::MemoryMap& map) {
  machine::Offset begin = map.nvmBegin;
  for (const machine::Region& region : map.regions)
    if (region.fate != Fate::Kept)
      begin = std::max(begin, region.range.end);
  return begin;
}

} // namespace

HazardTracer::HazardTracer(const machine::State& state, bool asOneWindow)
    : program_(*state.program), map_(program_.map),
      passesSites_(asOneWindow && program_.options.strategy.atSites),
      shadow_(shadowFor(program_, asOneWindow)), stack_(map_.stack, state.top().stackPointer),
      shadowedBegin_(map_.losesARegion() ? map_.watchedBegin : map_.nvmBegin), keptBegin_(keptBegin(map_)),
      hasCheckpoint_(state.checkpoints > 0 || program_.options.strategy.isDynamic()),
      versions_(state.checkpoints > 0 ? versionsAt(program_, state.top().pc - 1) : nullptr) {
  // What frames hold when a trace starts among them was written before it.
  if (state.clock.step > 0)
    stack_.write(state.top().stackPointer, map_.stack.end - state.top().stackPointer);
}

std::optional<machine::Sieve> HazardTracer::sieve() const {
  const auto* window = std::get_if<WindowShadow>(&shadow_);
  if (!window || !map_.stackIsPrivate() || map_.watchedBegin != map_.stack.begin)
    return std::nullopt;
  const WindowShadow::View view = window->view();
  return machine::Sieve{view.readIn, view.writtenFirstIn, static_cast<uint16_t>(view.fourStamps),
                        stack_.view().written};
}

void HazardTracer::observe(std::span<const TraceEvent> events) {
  std::visit([&](auto& shadow) { observeWith(shadow, events); }, shadow_);
}

template <typename Shadow>
void HazardTracer::observeWith(Shadow& owner, std::span<const TraceEvent> events) {
  // Copies, which the compiler can keep in registers whatever the loop stores.
  auto shadow = owner.view();
  auto stack = stack_.view();
  const machine::Offset stackEnd = map_.stack.end;
  const bool stackIsPrivate = map_.stackIsPrivate();
  const uint64_t end = horizon;

  for (const TraceEvent& event : events) {
    const auto access = [&]<size_t Size, bool IsWrite>() __attribute__((always_inline)) {
      if (event.offset < stackEnd) {
        const bool isOrdinary = stack.template note<Size, IsWrite>(event.offset);
        if (isOrdinary && stackIsPrivate)
          return;
        if (!isOrdinary || shadowedBegin_ != map_.nvmBegin)
          accessBelowNvmGlobals(event);
        if (event.offset + Size <= shadowedBegin_)
          return;
      }
      if constexpr (!IsWrite)
        shadow.template read<Size>(event.offset, event.step(end));
      else if (const Overwritten found =
                   shadow.template write<Size>(event.offset, event.flipped, event.step(end));
               found.bytes != 0)
        event.offset >= keptBegin_ && !versions_ ? onOverwrite(event, event.step(end), found)
                                                 : report(event, found);
    };
    const auto ofSize = [&]<bool IsWrite>() __attribute__((always_inline)) {
      if (event.size == 4) [[likely]]
        return access.template operator()<4, IsWrite>();
      if (event.size == 1) [[likely]]
        return access.template operator()<1, IsWrite>();
      switch (event.size) {
      case 2: return access.template operator()<2, IsWrite>();
      case 3: return access.template operator()<3, IsWrite>();
      case 5: return access.template operator()<5, IsWrite>();
      case 6: return access.template operator()<6, IsWrite>();
      case 7: return access.template operator()<7, IsWrite>();
      default: return access.template operator()<8, IsWrite>();
      }
    };

    if (event.kind == TraceEvent::Kind::Read) {
      ofSize.template operator()<false>();
    } else if (event.kind == TraceEvent::Kind::Write) {
      ofSize.template operator()<true>();
    } else if (event.kind == TraceEvent::Kind::StackPointer) {
      stack_.moveStackPointer(event.offset, isSieved);
      stack.inUse.begin = event.offset;
      onStackPointer(event, event.step(end));
    } else {
      if (event.kind == TraceEvent::Kind::Checkpoint && !passesSites_) {
        owner.beginWindow(event.step(end) + 1);
        versions_ = versionsAt(program_, event.pc);
        hasCheckpoint_ = true;
        checkpointSteps_.add(event.step(end));
      }
      onEvent(event, event.step(end));
      shadow = owner.view();
    }
  }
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

void HazardTracer::report(const TraceEvent& write, const Overwritten& overwritten) {
  // With no checkpoint yet, nothing is restored.
  const auto survives = [&](machine::Offset offset) {
    if (versions_ && covers(*versions_, map_, offset))
      return false;
    return hasCheckpoint_ ? map_.fateOf(offset) == Fate::Kept : map_.inNvm(offset);
  };
  Overwritten kept = overwritten;
  for (unsigned i = 0; i < write.size; ++i)
    kept.bytes &= survives(write.offset + i) ? 0xFF : ~(1U << i);
  kept.changed &= kept.bytes;
  if (kept.bytes != 0)
    onOverwrite(write, write.step(horizon), kept);
}

} // namespace brownout::faults
