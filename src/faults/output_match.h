// Whether output after a failure is right. A rollback repeats output, and that alone is no fault.
#pragma once

#include "faults/output_trail.h"
#include "faults/results.h"

#include <map>
#include <span>
#include <vector>

namespace brownout::faults {

/// The calls between a start or a recovery and a failure.
struct Attempt {
  std::span<const OutputCall> calls;
  /// How many of them must be right. The rest came from samples that the expected run never reads.
  size_t binding = 0;
};

struct OutputQuestion {
  const machine::Options& options;
  /// The first is the golden run's, so its binding calls are known to be right. After a bit flip there are
  /// none, and nothing may repeat.
  std::vector<Attempt> attempts;
  OutputTrail expected; ///< After those.
  OutputTrail actual;   ///< After the last failure.
};

/// True if after each failure the calls are an in-order selection of those already made, none of them `once`,
/// and then the next expected ones, up to the last. Calls that are not binding may stand for expected ones or
/// be left out.
bool outputMatches(const OutputQuestion& question);

/// Says where output that does not match goes wrong. Keep one for each thread: runs often agree with what is
/// expected over the same long stretch, and it walks each stretch once.
class DifferenceFinder {
public:
  OutputDifference firstDifference(const OutputQuestion& question);

private:
  OutputDifference diverge(const OutputQuestion& question, size_t attempts, const OutputTrail& wanted,
                           const OutputTrail& made);
  OutputDifference afterCommonCalls(OutputTrail expected, OutputTrail actual);

  std::map<std::pair<Digest, Digest>, OutputDifference> known_; ///< By the two trails.
};

} // namespace brownout::faults
