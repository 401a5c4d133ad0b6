#include "machine/interrupts.h"

#include "machine/stack.h"
#include "support/error.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace brownout::machine {
namespace {

/// MSP430's GIE, and RISC-V's MIE.
constexpr Word enableBit = 8;
constexpr Word cpuOffBit = 16;

bool isMsp430(const State& state) {
  return state.program->map.architecture == ir::Architecture::Msp430;
}

bool countsTicks(const State& state) {
  return state.program->options.interrupts.front().isInTicks;
}

/// The first timer has the highest priority.
auto firstPending(auto& processor) {
  return std::ranges::find(processor.timers, true, &Timer::isPending);
}

uint64_t timeToNext(const Processor& processor) {
  return std::ranges::min(processor.timers, {}, &Timer::left).left;
}

void countDown(State& state, uint64_t amount) {
  for (size_t i = 0; i < state.processor.timers.size(); ++i) {
    Timer& timer = state.processor.timers[i];
    const uint64_t period = state.program->options.interrupts[i].period;
    timer.isPending |= amount >= timer.left;
    timer.left = amount < timer.left ? timer.left - amount : period - (amount - timer.left) % period;
  }
}

/// An MSP430 wakes only to run a handler, and then sleeps on unless the handler says otherwise. The others
/// wake for any interrupt, even a masked one.
bool sleep(State& state) {
  Processor& processor = state.processor;
  if (processor.timers.empty() || (isMsp430(state) && processor.isMasked))
    return false;
  if (firstPending(processor) == processor.timers.end()) {
    const uint64_t time = timeToNext(processor);
    state.ticksAsleep += countsTicks(state) ? time : 0;
    countDown(state, time);
  }
  processor.isAsleep = isMsp430(state);
  return !processor.isAsleep;
}

/// Makes the innermost handler return past the step that sleeps, if it interrupted one.
void wake(Bus& bus) {
  std::vector<Frame>& frames = bus.state.processor.frames;
  const auto frame = std::find_if(frames.rbegin(), frames.rend(),
                                  [](const Frame& each) { return each.interruption != Interruption::None; });
  if (frame == frames.rend() || frame->interruption != Interruption::Asleep)
    return;
  frame->interruption = Interruption::Awake;
  pushReturnAddress(bus, std::prev(frame)->base, ++frame->pc);
}

} // namespace

std::vector<uint32_t> findHandlers(const ir::Module& module, const std::vector<Callee>& callees,
                                   const Options& options) {
  std::vector<uint32_t> handlers;
  for (const Interrupt& interrupt : options.interrupts) {
    const uint32_t function = requireFunction(module, interrupt.function, "--interrupt").index;
    if (callees[function].service != Service::Body)
      throw Error("--interrupt {}: a handler must be a function that the program defines, and no input, "
                  "output or checkpoint",
                  interrupt.function);
    if (callees[function].endsRun)
      throw Error("--until {}: an interrupt is not a call; name a function that the handler calls",
                  interrupt.function);
    if (interrupt.isInTicks != options.interrupts.front().isInTicks)
      throw Error("--interrupt {}: give every period in steps, or none; a sleep has no length in steps",
                  interrupt.function);
    handlers.push_back(function);
  }
  return handlers;
}

bool isMarkedAsHandler(const ir::Module& module, const ir::Function& function) {
  const auto marks = [&](llvm::StringRef attribute) {
    size_t group = 0;
    if (attribute.consume_front("#") && !attribute.getAsInteger(10, group) &&
        group < module.attributeGroups.size())
      attribute = module.attributeGroups[group];
    return attribute.contains("\"interrupt\"");
  };
  return function.isDefined() && (llvm::StringRef(function.qualifiers).contains("_intrcc") ||
                                  llvm::any_of(llvm::split(function.attributes, ' '), marks));
}

bool isMaskedAtReset(const MemoryMap& map) {
  return map.architecture == ir::Architecture::Msp430 || map.architecture == ir::Architecture::RiscV32;
}

void resetInterrupts(State& state) {
  Processor& processor = state.processor;
  processor.timers.clear();
  for (const Interrupt& interrupt : state.program->options.interrupts)
    processor.timers.push_back({interrupt.period});
  processor.isMasked = isMaskedAtReset(state.program->map);
  processor.isAsleep = false;
}

Quiet quietStretch(const State& state) {
  const Processor& processor = state.processor;
  if (processor.timers.empty())
    return {};
  if (!processor.isMasked && firstPending(processor) != processor.timers.end())
    return {0, 0};
  // Only the interpreter unmasks, but for a return from a handler, after which the timers are looked at.
  if (processor.isMasked)
    return {};
  const uint64_t time = timeToNext(processor) - 1;
  return countsTicks(state) ? Quiet{.ticks = time} : Quiet{.steps = time};
}

void passTime(Bus& bus, uint64_t steps, uint64_t ticks, bool holdsBack) {
  State& state = bus.state;
  Processor& processor = state.processor;
  if (processor.timers.empty() || !state.isRunning())
    return;
  countDown(state, countsTicks(state) ? ticks : steps);
  const auto timer = firstPending(processor);
  if (timer == processor.timers.end() || processor.isMasked || holdsBack || !processor.pending.empty())
    return;
  const size_t index = timer - processor.timers.begin();
  timer->isPending = false;
  ++state.interruptsTaken[index];
  // What entering pushes is there before the next step, so a trace puts it down to the last.
  --state.clock.step;
  enterHandler(bus, state.program->handlers[index],
               processor.isAsleep ? Interruption::Asleep : Interruption::Awake);
  ++state.clock.step;
}

bool control(Bus& bus, Control::Kind kind, Word argument, Word& result) {
  using enum Control::Kind;
  State& state = bus.state;
  Processor& processor = state.processor;
  const bool enables = (argument & enableBit) != 0;
  switch (kind) {
  case WriteMask: processor.isMasked = argument != 0; break;
  case ReadMask: result = processor.isMasked ? 1 : 0; break;
  case ReadStatus: result = processor.isMasked ? 0 : enableBit; break;
  case ClearStatus: processor.isMasked |= enables; break;
  case SetStatus:
  case WriteStatus:
    processor.isMasked = !enables && (processor.isMasked || kind == WriteStatus);
    return !isMsp430(state) || (argument & cpuOffBit) == 0 || sleep(state);
  case Sleep: return sleep(state);
  case Wake: wake(bus); break;
  }
  return true;
}

} // namespace brownout::machine
