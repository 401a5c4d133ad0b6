#pragma once

#include "faults/injector.h"
#include "faults/selection.h"
#include "faults/tally.h"

namespace brownout::faults {

/// What the threads of a sweep share.
struct Campaign {
  Campaign(const Golden& golden, const SweepOptions& options, const Selection& selection)
      : golden(golden), options(options), selection(selection),
        pruning(golden, options.prune, options.faults != FaultKind::Power) {}

  const Golden& golden;
  const SweepOptions& options;
  const Selection& selection;
  Pruning pruning;

  /// With the campaign's width and effect.
  [[nodiscard]] Scenario flipOf(uint64_t step, Flip::Target target, machine::Address address,
                                uint32_t bit) const {
    return {.flip = Flip{step, target, address, bit, options.flipWidth, options.flipEffect}};
  }
};

/// Tries the faults of parts of the golden run, on one thread.
class Worker {
public:
  virtual ~Worker() = default;

  /// Counts every point of the part. Calls must move forward.
  virtual void sweep(Stretch part, Tally& tally) = 0;
};

} // namespace brownout::faults
