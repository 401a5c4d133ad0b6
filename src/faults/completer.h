// Finishes runs, cutting them short where their rest is already known: when they rejoin the golden run
// (pruning rule 3), reach a state that an earlier run went through (rule 4), or can skip what does not read
// their damage (rule 5). A run looks at ever rarer landmarks, so one that never joins another loses little
// time.
#pragma once

#include "faults/golden_index.h"
#include "faults/lookahead.h"
#include "faults/watchdog.h"

#include <llvm/ADT/DenseMap.h>

namespace brownout::faults {

/// What the threads of a sweep share.
struct Pruning {
  Pruning(const Golden& golden, bool isOn, bool flipsBits = false);

  bool isOn; ///< If not, every run goes to its end.
  Landmark landmark;
  LazyGoldenIndex index;
};

/// Keep one for each thread.
class Completer {
public:
  Completer(const Golden& golden, Pruning& pruning);

  /// Says where in the golden run the next runs branch off.
  void follow(const machine::State& goldenState);

  /// Runs the state on, for at most so many steps. Output that the state holds is part of the result.
  Completion finish(machine::State& state, uint64_t maxSteps);

private:
  struct Sighting {
    Digest digest;
    uint64_t step;
    uint64_t calls;
  };

  std::optional<Completion> seekShortcut(machine::State& state);
  /// Returns whether it got there.
  bool goToLandmark(machine::State& state, unsigned attempt);
  /// The first boundary of the index that lies ahead, if it is worth going there rather than to a landmark.
  [[nodiscard]] std::optional<size_t> nextBoundary(const machine::State& state, unsigned attempt) const;
  std::optional<Completion> skipFrom(machine::State& state, size_t boundary);
  std::optional<Completion> lookUp(const machine::State& state, bool mayRejoin);
  void remember(const Completion& whole, size_t newBytes);

  const Golden& golden_;
  Pruning& pruning_;
  Watchdog watchdog_;
  machine::StateComparer comparer_;
  Lookahead lookahead_;
  Pilot pilot_;

  // Of the run under way.
  uint64_t start_ = 0;
  uint64_t skipped_ = 0;
  std::optional<uint64_t> lag_; ///< Its clock less the golden run's at the same place, modulo 2^64.
  std::vector<Sighting> sightings_;

  /// By the two halves of a state's digest. When the newer generation is full it takes the place of the
  /// older.
  using Generation = llvm::DenseMap<std::pair<uint64_t, uint64_t>, Completion>;
  Generation newer_;
  Generation older_;
  size_t newerBytes_ = 0;
};

} // namespace brownout::faults
