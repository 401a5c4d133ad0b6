// Gives a run with faults its verdict.
#pragma once

#include "faults/completer.h"
#include "faults/output_match.h"

#include <map>
#include <optional>

namespace brownout::faults {

/// From a recovery to the next failure.
struct Leg {
  std::vector<OutputCall> calls;
  std::vector<size_t> callsBeforeSamples;
  std::vector<uint32_t> nextSamples; ///< At its end.
};

/// Where a run left the golden run, and what it did up to its last fault.
struct Branch {
  Point point;
  uint64_t outputCalls = 0;
  uint64_t samplesRead = 0;
  std::vector<uint32_t> nextSamples;
  bool bootedAgain = false;
  /// A state of the golden run from before the fault: that of the checkpoint which was restored, or the
  /// first. Null after a bit flip, which rolls nothing back.
  const machine::State* rolledBackTo = nullptr;
  std::vector<Leg> legs;
  bool isDip = false; ///< It left with no failure, so no sample was lost there.
};

/// Keep one for each thread.
class Judge {
public:
  Judge(const Golden& golden, Completer& completer) : golden_(golden), completer_(completer) {}

  /// A run that read inputs is right if it matches the failure-free run on the same samples, less some
  /// stretch of them just before each failure. The best match counts.
  Verdict judge(const Branch& branch, const Completion& actual);

  /// How many samples a reference keeps from before the first failure, and then from each leg.
  using Kept = std::vector<uint64_t>;
  /// Tries only keeping all the samples, and keeping these.
  Verdict judgeKeeping(const Branch& branch, const Completion& actual, const Kept& kept);

private:
  /// A failure-free run, which is the golden one up to `commonCalls` of its output.
  struct Reference {
    uint64_t commonCalls = 0;
    Completion rest;
  };

  struct Match {
    Outcome outcome;
    Kept kept;
    Reference reference;
  };

  [[nodiscard]] Match compareWithGolden(const Branch& branch, const Completion& actual) const;
  const Reference& referenceFor(const Branch& branch, const Kept& kept);
  [[nodiscard]] Match compare(const Branch& branch, const Completion& actual, Kept kept,
                              const Reference& reference) const;
  [[nodiscard]] Verdict explain(const Branch& branch, const Completion& actual, const Match& match);

  const Golden& golden_;
  Completer& completer_;
  std::map<std::vector<uint64_t>, Reference> references_;
  size_t referenceBytes_ = 0;
  DifferenceFinder differences_;
  std::optional<machine::State> first_;
  std::optional<machine::State> scratch_;
};

} // namespace brownout::faults
