#include "faults/single_run.h"

#include "faults/dip_worker.h"
#include "faults/endless_poll.h"
#include "faults/recovery.h"
#include "faults/script.h"
#include "faults/step_printer.h"
#include "faults/watchdog.h"
#include "machine/diagnosis.h"
#include "machine/interrupts.h"
#include "machine/runtime_call.h"
#include "machine/variables.h"
#include "support/error.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <utility>

namespace brownout::faults {
namespace {

using machine::State;
using machine::Stop;

constexpr size_t maxScriptedFailures = 100'000;

bool takesDips(const machine::Program& program) {
  return program.runtime && program.runtime->watchesSupply();
}

/// On Thumb a handler is an ordinary function, known by the name that CMSIS gives it.
bool isNamedAsHandler(const machine::Program& program, const ir::Function& function) {
  const std::string& name = function.name;
  // Start-up code, the stand-in for missing handlers, and what ST's generated code calls on an error.
  if (name == "Reset_Handler" || name == "Default_Handler" || name == "Error_Handler")
    return false;
  return function.isDefined() && (name.ends_with("_Handler") || name.ends_with("_IRQHandler")) &&
         std::ranges::count(program.code.calls, function.index, &machine::CallSite::callee) == 0;
}

std::vector<HandlerUse> handlerUses(const State& state) {
  const machine::Program& program = *state.program;
  std::vector<HandlerUse> uses;
  for (const ir::Function& function : program.module->functions) {
    HandlerUse use;
    for (size_t i = 0; i < program.handlers.size(); ++i)
      if (program.handlers[i] == function.index)
        use = {.isDriven = true, .runs = use.runs + state.interruptsTaken[i]};
    if (use.isDriven || machine::isMarkedAsHandler(*program.module, function) ||
        isNamedAsHandler(program, function))
      uses.push_back({function.name, use.isDriven, use.runs});
  }
  return uses;
}

void validate(const Scenario& scenario, const machine::Strategy& strategy) {
  if (!scenario.checkpoints.empty() && !strategy.isDynamic())
    throw Error("--checkpoint-at needs a strategy whose checkpoints fall by chance, such as dynamic or "
                "mementos-loop");
  if (!scenario.checkpoints.empty() && scenario.checkpoints.size() != scenario.failures.size())
    throw Error("--checkpoint-at needs one point for each point of --fail-at");
  for (size_t i = 0; i < scenario.failures.size(); ++i) {
    const Point failure = scenario.failures[i];
    const Point checkpoint = scenario.checkpoints.empty() ? failure : scenario.checkpoints[i];
    if (i > 0 && checkpoint.step < scenario.failures[i - 1].step)
      throw Error("{} comes after {}; give the points in order, on a clock that a failure does not turn back",
                  toString(checkpoint), toString(scenario.failures[i - 1]));
    const Point latest{llvm::SaturatingAdd(checkpoint.step, strategy.depth.value_or(0)), 0};
    if (failure < checkpoint)
      throw Error("--fail-at {}: the failure cannot come before its checkpoint at {}", toString(failure),
                  toString(checkpoint));
    if (failure > std::max(checkpoint, latest) && !strategy.atSites)
      throw Error("--fail-at {}: the failure must come within --depth {} steps after its checkpoint at {}",
                  toString(failure), strategy.depth.value_or(0), toString(checkpoint));
  }
}

class ScenarioRun {
public:
  ScenarioRun(const machine::Program& program, const machine::Engine& engine, const RunOptions& options,
              uint64_t maxSteps)
      : engine_(engine), options_(options), maxSteps_(maxSteps), isScripted_(Script::isUsedBy(program)),
        flip_(options.scenario.flip), watchdog_(program, engine), state_(program) {
    watchdog_.start(state_, maxSteps);
  }

  RunResult finish() {
    const Scenario& scenario = options_.scenario;
    size_t next = 0;
    for (; next < scenario.failures.size(); ++next) {
      const Point failure = scenario.failures[next];
      if (takesDips(*state_.program)) {
        if (next < scenario.checkpoints.size() && scenario.checkpoints[next] != failure)
          dipAt(scenario.checkpoints[next]);
      } else if (state_.program->options.strategy.fallsAnywhere() || !scenario.checkpoints.empty()) {
        if (!runTo(scenario.checkpoints.empty() ? failure : scenario.checkpoints[next], "--checkpoint-at"))
          break;
        takeCheckpoint();
      }
      if (!runTo(failure, "--fail-at"))
        break;
      fail();
    }
    if (scenario.checkpoints.size() > scenario.failures.size())
      dipAt(scenario.checkpoints.back());
    runTo({machine::never, 0}, "");

    RunResult result = summarize(state_);
    result.failuresNotReached.assign(scenario.failures.begin() + next, scenario.failures.end());
    result.flipNotReached = flipNotReached_;
    result.failures = std::move(injected_);
    result.log = std::move(script_.log);
    for (const machine::PlacedVariable& placed : state_.program->map.variables)
      if (options_.listsGlobals && !placed.variable->isConstant && !placed.variable->inLibrary)
        result.globals.push_back({viewOf(placed).name, contentsText(state_, viewOf(placed))});
    return result;
  }

private:
  /// From where the run can be repeated with no help from outside.
  struct Anchor {
    State state;
    Recovery recovery;
    size_t logSize;
    uint64_t checkpointStep;
  };

