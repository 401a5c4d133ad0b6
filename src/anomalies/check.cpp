#include "anomalies/check.h"

#include "anomalies/evaluation.h"
#include "anomalies/explain.h"
#include "anomalies/input_policy.h"
#include "anomalies/recovery_faults.h"
#include "anomalies/repeated_inputs.h"
#include "faults/dip_worker.h"

#include <algorithm>

namespace brownout::anomalies {
namespace {

std::vector<Candidate> explainAll(const faults::Golden& golden, const HazardCollector& collector) {
  std::vector<std::pair<HazardKey, Hazard>> hazards(collector.hazards.begin(), collector.hazards.end());
  std::ranges::stable_sort(hazards, {}, [](const auto& each) { return each.second.first.checkpoint; });
  std::vector<Candidate> candidates;
  std::optional<Rewinder> rewinder;
  for (const auto& [key, hazard] : hazards) {
    // No failure can follow the last step.
    if (hazard.first.step + 1 >= golden.run.steps && key.kind != Kind::LostData)
      continue;
    // An allocator call that puts its bookkeeping back as it was, as in a balanced window, leaves nothing to
    // report.
    if (!hazard.changed && (key.kind == Kind::MemoryMap || key.kind == Kind::Leak))
      continue;
    if (!rewinder)
      rewinder.emplace(golden.program, golden.engine);
    if (std::optional<Finding> finding = explain(*rewinder, key.kind, hazard.first)) {
      finding->harmless = !hazard.changed;
      finding->occurrences = hazard.occurrences;
      candidates.push_back({key, std::move(*finding)});
    }
  }
  return candidates;
}

/// Running failures starts with a second trace, by the sweep's scout.
bool mustRunFailures(const faults::Golden& golden, const HazardCollector& collector,
                     const std::vector<Candidate>& candidates, bool evaluates) {
  // The trace alone cannot clear new samples, hooks or lost memory, so then even `--evaluate off` runs them.
  const bool isInDoubt = golden.run.samplesRead > 0 || !golden.replaysPlainly || collector.readLeftovers;
  if (!evaluates)
    return isInDoubt &&
           std::ranges::none_of(candidates, [](const Candidate& each) { return each.finding.isBug(); });
  // Only in these cases can the scout suspect a stretch in which the collector has noted nothing.
  const machine::Program& program = golden.program;
  const bool scoutSeesMore =
      program.options.strategy.isDynamic() || program.map.stackInNvm() || golden.registerReadsEnd > 0;
  return isInDoubt || scoutSeesMore || !collector.hazards.empty();
}

int severity(const Finding& finding) {
  return finding.harmless ? 0 : finding.tolerated ? 1 : finding.endedBadly() ? 3 : 2;
}

/// Unrolling and inlining make several steps of one line. The worst stands for them all.
std::vector<Finding> mergeByLine(std::vector<Candidate> candidates) {
  std::ranges::stable_sort(candidates, {}, [](const Candidate& each) {
    return std::pair(-severity(each.finding), each.finding.second.step);
  });
  std::vector<Finding> findings;
  std::map<std::tuple<Kind, std::string, std::string, uint32_t>, size_t> known;
  for (Candidate& candidate : candidates) {
    Finding& finding = candidate.finding;
    const faults::SourcePlace& place =
        (finding.kind == Kind::StaleInput ? finding.first : finding.second).callChain.front();
    const auto [found, isNew] =
        known.try_emplace({finding.kind, finding.variable, place.file, place.line}, findings.size());
    if (isNew)
      findings.push_back(std::move(finding));
    else
      findings[found->second].occurrences += finding.occurrences;
  }
  return findings;
}

} // namespace

CheckResult check(const machine::Program& program, const machine::Engine& engine, const CheckOptions& options,
                  std::optional<uint64_t> maxSteps) {
  CheckResult result{.inputs = declaredPolicies(program, options)};
  result.runtime = faults::coverageOf(program, {.trustsThreshold = options.trustsThreshold});
  if (program.runtime)
    faults::requireSweepable(program);
  std::optional<HazardCollector> collector;
  faults::Golden golden(
      program, engine, options.ignoredGlobals, maxSteps,
      [&](const machine::State& start) -> machine::Tracer& { return collector.emplace(start); });

  std::vector<Candidate> candidates =
      program.runtime ? std::vector<Candidate>() : explainAll(golden, *collector);
  for (std::vector<Finding> more : {program.runtime ? std::vector<Finding>() : findRepeatedInputs(golden),
                                    checkPolicies(golden, result.inputs)})
    for (Finding& finding : more)
      candidates.push_back({std::nullopt, std::move(finding)});
  if (program.runtime) {
    faults::requireSweepable(golden);
    golden.scout();
    result.runs = findRecoveryFaults(golden, *result.runtime, candidates);
  } else if (mustRunFailures(golden, *collector, candidates, options.evaluate)) {
    golden.scout();
    result.runs = evaluate(golden, candidates);
  }

  result.findings = mergeByLine(std::move(candidates));
  for (Finding& finding : result.findings)
    finding.replay =
        replayArguments(finding.scenario, finding.verdict ? finding.verdict->status : faults::Status::Exited,
                        maxSteps ? std::nullopt : std::optional(golden.stepLimit));
  result.stepLimit = golden.stepLimit;
  result.golden = std::move(golden.run);
  result.golden.checkpointSteps = collector->checkpointSteps();
  return result;
}

} // namespace brownout::anomalies
