// `run`, `check` and `sweep` against one native run.
#include "bench/rows/rows.h"
#include "bench/workload.h"

#include <stdexcept>

namespace brownout::bench {
namespace {

constexpr double toOneSecond = 5;

double runAgainstNative(const Workload& workload, const Command& options = {}) {
  const auto times = fastest(2, {brownout("run", workload.source(), options), workload.native()});
  requireSameOutput(times[0], times[1]);
  return times[0].seconds / times[1].seconds;
}

double againstNative(const Measurement& ours, const Workload& workload) {
  return ours.seconds / measure(workload.native()).seconds;
}

Measurement sweepCorrect(const Command& program) {
  Measurement sweep = measure(brownout("sweep", program, {"-j", "1"}));
  if (!sweep.output.starts_with("No bug found"))
    throw std::runtime_error(sweep.output);
  return sweep;
}

Measurement check(const Command& program) {
  return measure(brownout("check", program, {"--evaluate", "off", "--nvm", "globals"}));
}

Measurement checkDynamic(const Command& program) {
  return check(joined(program, {"--strategy", "dynamic", "--depth", "3000"}));
}

double memoryAtTenTimesTheSteps(const Workload& workload, Measurement (*command)(const Command&)) {
  const auto peak = [&](double scale) {
    return command(precompiled(workload.scaled(scale).source(), workload.name)).peakMebibytes;
  };
  return peak(0.5) / peak(0.05);
}

} // namespace

void addAgainstNative(Table& table) {
  addEachWorkload("speed/run-O2", table.addRow("`run -O2`", "Native `-O2`", {1.3, 2}),
                  [](const Workload& each) { return runAgainstNative(each.scaled(toOneSecond)); });
  addEachWorkload("speed/run-O0", table.addRow("`run -O0`", "Native `-O0`", {1}),
                  [](const Workload& each) { return runAgainstNative({each.name, each.size, "-O0"}); });
  addEachWorkload("speed/check", table.addRow("`check --evaluate off --nvm globals`", "Native `-O2`", {4}),
                  [](const Workload& each) {
                    const Workload workload = each.scaled(toOneSecond);
                    return againstNative(check(workload.source()), workload);
                  });
  addEachWorkload("speed/sweep", table.addRow("`sweep` of a correct program", "Native `-O2`", {5}),
                  [](const Workload& each) {
                    const Workload workload = each.scaled(toOneSecond);
                    return againstNative(sweepCorrect(workload.source()), workload);
                  });
}

void addVariants(Table& table) {
  addEachWorkload("campaigns/run-x86_64", table.addRow("`run -O2 --target x86_64`", "Native `-O2`", {1.3, 2}),
                  [](const Workload& each) {
                    return runAgainstNative(each.scaled(toOneSecond), {"--target", "x86_64"});
                  });
  addEachWorkload("campaigns/check-dynamic",
                  table.addRow("`check` as above, with `--strategy dynamic --depth 3000`", "Native `-O2`"),
                  [](const Workload& each) { return againstNative(checkDynamic(each.source()), each); });
  addEachWorkload("campaigns/check-memory",
                  table.addRow("Peak memory of that `check`", "At a tenth of the steps", {.worst = 1.1}),
                  [](const Workload& each) { return memoryAtTenTimesTheSteps(each, checkDynamic); });
  addEachWorkload("campaigns/sweep-memory",
                  table.addRow("Peak memory of a correct `sweep`", "At a tenth of the steps", {.worst = 1.1}),
                  [](const Workload& each) { return memoryAtTenTimesTheSteps(each, sweepCorrect); });
}

} // namespace brownout::bench