  /// Returns whether the run lasted until the point.
  bool runTo(Point point, std::string_view option) {
    if (flip_ && Point{flip_->step + (flip_->target == Flip::Target::Register ? 1 : 0), 0} <= point)
      inject(*std::exchange(flip_, std::nullopt));
    if (!state_.isRunning())
      return false;
    drive(point, [&](const machine::Limits& limits) { return watchdog_.run(state_, limits); });
    if (state_.status == Status::Halted) {
      const Anchor anchor = anchor_ ? *anchor_ : Anchor{State(*state_.program)};
      const Point halt = watchdog_.rewindHalted(state_, anchor.state);
      recovery_ = anchor.recovery;
      script_.log.resize(anchor.logSize);
      checkpointStep_ = anchor.checkpointStep;
      drive(std::min(point, halt),
            [&](const machine::Limits& limits) { return engine_.run(state_, limits); });
      if (halt <= point)
        state_.status = Status::Halted;
    }
    if (state_.isRunning() && state_.clock != point)
      throw Error("{} {}: step {} writes too few words to have a position {}", option, toString(point),
                  point.step, point.position);
    return state_.isRunning();
  }

  void inject(const Flip& flip) {
    flipNotReached_ = !runTo({flip.step, 0}, "--flip");
    if (flipNotReached_)
      return;
    if (flip.target == Flip::Target::Memory) {
      if (!state_.program->map.permits(flip.address, 1, true))
        throw Error("--flip {}: that address is not in writable memory", toString(flip));
      flipMemory(state_, flip);
    } else {
      const machine::Pc pc = state_.currentPc();
      drive({flip.step + 1, 0}, [&](const machine::Limits& limits) { return engine_.run(state_, limits); });
      const machine::Step* step = producer(state_, pc);
      if (!step || flip.bit >= bitsOf(*step->instruction->type))
        throw Error("--flip {}: step {} produces no value that has a bit {}", toString(flip), flip.step,
                    flip.bit);
      flipValue(state_, *step, flip);
    }
    dropAnchor();
  }

  void drive(Point point, const auto& run) {
    const bool saves = options_.scenario.checkpoints.empty() &&
                       (isScripted_ || injected_.size() < options_.scenario.failures.size());
    for (;;) {
      const Stop stop = run(machine::Limits{.clock = point,
                                            .checkpoints = saves ? state_.checkpoints + 1 : machine::never,
                                            .stopsBeforeIo = isScripted_ || options_.logs});
      if (stop == Stop::Checkpoint) {
        recovery_.save(state_);
        checkpointStep_ = state_.clock.step;
      } else if (stop == Stop::Io) {
        obey(script_.takeCall(state_));
      } else {
        return;
      }
    }
  }

  void obey(Script::Request request) {
    if (request == Script::Request::ChangedInput)
      dropAnchor();
    if (request != Script::Request::Fail)
      return;
    if (injected_.size() == maxScriptedFailures)
      throw Error("sceptic_reset has cut the power {} times, which is the limit", maxScriptedFailures);
    if (state_.program->options.strategy.fallsAnywhere())
      takeCheckpoint();
    fail();
  }

  void takeCheckpoint() {
    if (!state_.program->options.strategy.atSites)
      recovery_.saveAnywhere(state_);
    else if (state_.clock == Point{checkpointStep_, 0})
      return; // No site has fired since the boot or the last recovery.
    else if (followsSite(state_))
      recovery_.save(state_);
    else
      throw Error("--checkpoint-at {}: expected the step after a site, or {} if none fires",
                  toString(state_.clock), checkpointStep_);
    checkpointStep_ = state_.clock.step;
    dropAnchor();
  }

  void dipAt(Point name) {
    const auto [readings, point] = Dip(*state_.program, name);
    if (!runTo(point, "--checkpoint-at"))
      return;
    if (!canDip(state_))
      throw Error("--checkpoint-at {}: {}", toString(point),
                  state_.program->runtime->onThreshold
                      ? "the threshold hook is not armed there, or would interrupt itself or the boot hook"
                      : "that step reads neither the voltage nor the cycles");
    dip(state_, readings);
    dropAnchor();
  }

