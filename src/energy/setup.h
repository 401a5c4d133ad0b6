#pragma once

#include "energy/fit.h"
#include "faults/golden.h"
#include "strategies/strategy.h"
#include "supply/device.h"

namespace brownout::energy {

/// What all the simulations of one program under one strategy share. The program's tariff is for these two.
struct Setup {
  std::string program;
  mutable faults::Golden golden; ///< Must be known before threads share it.
  const supply::Device& device;
  const strategies::Strategy& strategy;
  std::optional<HeapRoom> heapRoom;

  /// Makes the golden run unless it is known, or takes it from a state that has `ended` without a fault.
  /// Throws Error if it traps, does not end, or does not fit.
  void requireGolden(machine::State* ended = nullptr) const;
};

} // namespace brownout::energy
