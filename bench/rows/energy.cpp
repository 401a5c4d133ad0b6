// `simulate` and `compare`.
#include "bench/cases.h"
#include "bench/files.h"
#include "bench/recording.h"
#include "bench/rows/rows.h"
#include "bench/workload.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <regex>
#include <stdexcept>

namespace brownout::bench {
namespace {

/// `run --device` then takes about a second.
constexpr double toOneSecond = 1.5;
constexpr double sparseSteps = 1000;
constexpr const char* defaultCapacitor = "10uF";
/// About a second's worth.
constexpr double mspdebugCycles = 5e7;

struct Simulation {
  double seconds = 0;
  double cycles = 0;
  double stepsPerSave = 0;
};

Command simulation(const Workload& workload, const std::string& strategy, const std::string& capacitor) {
  return brownout(
      "simulate", workload.source(),
      {"--device", device, "--supply", "200uW", "--strategy", strategy, "--capacitor", capacitor, "--json"});
}

/// The default, unless it cannot get from one of the workload's checkpoints to the next.
std::string capacitorFor(const Workload& workload) {
  return measure(simulation({workload.name, 1}, "manual", defaultCapacitor)).status == 0 ? defaultCapacitor
                                                                                         : "100uF";
}

Simulation simulate(const Workload& workload, const std::string& strategy, const std::string& capacitor) {
  const Measurement run = measure(simulation(workload, strategy, capacitor));
  const nlohmann::json result = nlohmann::json::parse(run.output);
  if (result["outcome"] != "correct" || result["checkpoints"] == 0)
    throw std::runtime_error(run.output);
  return {run.seconds, result["cycles"],
          result["golden"]["steps"].get<double>() / result["checkpoints"].get<double>()};
}

/// On steady power, which is all that it can do.
double mspdebugCyclesPerSecond(const Workload& workload) {
  const Command source = workload.source();
  const std::string table =
      measure({"/usr/bin/python3", inSources("bench/cycles/compare.py"), "--build", BROWNOUT_BUILD_DIR,
               "--speed", "--levels", "2", fmt::format("{} -DSIZE={}", source.front(), workload.size)})
          .output;
  std::smatch speed;
  if (!std::regex_search(table, speed, std::regex(R"(([\d,]+) \|\s*$)")))
    throw std::runtime_error("no speed from mspdebug: " + table);
  return std::stod(std::regex_replace(speed.str(1), std::regex(","), ""));
}

double againstMspdebug(const Workload& workload) {
  const Simulation ours = simulate(workload, "hibernus", defaultCapacitor);
  return ours.cycles / ours.seconds / mspdebugCyclesPerSecond(workload.scaled(mspdebugCycles / ours.cycles));
}

double secondsOfGrid(const Workload& workload) {
  std::vector<std::string> traces;
  for (int pace = 1; pace <= 5; ++pace)
    traces.push_back(writeRecording(30'000, pace));
  // Some millions of cycles, or a few seconds of the device's time.
  return fastest(2, {brownout("compare", workload.scaled(0.0005).source(),
                              {"--device", device, "--json", "--trace",
                               fmt::to_string(fmt::join(traces, ","))})})[0]
      .seconds;
}

} // namespace

void addSimulate(Table& table) {
  Row& sparse = table.addRow("`simulate`, with saves over 1,000 steps apart", "`run --device`", {1.5});
  Row& sleeping = table.addRow("Of those, under `hibernus`, which never loses power", "The same");
  Row& failing = table.addRow("Of those, under `manual`, which does", "The same");
  Row& plain = table.addRow("All of those", "`run --target msp430`");
  Row& dense = table.addRow("`simulate`, with denser saves", "`run --device`");
  for (const Workload& each : allWorkloads())
    addSharedCase("speed/simulate", each.name, {&sparse, &sleeping, &failing, &plain, &dense}, [&, each] {
      const Workload workload = each.scaled(toOneSecond);
      const auto runs = fastest(1, {brownout("run", workload.source(), {"--device", device}),
                                    brownout("run", workload.source(), {"--target", "msp430"})});
      requireSameOutput(runs[0], runs[1]);
      const std::string capacitor = capacitorFor(workload);
      for (const auto& [strategy, own] : {std::pair("hibernus", &sleeping), std::pair("manual", &failing)}) {
        const Simulation ours = simulate(workload, strategy, capacitor);
        const std::string name = fmt::format("{}, {}", workload.name, strategy);
        const double ratio = ours.seconds / runs[0].seconds;
        if (ours.stepsPerSave > sparseSteps) {
          sparse.figures[name] = own->figures[workload.name] = ratio;
          plain.figures[name] = ours.seconds / runs[1].seconds;
        } else {
          dense.figures[name] = ratio;
        }
      }
    });
}

void addEnergy(Table& table) {
  addEachWorkload("campaigns/mspdebug",
                  table.addRow("Cycles a second of `simulate --strategy hibernus`", "mspdebug's simulator",
                               {.mean = 50, .isGain = true}),
                  againstMspdebug);
  addEachWorkload("campaigns/compare",
                  table.addRow("`compare` of 300 runs, on two threads", "Seconds", {.worst = 10}),
                  secondsOfGrid);
}

} // namespace brownout::bench
