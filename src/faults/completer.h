// Finishes runs, cutting them short where their rest is already known: when they rejoin the golden run
// (pruning rule 3) or reach a state that an earlier run went through (rule 4).
//
// States are compared at landmarks: checkpoints or, in a program with none, writes to NVM. A run looks at
// ever rarer ones, so one that never joins another loses little time.
#pragma once

#include "faults/golden.h"
#include "faults/watchdog.h"
#include "machine/compare.h"

#include <deque>
#include <unordered_map>

namespace brownout::faults {

/// Keep one for each thread.
class Completer {
public:
  /// Without `prunes`, every run goes to its end.
  Completer(const Golden& golden, bool prunes);

  /// Says where in the golden run the next runs branch off.
  void follow(const machine::State& goldenState);

  /// Runs the state on, for the step limit plus `extraSteps`. Output that the state holds is part of the
  /// result.
  Completion finish(machine::State& state, uint64_t extraSteps = 0);

private:
  struct Sighting {
    Digest digest;
    uint64_t step;
    uint64_t calls;
  };

  /// Returns whether it got there.
  bool goToLandmark(machine::State& state, unsigned attempt, uint64_t start);
  std::optional<Completion> lookUp(const machine::State& state, uint64_t stepsTaken,
                                   std::vector<Sighting>& sightings);
  void lookAheadTo(uint64_t step);
  void remember(const std::vector<Sighting>& sightings, const Completion& whole, uint64_t start,
                size_t newBytes);

  const Golden& golden_;
  bool prunes_;
  Watchdog watchdog_;
  machine::StateComparer comparer_;

  uint64_t branchStep_ = 0;
  std::optional<machine::State> ahead_;
  std::deque<Sighting> goldenSightings_;
  std::unordered_map<Digest, Sighting, Digest::Hash> goldenByDigest_;

  /// When the newer generation is full it takes the place of the older.
  std::unordered_map<Digest, Completion, Digest::Hash> newer_;
  std::unordered_map<Digest, Completion, Digest::Hash> older_;
  size_t newerBytes_ = 0;
};

} // namespace brownout::faults
