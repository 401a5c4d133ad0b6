#include "faults/golden.h"

#include "faults/single_run.h"
#include "faults/watchdog.h"
#include "machine/diagnosis.h"
#include "support/error.h"

#include <algorithm>

namespace brownout::faults {
namespace {

/// Of a state that has halted. Taking that for the program's end would leave the rest of it untested.
bool waitsForSupply(const machine::State& state) {
  const machine::Program& program = *state.program;
  return program.runtime &&
         (state.top().role != machine::Role::Program ||
          std::ranges::any_of(program.runtime->readings, [&](machine::Pc pc) {
            return program.code.steps[pc].function == program.code.steps[state.top().pc].function;
          }));
}

/// Any number can be declared as an address, so a slip would leave the register that was meant unwatched.
void requireUseOfRegisters(const machine::State& state, const std::vector<OutputCall>& output) {
  const machine::Program& program = *state.program;
  for (const ir::Function& function : program.module->functions) {
    const machine::Callee& callee = program.callees[function.index];
    if (function.section != machine::declaredRegisterSection)
      continue;
    const bool isUnread = callee.service == machine::Service::Input && !state.inputsRead[callee.index];
    const bool isUnwritten =
        callee.service == machine::Service::Output &&
        std::ranges::count(output, OutputCall::firstDeclared + callee.index, &OutputCall::channel) == 0;
    if (isUnread || isUnwritten)
      throw Error("no verdict: the register {} is declared as an {}, but the run without faults never {} it; "
                  "`run` lists the registers that the program touches",
                  function.name, isUnread ? "input" : "output", isUnread ? "reads" : "writes");
  }
}

} // namespace

Golden::Golden(const machine::Program& program, const machine::Engine& engine,
               const std::vector<std::string>& ignoredGlobals, std::optional<uint64_t> maxSteps,
               const TracerMaker& makeTracer)
    : Golden(program, engine, ignoredGlobals, maxSteps, Later{}) {
  const machine::Program::Hooks& hooks = program.hooks;
  const bool hooksCheckpoints = hooks.beforeCheckpoint || hooks.afterCheckpoint;
  if (hooksCheckpoints && program.options.strategy.depth > 0)
    throw Error("no verdict: with a checkpoint hook, a dynamic checkpoint changes the run that follows it; "
                "use --depth 0, "
                "or `run` with --checkpoint-at");
  replaysPlainly =
      !hooksCheckpoints && !hooks.beforeRestore && !hooks.afterRestore && !program.map.losesARegion();
  replaysPlainly &= !program.runtime;

  std::optional<HazardScout> ownScout;
  execute([&](const machine::State& start) -> machine::Tracer* {
    return makeTracer ? &makeTracer(start) : &ownScout.emplace(start, 0);
  });
  if (ownScout)
    takeFindings(*ownScout);
}

Golden::Golden(const machine::Program& program, const machine::Engine& engine,
               const std::vector<std::string>& ignoredGlobals, std::optional<uint64_t> maxSteps, Later)
    : program(program), engine(engine), globals(program, ignoredGlobals),
      stepLimit(maxSteps.value_or(defaultMaxSteps)), maxSteps_(maxSteps) {}

void Golden::runUntraced() {
  execute([](const machine::State&) { return nullptr; });
}

void Golden::execute(const std::function<machine::Tracer*(const machine::State&)>& makeTracer) {
  machine::State state(program);
  Watchdog watchdog(program, engine);
  watchdog.start(state, stepLimit);
  watchdog.run(state, {.tracer = makeTracer(state)});
  if (state.status == Status::Halted) {
    const Point halt = watchdog.rewindHalted(state, machine::State(program));
    engine.run(state, {.clock = halt, .tracer = makeTracer(state)});
    state.status = Status::Halted;
  }
  adopt(state, watchdog.spin().place);
}

void Golden::adopt(machine::State& state, const std::vector<machine::Pc>& haltedAt) {
  run = summarize(state);
  registerReadsEnd = state.peripherals.setReadsEnd;
  if (const std::string why = whyUnfinished(run); !why.empty())
    throw Error("no verdict, as the program fails even without faults: {}", why);
  if (state.status == Status::Halted && waitsForSupply(state))
    throw Error("{}no verdict, as the runtime waits here for ever; to wait for the supply, call "
                "brownout_sleep_until_charged once",
                messagePrefix(placeOf(program, userPc(state))));
  requireUseOfRegisters(state, run.output);
  spentByRuntime = state.spentSaving + state.spentRestoring;
  completion = {endingOf(state, haltedAt, globals), {run.output, {}}, run.steps};
  stepLimit = maxSteps_.value_or(hangFactor * run.steps + hangMargin);
}

void Golden::scout() {
  machine::State state(program);
  HazardScout scout(state, 0);
  engine.run(state, {.clock = {run.steps, 0}, .tracer = &scout});
  takeFindings(scout);
}

void Golden::takeFindings(const HazardScout& scout) {
  const machine::Strategy& strategy = program.options.strategy;
  points = run.steps + scout.tornPoints();
  leftovers = scout.leftovers();
  run.checkpointSteps = scout.checkpointSteps();
  // A stack that stays in NVM loses nothing, and overwriting its leftovers is a hazard like any other.
  const bool keepsLeftovers = (strategy.savesUnusedStack && !program.map.stackInNvm()) ||
                              program.map.fateOf(program.map.stack.begin) == machine::Fate::Kept;
  doubtfulUntil = !replaysPlainly ? machine::never : keepsLeftovers ? 0 : leftovers.end;
  doubtfulUntil = std::max(doubtfulUntil, registerReadsEnd);
  hasHazards = scout.foundAny() || (doubtfulUntil > 0 && (run.checkpoints > 0 || strategy.isDynamic()));
  if (strategy.atSites && strategy.depth >= run.steps) {
    sweepPoints = scout.allSitePairs(points);
    // So that no other scout has to look ahead to the end of the run.
    doubtfulUntil = std::max(doubtfulUntil, scout.suspectUntil());
  } else if (!strategy.atSites && strategy.depth.value_or(0) == 0) {
    sweepPoints = points;
  }
}

} // namespace brownout::faults
