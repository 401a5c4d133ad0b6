// Gives a run with a fault its verdict.
#pragma once

#include "faults/completer.h"

#include <map>
#include <optional>

namespace brownout::faults {

/// Where in the golden run a fault struck.
struct Branch {
  uint64_t outputCalls = 0;
  uint64_t samplesRead = 0;
  std::vector<uint32_t> nextSamples;
  bool bootedAgain = false;
  /// A state of the golden run from before the fault: that of the checkpoint which was restored, or the
  /// first.
  const machine::State* rolledBackTo = nullptr;
};

/// Keep one for each thread.
class Judge {
public:
  Judge(const Golden& golden, Completer& completer) : golden_(golden), completer_(completer) {}

  /// A run that read inputs is right if it matches the failure-free run on the same samples, less some
  /// stretch of them just before the failure. The best match counts.
  Verdict judge(const Branch& branch, const Completion& actual);

private:
  /// A failure-free run, which is the golden one up to `commonCalls` of its output.
  struct Reference {
    uint64_t commonCalls = 0;
    Completion rest;
  };

  /// The run that reads the golden run's first `kept` samples, and then those that follow the branch.
  const Reference& referenceFor(const Branch& branch, uint64_t kept);
  [[nodiscard]] Outcome compare(const Branch& branch, const Completion& actual,
                                const Reference& reference) const;
  [[nodiscard]] Verdict explain(Outcome outcome, const Branch& branch, const Completion& actual,
                                const Reference& reference) const;

  const Golden& golden_;
  Completer& completer_;
  std::map<std::pair<std::vector<uint32_t>, uint64_t>, Reference> references_;
  size_t referenceBytes_ = 0;
  std::optional<machine::State> first_;
  std::optional<machine::State> scratch_;
};

} // namespace brownout::faults
