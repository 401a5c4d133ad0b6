#include "faults/recovery.h"

#include "interp/interpreter.h"
#include "machine/host_call.h"
#include "machine/stack.h"
#include "support/error.h"

namespace brownout::faults {
namespace {

using machine::State;

constexpr uint64_t maxHookSteps = 10'000'000;

void runHook(State& state, std::optional<uint32_t> hook, machine::Offset stackPointer) {
  if (!hook || !state.isRunning())
    return;
  machine::Processor interrupted = std::move(state.processor);
  const machine::Point clock = state.clock;
  const uint64_t checkpoints = state.checkpoints;
  enterAlone(state, *hook, stackPointer);
  interp::Interpreter().run(state, {.clock = {clock.step + maxHookSteps, 0}});
  if (state.isRunning())
    throw Error("{} did not return within {} steps", state.program->module->functions[*hook].name,
                maxHookSteps);
  state.clock = clock;
  state.checkpoints = checkpoints;
  if (state.status == machine::Status::Trapped)
    return;
  state.status = machine::Status::Running;
  state.processor = std::move(interrupted);
}

} // namespace

void Recovery::saveAnywhere(State& state) {
  const machine::Offset stackPointer = state.top().stackPointer;
  runHook(state, state.program->hooks.beforeCheckpoint, stackPointer);
  checkpoint_.save(state);
  ++state.checkpoints;
  runHook(state, state.program->hooks.afterCheckpoint, stackPointer);
}

void Recovery::failAndRecover(State& state) const {
  const machine::Program& program = *state.program;
  if (!state.isRunning())
    return;
  cutPower(state, checkpoint_.exists() && !program.hooks.beforeRestore);
  if (checkpoint_.exists())
    runHook(state, program.hooks.beforeRestore, checkpoint_.stackPointer());
  if (!state.isRunning())
    return;
  checkpoint_.restore(state);
  if (!checkpoint_.exists())
    return;
  // That call belongs to taking the checkpoint, not to restoring it.
  if (const ir::Function* next = calleeAt(state);
      next && next->index == program.hooks.afterCheckpoint && !program.options.strategy.isDynamic())
    ++state.top().pc;
  runHook(state, program.hooks.afterRestore, checkpoint_.stackPointer());
}

bool followsSite(const State& state) {
  const machine::Code& code = state.program->code;
  const machine::Pc pc = state.top().pc;
  if (state.clock.position != 0 || pc == 0)
    return false;
  const uint32_t callee = code.directCallee(code.steps[pc - 1]);
  return callee != ir::none && state.program->callees[callee].service == machine::Service::Checkpoint;
}

} // namespace brownout::faults
