#include "api/compare.h"

#include "api/model.h"
#include "energy/simulate.h"
#include "faults/parallel.h"
#include "faults/shards.h"
#include "frontend/translation.h"
#include "support/cancellation.h"

#include <algorithm>
#include <set>

namespace brownout {
namespace {

constexpr size_t maxRuns = 100'000;

/// One program under one strategy.
struct Entrant {
  Options options;
  std::optional<Simulator> simulator;
  std::optional<energy::Setup> setup;
  std::string refusal;
};

struct Job {
  size_t entrant;
  energy::SimulationOptions simulation;
};

/// A name given twice would be ranked against itself.
template <typename T>
std::vector<T> distinct(const std::vector<T>& items, const auto& keyOf) {
  std::set<std::decay_t<decltype(keyOf(items.front()))>> seen;
  std::vector<T> kept;
  std::ranges::copy_if(items, std::back_inserter(kept),
                       [&](const T& item) { return seen.insert(keyOf(item)).second; });
  return kept;
}

std::vector<Options> entrantsOf(const Options& program, const CompareOptions& options) {
  std::vector<std::string> strategies = options.strategies;
  if (strategies.empty())
    for (const strategies::Strategy& strategy : strategies::catalogue())
      strategies.emplace_back(strategy.name);
  std::vector<std::vector<std::filesystem::path>> programs{program.files};
  if (options.eachFileIsAProgram) {
    programs.clear();
    for (const std::filesystem::path& file : distinct(program.files, std::identity()))
      programs.push_back({file});
  }

  std::vector<Options> entrants;
  for (const auto& files : programs) {
    for (const std::string& strategy : distinct(strategies, std::identity())) {
      requireEnergyStrategy(strategy);
      entrants.push_back(program);
      entrants.back().files = files;
      entrants.back().strategy = strategy;
    }
  }
  return entrants;
}

/// Each shard takes one stretch of the grid, so that it has few programs to compile.
std::vector<Job> jobsOf(size_t entrants, const CompareOptions& options) {
  const std::vector<double> capacitors =
      options.capacitors.empty() ? std::vector{0.0} : distinct(options.capacitors, std::identity());
  const auto sources = distinct(options.sources, [](const auto& source) { return source->name(); });
  const size_t count = entrants * capacitors.size() * sources.size();
  if (count > maxRuns)
    throw Error("that makes {} runs, which is more than the limit of {}", count, maxRuns);
  faults::validate(options.shard);

  std::vector<Job> jobs;
  const auto bound = [&](size_t shard) { return count * shard / options.shard.count; };
  for (size_t i = bound(options.shard.index - 1); i < bound(options.shard.index); ++i) {
    Job& job = jobs.emplace_back(Job{i / sources.size() / capacitors.size(), options.simulation});
    job.simulation.farads = capacitors[i / sources.size() % capacitors.size()];
    job.simulation.source = sources[i % sources.size()];
  }
  return jobs;
}

void load(Entrant& entrant, const CompareOptions& options) {
  try {
    entrant.setup.emplace(entrant.simulator.emplace(entrant.options).energySetup(options.ignoredGlobals));
  } catch (const Error& error) {
    entrant.refusal = error.what();
  }
}

} // namespace

energy::Comparison compare(Options program, const CompareOptions& options) {
  if (options.sources.empty())
    energy::refuseMissingSource();
  const auto cancellation = std::make_shared<Cancellation>();
  if (!program.machine.cancellation)
    program.machine.cancellation = cancellation;
  program.needsDevice = true;
  // The strategies then share one run of clang.
  if (!program.compiler.translations)
    program.compiler.translations = std::make_shared<frontend::Translations>();
  std::vector<Options> variants = entrantsOf(program, options);
  const std::vector<Job> jobs = jobsOf(variants.size(), options);
  const size_t first = jobs.empty() ? 0 : jobs.front().entrant;
  std::vector<Entrant> entrants(jobs.empty() ? 0 : jobs.back().entrant + 1 - first);
  for (size_t i = 0; i < entrants.size(); ++i)
    entrants[i].options = std::move(variants[first + i]);

  std::atomic<uint64_t> done = 0;
  const auto forEach = [&](size_t count, const faults::Task& task) {
    const auto keepGoing = [&] {
      if (options.onProgress && !options.onProgress(done, entrants.size() + jobs.size()))
        cancellation->request();
      return !cancellation->isRequested();
    };
    std::atomic<bool> stop;
    faults::runInParallel(
        count, options.threads, [&] { return [&](size_t i) { task(i), ++done; }; }, keepGoing, stop);
    throwIfCancelled(cancellation.get());
  };

  forEach(entrants.size(), [&](size_t i) { load(entrants[i], options); });
  energy::Comparison comparison{.searchedCapacitors = options.capacitors.empty(), .shard = options.shard};
  std::set<std::string> warnings;
  std::set<std::string> running;
  for (const Entrant& entrant : entrants) {
    if (!entrant.setup) {
      comparison.refusals.push_back(
          {programName(entrant.options), entrant.options.strategy, entrant.refusal});
      continue;
    }
    running.insert(programName(entrant.options));
    if (options.onWarnings && warnings.insert(entrant.simulator->warnings()).second)
      options.onWarnings(entrant.simulator->warnings());
  }
  if (options.shard.count == 1)
    requireEachProgramToRun(comparison.refusals, running);

  std::vector<std::optional<energy::SimulationResult>> rows(jobs.size());
  forEach(jobs.size(), [&](size_t i) {
    const std::optional<energy::Setup>& setup = entrants[jobs[i].entrant - first].setup;
    if (!setup)
      return;
    rows[i] = comparison.searchedCapacitors ? findSmallestCapacitor(*setup, jobs[i].simulation)
                                            : simulate(*setup, jobs[i].simulation);
    rows[i]->output = {};
    rows[i]->golden = {.nvmBytes = rows[i]->golden.nvmBytes};
  });
  for (std::optional<energy::SimulationResult>& row : rows)
    if (row)
      comparison.rows.push_back(std::move(*row));
  rank(comparison);
  return comparison;
}

} // namespace brownout
