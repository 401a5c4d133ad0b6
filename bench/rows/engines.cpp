// The engines against lli, and against each other.
#include "bench/cases.h"
#include "bench/files.h"
#include "bench/rows/rows.h"
#include "bench/workload.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace brownout::bench {
namespace {

/// lli's interpreter then takes about a second.
constexpr double interpretedScale = 0.002;
/// In steps. They lie closest where the two engines take about as long.
constexpr std::array lengths{1e3, 1e5, 1e6, 3e6, 1e7, 2e7, 4e7, 1e8};

/// At -O0, since lli's interpreter lacks most of the intrinsics that the optimiser brings in.
std::string irForLli(Workload workload) {
  workload.level = "-O0";
  return workload.forHost(
      ".lli.ll", {"-S", "-emit-llvm", "-fno-builtin", "-include", inSources("bench/native/for_lli.c")});
}

/// Our seconds over lli's.
double againstLli(const Workload& workload, int tries, const Command& ourOptions, const Command& lliOptions) {
  const std::string ir = irForLli(workload);
  const auto times = fastest(
      tries, {brownout("run", {ir}, ourOptions), joined(joined({llvmTool("lli")}, lliOptions), {ir})});
  requireSameOutput(times[0], times[1]);
  return times[0].seconds / times[1].seconds;
}

/// The step limit cuts one long run to that length.
double againstBetterEngine(const Workload& workload, double steps) {
  const Command run = brownout("run", precompiled(workload.source(), workload.name),
                               {"--max-steps", fmt::format("{:.0f}", steps)});
  const auto times = fastest(3, {run, joined(run, {"--engine", "jit"}), joined(run, {"--engine", "interp"})});
  if (times[0].status == 0)
    throw std::runtime_error(fmt::format("{} ends too soon", workload.name));
  return times[0].seconds / std::min(times[1].seconds, times[2].seconds);
}

void addDefaultEngine(Table& table) {
  Row& means = table.addRow("The default engine, at each length from 10^3 to 10^8 steps",
                            "The better of `jit` and `interp`", {.worst = 1.5});
  Row& singles = table.addRow("Of those, each program at each length", "The same");
  for (const double steps : lengths) {
    const std::string length = fmt::format("{} steps", fmt::group_digits(static_cast<uint64_t>(steps)));
    addSharedCase("speed/default-engine", length, {&means, &singles}, [&means, &singles, length, steps] {
      Row atLength;
      for (const Workload& each : allWorkloads())
        atLength.figures[fmt::format("{}, {}", each.name, length)] = againstBetterEngine(each, steps);
      means.figures[length] = geometricMean(atLength);
      singles.figures.merge(atLength.figures);
    });
  }
}

} // namespace

void addEngines(Table& table) {
  addEachWorkload(
      "speed/interpreter",
      table.addRow("Speed of the interpreter", "`lli -force-interpreter`", {.mean = 10, .isGain = true}),
      [](const Workload& each) {
        return 1 /
               againstLli(each.scaled(interpretedScale), 1, {"--engine", "interp"}, {"-force-interpreter"});
      });
  addEachWorkload("speed/small", table.addRow("A small `.ll`, whole process", "`lli`", {1}),
                  [](const Workload& each) { return againstLli({each.name, 1}, 5, {}, {}); });
  addDefaultEngine(table);
}

} // namespace brownout::bench
