#include "machine/runtime_call.h"

#include "machine/constants.h"
#include "machine/context.h"
#include "machine/diagnosis.h"
#include "machine/power.h"
#include "machine/stack.h"
#include "machine/stages.h"
#include "support/error.h"

#include <algorithm>
#include <utility>

namespace brownout::machine {
namespace {

/// The greatest that an `int` holds on every target.
constexpr Word fullMillivolts = INT16_MAX;

Address heapEnd(Bus& bus) {
  const std::optional<Offset> top = bus.state.program->runtime->heapTop;
  return std::max(bus.map.origin + bus.map.allocator.end, top ? bus.readWord(bus.map.origin + *top) : 0);
}

/// What the program asks for is no fault.
void reboot(Bus& bus) {
  State& state = bus.state;
  const bool hasHadFault = state.hasHadFault;
  const bool bootedAgain = state.processor.bootedAgain;
  SupplyWatch supply = state.processor.supply;
  supply.isArmed = false;
  const uint64_t outputBytes = state.outputBytes;
  if (isBooting(state))
    noteRecovery(state);
  state.nvmAtFailure.reset();
  cutPower(state);
  state.hasHadFault = hasHadFault;
  state.outputBytes = outputBytes;
  bus.noteReset();
  boot(bus);
  state.processor.bootedAgain = bootedAgain;
  state.processor.supply = supply;
}

/// Whether a reading with no capacitor falls in a dip.
bool takeReading(SupplyWatch& supply) {
  const bool hasDipped = supply.hasDipped;
  if (supply.readingsLeft == 1)
    supply.hasDipped = false;
  if (supply.readingsLeft > 0)
    --supply.readingsLeft;
  return hasDipped;
}

} // namespace

bool serveRuntime(const HostCall& call, RuntimeCall which) {
  State& state = call.bus.state;
  if (!state.program->runtime)
    throw Error("{}{} is for a runtime; give its file as --strategy FILE.c or, if it is part of the program, "
                "use --strategy own",
                messagePrefix(placeOf(*state.program, userPc(state))), call.function.name);
  SupplyWatch& supply = state.processor.supply;
  std::optional<Gauge>& gauge = state.gauge;
  if (gauge)
    gauge->isServed = false;
  if (!gauge && (which == RuntimeCall::Millivolts || which == RuntimeCall::Cycles) &&
      !std::ranges::binary_search(state.program->runtime->readings, call.bus.pc))
    throw Error("{}with no capacitor, {} cannot be called through a pointer",
                messagePrefix(placeOf(*state.program, call.bus.pc)), call.function.name);
  Word result = 0;
  switch (which) {
  case RuntimeCall::Save: saveContext(call); return true;
  case RuntimeCall::Resume: resumeContext(call); return false;
  case RuntimeCall::Reboot: reboot(call.bus); return false;
  case RuntimeCall::HeapEnd: result = heapEnd(call.bus); break;
  case RuntimeCall::Millivolts:
    result = gauge ? gauge->millivolts : takeReading(supply) ? fullMillivolts : 0;
    break;
  case RuntimeCall::Cycles:
    result = gauge ? std::min<Word>((state.spent.ticks - gauge->ticksAtZero) / ticksPerCycle, INT32_MAX)
             : takeReading(supply) ? 0
                                   : INT32_MAX;
    break;
  case RuntimeCall::ClearCycles:
    if (gauge)
      gauge->ticksAtZero = state.spent.ticks;
    break;
  case RuntimeCall::SleepUntilCharged: supply.hasDipped &= !state.program->runtime->onThreshold; break;
  case RuntimeCall::SetThreshold: supply.isArmed = true; break;
  }
  call.give(result);
  return true;
}

std::optional<RuntimeCall> runtimeCallAt(const State& state) {
  const ir::Function* function = calleeAt(state);
  if (!function || state.program->callees[function->index].service != Service::Runtime)
    return std::nullopt;
  return static_cast<RuntimeCall>(state.program->callees[function->index].index);
}

bool waitsForGauge(const State& state) {
  return !state.gauge->isServed && runtimeCallAt(state) >= RuntimeCall::Millivolts;
}

bool isBooting(const State& state) {
  return state.program->runtime && state.program->runtime->onBoot && state.processor.stage == 0;
}

void leaveBootStack(Bus& bus) {
  const Range stack = bus.map.bootStack;
  if (bus.state.top().stackPointer < stack.begin)
    throw Error("{}{} and what it calls need more than their stack of {} bytes; make large locals static",
                messagePrefix(placeOf(*bus.state.program, bus.pc)), bootHook, stack.size());
  bus.writeWhole(stack.begin, std::vector<uint8_t>(stack.size(), unwrittenByte));
}

void noteRecovery(State& state) {
  if (state.nvmAtFailure)
    state.recoveries.changedNvm |= *state.nvmAtFailure != digestOfNvm(state);
}

bool isInThresholdHook(const State& state) {
  return std::ranges::any_of(state.processor.frames, &Frame::isAtThreshold);
}

bool canEnterThresholdHook(const State& state) {
  return state.program->runtime->onThreshold && !isBooting(state) && !isInThresholdHook(state);
}

void enterThresholdHook(Bus& bus) {
  State& state = bus.state;
  Processor& processor = state.processor;
  // The rest of the write becomes a step of its own, as after a dynamic checkpoint.
  if (state.clock.position != 0)
    state.clock = {state.clock.step + 1, 0};
  processor.suspended = std::exchange(processor.pending, {});
  state.top().isAtThreshold = true;
  enterHandler(bus, *state.program->runtime->onThreshold,
               processor.isAsleep   ? Interruption::Asleep
               : processor.isMasked ? Interruption::Masked
                                    : Interruption::Awake);
}

bool canDip(const State& state) {
  if (state.program->runtime->onThreshold)
    return state.processor.supply.isArmed && canEnterThresholdHook(state);
  const std::optional<RuntimeCall> call = runtimeCallAt(state);
  return call == RuntimeCall::Millivolts || call == RuntimeCall::Cycles;
}

void dip(State& state, uint32_t readings) {
  state.processor.supply.hasDipped = state.hasHadFault = true;
  state.processor.supply.readingsLeft = readings;
  if (Bus bus(state, nullptr); canEnterThresholdHook(state))
    enterThresholdHook(bus);
}

} // namespace brownout::machine
