#include "faults/sweep.h"

#include "faults/power_worker.h"

#include <atomic>
#include <future>
#include <thread>

namespace brownout::faults {
namespace {

/// The golden run is cut into parts for threads to take. The cuts depend on nothing but its length, so
/// neither does the number of runs.
constexpr uint64_t maxParts = 256;
constexpr uint64_t minPartSteps = 4096;

Tally sweepParts(const Golden& golden, const SweepOptions& options) {
  const uint64_t partSteps = std::max(minPartSteps, golden.run.steps / maxParts + 1);
  const uint64_t parts = (golden.run.steps + partSteps - 1) / partSteps;
  std::atomic<uint64_t> nextPart = 0;
  const auto work = [&] {
    Tally tally;
    try {
      PowerWorker worker(golden, options.prune);
      for (uint64_t part = nextPart++; part < parts; part = nextPart++)
        worker.sweep({part * partSteps, std::min((part + 1) * partSteps, golden.run.steps)}, tally);
    } catch (...) {
      nextPart = parts;
      throw;
    }
    return tally;
  };

  const uint64_t threads =
      std::min<uint64_t>(options.threads ? options.threads : std::thread::hardware_concurrency(), parts);
  std::vector<std::future<Tally>> helpers;
  for (uint64_t i = 1; i < threads; ++i)
    helpers.push_back(std::async(std::launch::async, work));
  Tally tally = work();
  for (std::future<Tally>& helper : helpers)
    tally.merge(helper.get());
  return tally;
}

} // namespace

SweepResult sweep(const machine::Program& program, const machine::Engine& engine, const SweepOptions& options,
                  std::optional<uint64_t> maxSteps) {
  Golden golden(program, engine, options.ignoredGlobals, maxSteps);
  Tally tally;
  if (golden.hasHazards || !options.prune || program.options.strategy.depth > 0)
    tally = sweepParts(golden, options);
  else
    tally.addHarmless(golden, golden.points);

  SweepResult result{std::move(golden.run), tally.points(), tally.runs, golden.stepLimit,
                     tally.endings(program)};
  for (SweepEnding& each : result.endings)
    each.replay = golden.replayArguments(each.first, each.verdict.status);
  return result;
}

} // namespace brownout::faults
