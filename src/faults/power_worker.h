#pragma once

#include "faults/injector.h"
#include "faults/tally.h"

namespace brownout::faults {

/// Tries the power failures of parts of the golden run, on one thread. A scout runs ahead with a trace, and a
/// follower visits the stretches that it finds suspect.
class PowerWorker {
public:
  PowerWorker(const Golden& golden, bool prunes);

  /// Counts every point of the part. Calls must move forward.
  void sweep(Stretch part, Tally& tally);

private:
  /// These return how many points they counted.
  uint64_t tryFailures(Stretch stretch, Tally& tally);
  uint64_t tryCheckpoints(Stretch stretch, Tally& tally);
  uint64_t tryFailuresAfter(const std::vector<Point>& checkpoints, Tally& tally);
  /// Counts the failure at a follower, for the first of `points` alike scenarios, and moves it on.
  void failAndAdvance(Follower& at, const Scenario& scenario, uint64_t points, Tally& tally);

  const Golden& golden_;
  bool prunes_;
  Injector injector_;

  machine::State scoutState_;
  HazardScout scout_;
  Follower follower_;
  std::optional<Follower> walker_;
  /// Pruning rule 1: a failure here is the same as the last one tried, if nothing has happened since.
  Tally::Entry* sameAsLast_ = nullptr;
};

} // namespace brownout::faults
