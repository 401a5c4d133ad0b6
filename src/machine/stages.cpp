#include "machine/stages.h"

#include "machine/diagnosis.h"
#include "machine/interrupts.h"
#include "machine/runtime_call.h"
#include "machine/stack.h"

#include <algorithm>
#include <utility>

namespace brownout::machine {
namespace {

void leaveBoot(Bus& bus) {
  leaveBootStack(bus);
  noteRecovery(bus.state);
  bus.state.processor.isMasked = isMaskedAtReset(bus.map);
}

} // namespace

void enterStage(Bus& bus, uint32_t stage) {
  State& state = bus.state;
  const std::vector<uint32_t>& stages = state.program->stages;
  if (stage > 0 && isBooting(state))
    leaveBoot(bus);
  state.processor.stage = stage;
  if (stage >= stages.size()) {
    state.status = Status::Exited;
    return;
  }
  enterOutermost(bus, stages[stage], isBooting(state) ? bus.map.stack.end : bus.map.bootStack.begin);
  state.processor.isMasked |= isBooting(state);
  // So that a sweep's save always has an earlier one to damage.
  if (stage > 0 && state.processor.supply.isArmed && std::exchange(state.processor.owesDip, false) &&
      !state.gauge && state.isRunning())
    enterThresholdHook(bus);
}

void boot(State& state) {
  Bus bus(state, nullptr);
  boot(bus);
}

void boot(Bus& bus) {
  State& state = bus.state;
  if (const std::optional<Runtime>& runtime = state.program->runtime) {
    state.processor.owesDip = runtime->onThreshold && state.processor.frames.empty();
    state.processor.bootedAgain = state.hasHadFault;
    state.processor.supply = {};
    state.processor.suspended.clear();
  }
  resetInterrupts(state);
  state.processor.pending.clear();
  state.processor.exitCode = 0;
  state.processor.untilCalls = 0;
  enterStage(bus, 0);
}

void exitProgram(Bus& bus, int64_t code) {
  Processor& processor = bus.state.processor;
  processor.exitCode = code;
  enterStage(bus, std::max(processor.stage, bus.state.program->mainStage) + 1);
}

void dispatch(Bus& bus, Address task) {
  const ir::Function* function = bus.map.functionAt(task);
  if (!function)
    throw Trap{TrapKind::BadCall, task};
  if (bus.state.program->callees[function->index].service != Service::Body)
    refuseUndefined(bus.state, *function);
  if (isBooting(bus.state)) {
    leaveBoot(bus);
    bus.state.processor.stage = bus.state.program->mainStage;
  }
  enterOutermost(bus, function->index, bus.map.bootStack.begin);
}

} // namespace brownout::machine