  void fail() {
    const uint64_t undone = state_.clock.step - checkpointStep_;
    injected_.push_back({state_.clock, placeOf(*state_.program, userPc(state_)), !recovery_.hasCheckpoint(),
                         state_.outputCalls, undone, state_.program->runtime.has_value()});
    script_.noteFailure(state_);
    recovery_.failAndRecover(state_);
    checkpointStep_ = state_.clock.step;
    watchdog_.start(
        state_, llvm::SaturatingAdd(maxSteps_, state_.program->options.strategy.isDynamic() ? undone : 0));
    dropAnchor();
  }

  void dropAnchor() {
    if (!anchor_)
      anchor_.emplace(Anchor{state_});
    anchor_->state = state_;
    anchor_->recovery = recovery_;
    anchor_->logSize = script_.log.size();
    anchor_->checkpointStep = checkpointStep_;
  }

  const machine::Engine& engine_;
  const RunOptions& options_;
  uint64_t maxSteps_;
  bool isScripted_;
  std::optional<Flip> flip_; ///< Until it is made.
  bool flipNotReached_ = false;
  Watchdog watchdog_;
  State state_;
  Recovery recovery_;
  uint64_t checkpointStep_ = 0; ///< Or that of the last recovery, if later.
  Script script_;
  std::vector<InjectedFailure> injected_;
  std::optional<Anchor> anchor_;
};

} // namespace

bool mayFail(const machine::Program& program, const RunOptions& options) {
  return !options.scenario.failures.empty() || Script::isUsedBy(program);
}

RunResult runOnce(const machine::Program& program, const machine::Engine& engine, const RunOptions& options,
                  uint64_t maxSteps) {
  Scenario paired = options.scenario;
  machine::Strategy strategy = program.options.strategy;
  if (takesDips(program)) {
    // A dip is placed as a dynamic checkpoint is, but needs no failure after it.
    strategy.depth = program.options.runtime->depth.value_or(machine::never);
    if (paired.checkpoints.size() == paired.failures.size() + 1)
      paired.failures.push_back(paired.checkpoints.back());
  }
  validate(paired, strategy);
  RunResult result = ScenarioRun(program, engine, options, maxSteps).finish();
  // Only now is it known where a run that halts comes to its end.
  if (options.onStep)
    ScenarioRun(program,
                StepPrinter(options.onStep, result.steps + (result.status == Status::Trapped ? 1 : 0)),
                options, maxSteps)
        .finish();
  return result;
}

RunResult summarize(State& state) {
  RunResult result{.status = state.status,
                   .exitCode = state.status == Status::Exited ? state.processor.exitCode : 0,
                   .trap = state.status == Status::Halted ? endlessPollText(state) : trapMessage(state),
                   .output = std::exchange(state.output, {}),
                   .steps = state.clock.step,
                   .checkpoints = state.checkpoints,
                   .samplesRead = state.samplesRead,
                   .nvmBytes = state.program->map.nvmBytes()};
  if (const std::optional<machine::Tariff>& tariff = state.program->tariff)
    result.usage = {state.spent,
                    static_cast<double>(state.spent.ticks) / machine::ticksPerCycle / tariff->clockHertz,
                    state.memory.writtenHeap().size(), state.memory.writtenStack().size()};
  result.registers = registerUses(*state.program, state.peripherals);
  result.handlers = handlerUses(state);
  const std::optional<machine::Until>& until = state.program->options.until;
  if (state.status != Status::Exited || (until && state.processor.untilCalls == until->call))
    result.callChain = callChain(state);
  const std::vector<machine::OutputDeclaration>& outputs = state.program->options.outputs;
  for (size_t i = 0; i < outputs.size(); ++i)
    if (outputs[i].effect != machine::OutputDeclaration::Effect::None)
      result.outputStates.push_back({outputs[i].function, state.outputStates[i]});
  return result;
}

std::string whyUnfinished(const RunResult& run) {
  const std::string where = run.callChain.empty() ? "" : messagePrefix(run.callChain.front());
  if (run.status == Status::Trapped)
    return fmt::format("{}trapped at step {}: {}", where, run.steps, run.trap);
  if (run.status == Status::StepLimit)
    return fmt::format(
        "{}still running at the step limit, after {} steps; if it loops for ever, end it with --until "
        "FUNCTION:N, such as the tenth call of one in its main loop, or else raise --max-steps",
        where, run.steps);
  return "";
}

} // namespace brownout::faults
