// Most steps can change nothing that a limit watches but the clock and what is spent. So they are taken in
// stretches, with no other test between them.
#pragma once

#include "machine/bus.h"

#include <span>

namespace brownout::interp {

struct StretchLimits {
  uint64_t steps;
  machine::Price spent; ///< As Limits::spent.
  std::span<const uint32_t>
      entries;                   ///< If not empty, the stretch ends on reaching a step that is not 0 here.
  const machine::Tracer* tracer; ///< The bus's.
};

/// Takes, counts and pays for whole steps. It may stop at any time, and does before a step that only
/// `execute` can take. Returns whether it took any. Throws Trap, but not if the program needs stints.
bool runStretch(machine::Bus& bus, const StretchLimits& limits);

} // namespace brownout::interp
