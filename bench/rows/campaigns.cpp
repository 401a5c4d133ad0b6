// Sweeps that have faults to run.
#include "bench/cases.h"
#include "bench/rows/rows.h"
#include "bench/workload.h"

namespace brownout::bench {
namespace {

void addPowerSweeps(Table& table) {
  Row& row = table.addRow("Speed of a power sweep", "Native brute force", {10, 0.7, true});
  for (const char* name : {"correct", "histogram", "sort", "hash", "restart"})
    addCase("campaigns/power", name, row, [name] {
      const Workload workload{name, 3000, "-O2", "campaigns"};
      const auto times = fastest(2, {brownout("sweep", workload.source(), {"-j", "1"}),
                                     workload.native("brute_force.c", {"-DBRUTE_FORCE"})});
      return times[1].seconds / times[0].seconds;
    });
}

double flipsForEachNativeRun(const Workload& workload, int faults) {
  constexpr int nativeRuns = 100;
  const Command native = workload.native();
  double nativeSeconds = 0;
  for (int i = 0; i < nativeRuns; ++i)
    nativeSeconds += measure(native).seconds;
  const Command sweep = brownout("sweep", workload.source(),
                                 {"--faults", "register", "--sample", std::to_string(faults), "-j", "1"});
  return nativeSeconds / nativeRuns / (fastest(2, {sweep})[0].seconds / faults);
}

void addSampledFlips(Table& table) {
  const char* against = "One native process for each";
  addEachWorkload("campaigns/flips-short",
                  table.addRow("Speed of 50,000 sampled register flips, on one round", against,
                               {.mean = 10, .isGain = true}),
                  [](const Workload& each) { return flipsForEachNativeRun({each.name, 1}, 50'000); });
  addEachWorkload(
      "campaigns/flips-long",
      table.addRow("Speed of 2,000 such flips, on 2 ms of native work", against, {.isGain = true}),
      [](const Workload& each) { return flipsForEachNativeRun(each.scaled(0.01), 2'000); });
}

void addEveryFlip(Table& table) {
  Row& seconds = table.addRow("Every register flip of 50,000 steps, on two threads", "Seconds", {20});
  Row& threads = table.addRow("Speed of that sweep", "One thread", {.mean = 1.8, .isGain = true});
  addSharedCase("campaigns/every-flip", "hash", {&seconds, &threads}, [&] {
    // Seven rounds are the fewest that take 50,000 steps.
    const Command sweep =
        brownout("sweep", Workload{"hash", 7, "-O2", "campaigns"}.source(), {"--faults", "register", "-j"});
    const auto times = fastest(2, {joined(sweep, {"2"}), joined(sweep, {"1"})});
    seconds.figures["hash"] = times[0].seconds;
    threads.figures["hash"] = times[1].seconds / times[0].seconds;
  });
}

} // namespace

void addCampaigns(Table& table) {
  addPowerSweeps(table);
  addSampledFlips(table);
  addEveryFlip(table);
}

} // namespace brownout::bench
