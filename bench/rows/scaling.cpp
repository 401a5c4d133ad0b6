// Time and memory when the job is ten times as large.
#include "bench/cases.h"
#include "bench/files.h"
#include "bench/recording.h"
#include "bench/rows/rows.h"
#include "bench/shapes.h"
#include "bench/workload.h"

#include <fmt/format.h>

#include <stdexcept>

namespace brownout::bench {
namespace {

constexpr int growth = 10;
/// Linear, with a tenth more for noise and the host's caches.
constexpr Target linear{.worst = 11};

struct Dimension {
  std::string key;
  std::string unit;
  int usual = 0; ///< Large enough that starting the process hides no growth.
  std::function<Command(int size)> arguments;
  std::vector<std::string> commands{"run", "check", "sweep"};
};

Command generated(const std::string& key, int size, const std::string& text, const Command& flags = {}) {
  const std::string name = fmt::format("{}-{}", key, size);
  return precompiled(joined({writeScratch(name + ".c", text), "-O1"}, flags), name);
}

Dimension ofProgram(const std::string& key, const std::string& unit, int usual, std::string (*shape)(int)) {
  return {key, unit, usual, [=](int size) { return generated(key, size, shape(size)); }};
}

Command deepRecursion(int depth) {
  constexpr int bytesPerFrame = 32;
  return joined(generated("depth", depth, withCallDepth(depth)),
                {"--stack-size", std::to_string(depth * bytesPerFrame)});
}

/// The program lasts about as long as the recording.
Command onRecording(int samples) {
  return joined(generated("recording", samples, withSteps(samples / 200), {"--target", "msp430"}),
                {"--device", device, "--trace", writeRecording(samples)});
}

void addDimension(Table& table, const Dimension& dimension) {
  const auto size = [&](int count) { return fmt::format("{} {}", fmt::group_digits(count), dimension.unit); };
  const std::string large = size(growth * dimension.usual);
  Row& time = table.addRow("Time at " + large, size(dimension.usual), linear);
  Row& memory = table.addRow("Peak memory at " + large, size(dimension.usual), linear);
  addSharedCase("scaling", dimension.key, {&time, &memory}, [&time, &memory, dimension] {
    const Command usual = dimension.arguments(dimension.usual);
    const Command larger = dimension.arguments(growth * dimension.usual);
    for (const std::string& command : dimension.commands) {
      const Command options =
          joined({"--engine", "jit"}, command == "sweep" ? Command{"-j", "1"} : Command{});
      const Measurement before = fastest(2, {brownout(command, usual, options)})[0];
      const Measurement after = measure(brownout(command, larger, options));
      if (before.status != 0 || after.status != 0)
        throw std::runtime_error(fmt::format("{} did not end well: {}", command, after.output));
      const std::string name = fmt::format("{}, {}", dimension.key, command);
      time.figures[name] = after.seconds / before.seconds;
      memory.figures[name] = after.peakMebibytes / before.peakMebibytes;
    }
  });
}

} // namespace

void addScaling(Table& table) {
  for (const Dimension& dimension : {
           ofProgram("functions", "functions", 50, withFunctions),
           ofProgram("blocks", "branches in a function", 100, withBlocks),
           ofProgram("live-values", "live values", 50, withLiveValues),
           Dimension{"depth", "nested calls", 300'000, deepRecursion},
           ofProgram("memory", "KiB of NVM", 16'000, withMemory),
           ofProgram("steps", "loops of 1,000 rounds", 30'000, withSteps),
           Dimension{"recording", "samples in a recording", 300'000, onRecording, {"simulate"}},
       })
    addDimension(table, dimension);
}

} // namespace brownout::bench
