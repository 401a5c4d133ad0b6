// Times whole commands, as users meet them.
#pragma once

#include <string>
#include <vector>

namespace brownout::bench {

using Command = std::vector<std::string>;

inline Command joined(Command first, const Command& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

struct Measurement {
  double seconds = 0;
  double peakMebibytes = 0;
  int status = 0;
  std::string output;
};

/// Throws unless the command ends with status 0 or 1, which for Brownout is a finding.
Measurement measure(const Command& command);

/// For what prepares a measurement. Throws unless the command ends with status 0.
void prepare(const Command& command);

/// Runs the commands in turn, `tries` times over, and keeps the fastest of each, since noise only ever adds.
std::vector<Measurement> fastest(int tries, const std::vector<Command>& commands);

/// Throws unless both printed the same, and something.
void requireSameOutput(const Measurement& ours, const Measurement& baseline);

} // namespace brownout::bench
