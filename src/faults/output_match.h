// Whether output after a failure is right. A rollback repeats output, and that alone is no fault.
#pragma once

#include "faults/output_trail.h"
#include "faults/results.h"

#include <span>

namespace brownout::faults {

struct OutputQuestion {
  const machine::Options& options;
  std::span<const OutputCall> made; ///< Before the failure.
  /// How many of those are common to the expected run. The rest came from samples that it never read.
  size_t common = 0;
  OutputTrail expected; ///< After the common ones.
  OutputTrail actual;   ///< After the failure.
};

/// True if the actual calls are an in-order selection of those made, none of them `once`, and then exactly
/// the rest of the expected ones. Calls that are not common may stand for expected ones, or be left out.
bool outputMatches(const OutputQuestion& question);

/// Where output that does not match goes wrong.
OutputDifference firstDifference(const OutputQuestion& question);

} // namespace brownout::faults
