#include "report/text.h"

#include "faults/single_run.h"
#include "report/prose.h"
#include "report/source_files.h"

#include <fmt/format.h>

namespace brownout::report {

using faults::Status;

std::string Invocation::command(std::string_view name, const std::vector<std::string>& extra) const {
  std::vector<std::string> words{program, std::string(name)};
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.insert(words.end(), extra.begin(), extra.end());
  return shellCommand(words);
}

std::string text(const faults::InjectedFailure& failure) {
  return fmt::format("brownout: power failed at point {} ({}); {}\n", toString(failure.point),
                     fileAndLine(failure.place),
                     failure.hasRuntime    ? "booting into the runtime"
                     : failure.bootedAgain ? "no checkpoint, so booting again"
                                           : "restoring the last checkpoint");
}

std::string text(const faults::RunResult& run) {
  std::string report;
  for (const faults::Point point : run.failuresNotReached)
    report += fmt::format("brownout: the run ended before point {}, so power did not fail there\n",
                          toString(point));
  if (run.flipNotReached)
    report += "brownout: the run ended before the step of the flip, so no bit was flipped\n";
  if (const std::string why = whyUnfinished(run); !why.empty()) {
    report += fmt::format("brownout: {}\n", why);
    for (size_t i = 0; i < run.callChain.size(); ++i) {
      const faults::SourcePlace& place = run.callChain[i];
      report += i == 0 ? sourceLine(place)
                       : fmt::format("  called from {} in {}\n", fileAndLine(place), place.function);
    }
    return report + fmt::format("brownout: {}\n", setting(run));
  }
  const std::string ending = run.status == Status::Exited ? fmt::format("exit code {}", run.exitCode)
                             : run.callChain.empty()
                                 ? "halted in a spin"
                                 : "halted in a spin at " + fileAndLine(run.callChain.front());
  if (!run.trap.empty())
    report += fmt::format("brownout: the program {}\n", run.trap);
  return report + registersText(run, "brownout: peripheral") +
         fmt::format("brownout: {} after {}; {}\n", ending, counted(run.steps, "step"), setting(run));
}

std::string text(const std::vector<faults::LogEntry>& log) {
  std::string report;
  const faults::LogEntry* previous = nullptr;
  for (const faults::LogEntry& entry : log) {
    const bool newInterval = !previous || previous->interval != entry.interval;
    if (newInterval)
      report += fmt::format("interval {}\n", entry.interval);
    if (newInterval || previous->failures != entry.failures)
      report += fmt::format("  after {}\n", counted(entry.failures, "failure"));
    report += fmt::format("    step {}: {} {}", entry.step, entry.kind,
                          entry.kind == "output" ? entry.value : entry.name);
    if (entry.kind != "output" && !entry.value.empty())
      report += " = " + entry.value;
    for (size_t i = 0; i < entry.callChain.size(); ++i)
      report += (i == 0 ? "  at " : " from ") + fileAndLine(entry.callChain[i]);
    report += '\n';
    previous = &entry;
  }
  return report;
}

std::string finalState(const faults::RunResult& run) {
  std::string report = "final state\n";
  for (const faults::NamedValue& global : run.globals)
    report += fmt::format("  {} = {}\n", global.name, global.value);
  for (const faults::NamedValue& output : run.outputStates)
    report +=
        fmt::format("  output {}: {}\n", output.name, output.value.empty() ? "never called" : output.value);
  return report;
}

std::string statistics(const faults::RunResult& run, double seconds) {
  uint64_t undone = 0;
  uint64_t restores = 0;
  for (const faults::InjectedFailure& failure : run.failures) {
    undone += failure.stepsUndone;
    restores += failure.bootedAgain ? 0 : 1;
  }
  std::string report = "statistics\n";
  const std::pair<const char*, uint64_t> rows[] = {
      {"steps", run.steps},
      {"steps undone", undone},
      {"checkpoints", run.checkpoints},
      {"failures", run.failures.size()},
      {"restores", restores},
      {"samples read", run.samplesRead},
      {"output calls", run.output.size()},
      {"steps per second", static_cast<uint64_t>(run.steps / seconds)}};
  for (const auto& [name, value] : rows)
    report += fmt::format("  {:<17}{:>15}\n", name, grouped(value));
  return report + fmt::format("  {:<17}{:>15.3f}\n", "seconds", seconds);
}

std::string text(const faults::DifftestResult& difftest, const Invocation& invocation) {
  if (!difftest.mismatch)
    return fmt::format(
        "The engines agree: {} of whole states over {}, in one run without faults and {} with {} in all.\n"
        "Without faults: {}",
        counted(difftest.comparisons, "comparison"), counted(difftest.steps, "step"), difftest.rounds,
        counted(difftest.faults, "fault"), text(difftest.golden));
  const faults::Mismatch& found = *difftest.mismatch;
  return fmt::format(
      "MISMATCH after step {} of round {}, at {} in {}\n{}  instruction: {}\n  interpreter against JIT: {}\n"
      "  repeat: {}\n",
      found.step, found.round, fileAndLine(found.place), found.place.function, sourceLine(found.place),
      found.instruction, found.difference,
      invocation.command("difftest",
                         {"--seed", std::to_string(difftest.seed), "--rounds", std::to_string(found.round)}));
}

} // namespace brownout::report
