// Each command through Python, against the command line.
#include "bench/cases.h"
#include "bench/files.h"
#include "bench/rows/rows.h"
#include "bench/workload.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <stdexcept>

namespace brownout::bench {
namespace {

/// The call alone, which is the first of a process that has imported the package.
double callAgainstCommandLine(const std::string& command, const Command& arguments, int tries) {
  if (std::string_view(BROWNOUT_PYTHON).empty())
    throw std::runtime_error("the Python package is not built; run scripts/setup python");
  const Command python = joined({"env", fmt::format("PYTHONPATH={}/python", BROWNOUT_BUILD_DIR),
                                 BROWNOUT_PYTHON, "-B", inSources("bench/time_call.py"), command},
                                arguments);
  double call = INFINITY;
  double commandLine = INFINITY;
  for (int attempt = 0; attempt < tries; ++attempt) {
    const Measurement ours = measure(python);
    const Measurement baseline = measure(brownout(command, arguments));
    if (ours.output.empty() || ours.status != baseline.status)
      throw std::runtime_error(fmt::format("this fails or ends differently from Python: {}", command));
    call = std::min(call, std::stod(ours.output));
    commandLine = std::min(commandLine, baseline.seconds);
  }
  return call / commandLine;
}

Command shardsOf(const Command& program) {
  Command folders;
  for (const int shard : {1, 2}) {
    const std::string& folder = folders.emplace_back(inScratch(fmt::format("shard-{}", shard)));
    std::filesystem::remove_all(folder);
    measure(brownout("sweep", program, {fmt::format("--shard={}/2", shard), "--out", folder}));
  }
  return folders;
}

Command program(const std::string& path, int size) {
  return {inSources("bench/" + path), "--optimize=2", fmt::format("--define=SIZE={}", size)};
}

} // namespace

void addPython(Table& table) {
  const Command counter{inSources("examples/step_counter_bug.c")};
  const Command thermometer{inSources("examples/thermometer.c"), "--supply=200uW"};
  const Command manyEndings = joined(program("campaigns/histogram.c", 1500), {"--jobs=1"});
  struct Inputs {
    std::string command;
    Command small;
    Command large;
  };
  const std::vector<Inputs> inputs{
      {"run", counter, program("workloads/crc.c", 400'000)},
      {"sweep", joined(counter, {"--jobs=1"}), manyEndings},
      {"merge", counter, manyEndings},
      {"check", counter, program("campaigns/sort.c", 10'000)},
      {"simulate", thermometer, joined(program("workloads/crc.c", 50'000), {"--supply=200uW"})},
      {"compare", joined(thermometer, {"--strategy=manual,hibernus", "--jobs=1"}),
       joined(program("workloads/crc.c", 20), {"--supply=200uW", "--jobs=1"})},
      {"difftest", counter, program("workloads/crc.c", 300)},
      {"emit", counter, {inSources("bench/workloads/sha256.c"), "--optimize=3", "--strategy=ratchet"}},
  };
  Row& row = table.addRow("A Python call", "The command line", {1.05});
  for (const Inputs& each : inputs)
    for (const bool isLarge : {false, true})
      addCase("speed/python", each.command + (isLarge ? ", large" : ", small"), row, [each, isLarge] {
        const Command& arguments = isLarge ? each.large : each.small;
        return callAgainstCommandLine(each.command, each.command == "merge" ? shardsOf(arguments) : arguments,
                                      isLarge ? 2 : 4);
      });
}

} // namespace brownout::bench
