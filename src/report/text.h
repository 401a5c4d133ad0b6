// Results for a person.
#pragma once

#include "api/brownout.h"

#include <string>
#include <vector>

namespace brownout::report {

/// A command line that names the program, for reports to build replay commands on.
struct Invocation {
  std::string program;
  std::vector<std::string> arguments; ///< The files and the options that all commands share.

  [[nodiscard]] std::string command(std::string_view name, const std::vector<std::string>& extra) const;
};

std::string text(const faults::InjectedFailure& failure);
/// How the run ended. The program's own output is not part of it.
std::string text(const faults::RunResult& run);
/// Grouped by interval and failure.
std::string text(const std::vector<faults::LogEntry>& log);
std::string finalState(const faults::RunResult& run);
std::string statistics(const faults::RunResult& run, double seconds);
std::string text(const anomalies::CheckResult& check, const Invocation& invocation);
std::string text(const faults::SweepResult& sweep, const Invocation& invocation);
std::string text(const faults::DifftestResult& difftest, const Invocation& invocation);

} // namespace brownout::report
