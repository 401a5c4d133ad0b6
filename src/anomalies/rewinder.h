#pragma once

#include "anomalies/findings.h"
#include "faults/follower.h"

#include <functional>

namespace brownout::anomalies {

/// Looks again at one window of the golden run. It is fastest when windows come in order.
class Rewinder {
public:
  Rewinder(const machine::Program& program, const machine::Engine& engine)
      : engine_(engine), start_(program, engine), scratch_(program) {}

  void open(faults::Point windowStart);
  [[nodiscard]] const machine::State& start() const { return start_.state(); }
  /// The call that began the window or, under a dynamic strategy, the step that it begins before.
  [[nodiscard]] std::optional<Site> checkpointSite();

  /// The state at a point of the window, until the next call.
  const machine::State& at(faults::Point point);
  Site siteAt(uint64_t step, std::string action);
  /// Traces the window up to a point.
  void trace(faults::Point end, machine::Tracer& tracer);
  /// The same, for a function of each event and its step.
  void visit(faults::Point end, const std::function<void(const machine::TraceEvent&, uint64_t)>& onEvent);

private:
  const machine::Engine& engine_;
  faults::Follower start_;
  machine::State scratch_;
};

Site siteOf(const machine::State& state, std::string action);

} // namespace brownout::anomalies
