#pragma once

#include "faults/follower.h"
#include "faults/judge.h"

namespace brownout::faults {

/// Runs faults and gives their verdicts. Keep one for each thread. It is fastest when they come in order.
class Injector {
public:
  Injector(const Golden& golden, bool prunes);

  /// Cuts the power where the follower is.
  Verdict fail(const Follower& at);
  /// A scenario with one fault.
  Verdict tryOne(const Scenario& scenario);

  /// Says that the next faults come at or after this state of the golden run.
  void follow(const machine::State& goldenState) { completer_.follow(goldenState); }

private:
  const Golden& golden_;
  Completer completer_;
  Judge judge_;
  machine::State faulty_;
  std::optional<Follower> follower_;
  std::optional<Follower> walker_;
};

} // namespace brownout::faults
