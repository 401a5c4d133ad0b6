#include "api/brownout.h"

#include "api/hardware.h"
#include "api/model.h"
#include "codegen/export.h"
#include "energy/fit.h"
#include "energy/pricing.h"
#include "energy/simulate.h"
#include "faults/watchdog.h"
#include "interp/interpreter.h"
#include "jit/jit.h"
#include "strategies/guest_runtime.h"
#include "support/lazy.h"

namespace brownout {
namespace {

/// Differential testing interprets every step several times.
constexpr uint64_t defaultDifftestSteps = 200'000'000;

struct ChosenEngine {
  ChosenEngine(const machine::Program& program, const Options& options, bool marksWrites)
      : engine(options.engine == EngineKind::Interpreter
                   ? std::make_unique<interp::Interpreter>()
                   : jit::makeEngine(program, {.marksWrites = marksWrites,
                                               .waitsUntilItPays = options.engine == EngineKind::Auto,
                                               .maxSteps = options.maxSteps.value_or(machine::never)})) {}

  std::unique_ptr<machine::Engine> engine;
};

costs::ModuleCosts costsOf(const Model& model) {
  return model.device ? price(*model.module, costOptions(*model.device, model.machine))
                      : costs::ModuleCosts{};
}

void checkCallCosts(const Options& options, const machine::Program& program) {
  for (const auto& [name, cost] : options.callCosts)
    if (program.callees[machine::requireFunction(*program.module, name, "--call-cost").index].service ==
        machine::Service::Body)
      throw Error(
          "--call-cost {}: that function is run, and so costs what its code does; make it an input or "
          "an output",
          name);
}

} // namespace

struct Simulator::Loaded {
  Loaded(Options given, Model model)
      : options(std::move(given)), warnings(std::move(model.warnings)), strategy(model.strategy),
        costs(costsOf(model)),
        heapRoom(model.device ? energy::fitInto(*model.device, *model.module, costs.codeBytes, model.machine)
                              : std::nullopt),
        device(std::move(model.device)), program(std::move(model.module), std::move(model.machine)) {
    if (program.runtime)
      strategy = &guestStrategy.emplace(
          strategies::guestStrategy(options.strategy, program.runtime->onThreshold.has_value()));
    checkCallCosts(options, program);
    if (device)
      program.tariff = energy::priceOn(*device, program, costs, strategy);
  }

  /// Planning one takes time, and most commands use only one of the two.
  [[nodiscard]] const machine::Engine& engine(bool marksWrites) const {
    return *(marksWrites ? marking : plain).get(program, options, marksWrites).engine;
  }

  void requireDevice(std::string_view user) const {
    if (!device)
      throw Error("{} needs --device", user);
  }

  [[nodiscard]] energy::Setup energySetup(const std::vector<std::string>& ignoredGlobals) const {
    requireDevice("a run on a supply");
    requireEnergyStrategy(options.strategy);
    return {
        programName(options),
        {program, engine(/*marksWrites=*/true), ignoredGlobals, options.maxSteps, faults::Golden::Later{}},
        *device,
        *strategy,
        heapRoom};
  }

  Options options;
  std::string warnings;
  const strategies::Strategy* strategy; ///< Null for `dynamic`.
  std::optional<strategies::Strategy> guestStrategy;
  costs::ModuleCosts costs;
  std::optional<energy::HeapRoom> heapRoom;
  std::optional<supply::Device> device;
  machine::Program program;
  Lazy<ChosenEngine> plain;
  Lazy<ChosenEngine> marking; ///< For work that saves and copies states.
};

Simulator::Simulator(Options options) {
  Model model = loadModel(options);
  loaded_ = std::make_unique<Loaded>(std::move(options), std::move(model));
}

Simulator::Simulator(Simulator&&) noexcept = default;
Simulator& Simulator::operator=(Simulator&&) noexcept = default;
Simulator::~Simulator() = default;

const std::string& Simulator::warnings() const {
  return loaded_->warnings;
}

faults::RunResult Simulator::run(const faults::RunOptions& options) const {
  const machine::Engine& engine = loaded_->engine(mayFail(loaded_->program, options));
  faults::RunResult run =
      runOnce(loaded_->program, engine, options, loaded_->options.maxSteps.value_or(faults::defaultMaxSteps));
  if (loaded_->heapRoom && run.failures.empty() && !options.scenario.flip)
    requireRoom(*loaded_->heapRoom, *run.usage);
  return run;
}

anomalies::CheckResult Simulator::check(const anomalies::CheckOptions& options) const {
  return anomalies::check(loaded_->program, loaded_->engine(/*marksWrites=*/true), options,
                          loaded_->options.maxSteps);
}

faults::SweepResult Simulator::sweep(const faults::SweepOptions& options) const {
  return faults::sweep(loaded_->program, loaded_->engine(/*marksWrites=*/true), options,
                       loaded_->options.maxSteps);
}

faults::DifftestResult Simulator::difftest(const faults::DifftestOptions& options) const {
  const auto makeJit = [&](bool marksWrites, const std::vector<machine::Pc>& steps) {
    return jit::makeEngine(loaded_->program, {.marksWrites = marksWrites, .extraEntries = steps});
  };
  return faults::difftest(loaded_->program, makeJit, options,
                          loaded_->options.maxSteps.value_or(defaultDifftestSteps));
}

energy::Setup Simulator::energySetup(const std::vector<std::string>& ignoredGlobals) const {
  energy::Setup setup = loaded_->energySetup(ignoredGlobals);
  setup.requireGolden();
  return setup;
}

energy::SimulationResult Simulator::simulate(const energy::SimulationOptions& options,
                                             const std::vector<std::string>& ignoredGlobals) const {
  const energy::Setup setup = loaded_->energySetup(ignoredGlobals);
  refuseUnusedOptions(setup.strategy, options);
  return energy::simulate(setup, options);
}

energy::Profile Simulator::profile(uint64_t steps) const {
  loaded_->requireDevice("--profile");
  return energy::profile(loaded_->program, loaded_->costs, steps);
}

std::string emit(Options options, EmitFormat format) {
  options.needsDevice |= format == EmitFormat::Listing;
  const Model model = loadModel(options);
  if (format == EmitFormat::Listing)
    return listing(*model.module, costOptions(*model.device, model.machine));
  return format == EmitFormat::Text ? codegen::exportText(*model.module)
                                    : codegen::exportBitcode(*model.module);
}

} // namespace brownout
