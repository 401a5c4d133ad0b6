#include "anomalies/tasks.h"

#include "anomalies/explain.h"

#include <algorithm>

namespace brownout::anomalies {

std::vector<uint64_t> findTaskStarts(const faults::Golden& golden) {
  const machine::Program& program = golden.program;
  std::vector<uint64_t> starts;
  if (std::ranges::count(program.callees, machine::Service::Dispatch, &machine::Callee::service) == 0)
    return starts;
  Rewinder(program, golden.engine)
      .visit({golden.run.steps, 0}, [&](const machine::TraceEvent& event, uint64_t step) {
        if (event.kind != machine::TraceEvent::Kind::StackPointer ||
            (!starts.empty() && starts.back() == step + 1))
          return;
        const machine::Step& cause = program.code.steps[event.pc];
        const uint32_t callee = program.code.directCallee(cause);
        if (callee != ir::none && program.callees[callee].service == machine::Service::Dispatch)
          starts.push_back(step + 1);
      });
  return starts;
}

bool blameTask(Rewinder& rewinder, uint64_t start, faults::Point failure, const faults::Verdict& verdict,
               std::vector<Candidate>& candidates) {
  rewinder.open({start, 0});
  HazardCollector active(rewinder.start(), true);
  rewinder.trace(failure, active);
  bool foundAny = false;
  for (const auto& [key, hazard] : active.hazards) {
    if (!hazard.changed || key.kind != Kind::DataAccess)
      continue;
    const auto known = std::ranges::find(candidates, key, &Candidate::key);
    if (known != candidates.end() && known->finding.endedBadly()) {
      foundAny = true;
      continue;
    }
    std::optional<Finding> finding = explain(rewinder, key.kind, hazard.first, failure);
    if (!finding || finding->harmless)
      continue;
    finding->verdict = verdict;
    finding->fix =
        "have the task write a copy that a later step commits, so that it never changes what it has read";
    (known == candidates.end() ? candidates.emplace_back() : *known) = Candidate{key, std::move(*finding)};
    foundAny = true;
  }
  return foundAny;
}

} // namespace brownout::anomalies
