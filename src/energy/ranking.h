// Many runs on harvested energy, in order of merit.
#pragma once

#include "energy/results.h"

#include <set>

namespace brownout::energy {

/// A strategy with a capacitor, over all the programs and sources.
struct Standing {
  std::string strategy;
  double farads = 0;        ///< When searching for capacitors: the largest that any of its runs needs.
  std::vector<size_t> rows; ///< Its own, in Comparison::rows.
  uint64_t runs = 0;        ///< With those that it refused.
  uint64_t goodRuns = 0;
  /// Geometric means over its good runs: of their times, and of those against the best on the same job.
  double seconds = 0;
  double timeAgainstBest = 0;

  [[nodiscard]] bool isGood() const { return goodRuns == runs; }
};

/// A program that cannot be run under a strategy at all.
struct Refusal {
  std::string program;
  std::string strategy;
  std::string reason;
};

struct Comparison {
  bool searchedCapacitors = false;
  faults::Shard shard;
  std::string fingerprint;                   ///< Of the whole grid, so that only its own shards are merged.
  std::vector<std::string> programArguments; ///< In a shard, for the merged report to name the program.
  /// Good runs come first: those that finish with the right result, and not by luck.
  std::vector<SimulationResult> rows;
  std::vector<Refusal> refusals;
  /// The best first, and those with any run that is not good after all the others.
  std::vector<Standing> standings;

  [[nodiscard]] bool hasWinner() const { return !standings.empty() && standings.front().isGood(); }
  /// Of each row among the good ones of the same program and source, from 1. None for a row that is not good.
  [[nodiscard]] std::vector<std::optional<size_t>> ranks() const;
  [[nodiscard]] std::vector<const SimulationResult*> rowsOf(const Standing& standing) const;
};

/// What no strategy can run is a mistake in the program or the options. Throws Error.
void requireEachProgramToRun(const std::vector<Refusal>& refusals, const std::set<std::string>& running);

/// Orders the rows and works out the standings. The result does not depend on the order that they came in.
void rank(Comparison& comparison);

} // namespace brownout::energy
