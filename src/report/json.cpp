#include "report/json.h"

#include "report/json_values.h"
#include "report/names.h"
#include "report/verdict.h"

namespace brownout::report {

using faults::OutputCall;
using faults::Status;

constexpr int schema = 1;

Json toJson(const faults::Point& point);
Json toJson(const faults::InjectedFailure& failure);
Json toJson(const faults::GlobalDifference& difference);
Json toJson(const faults::LineCount& line);
Json toJson(const faults::SweepEnding& ending);
Json toJson(const faults::LogEntry& entry);
Json toJson(const anomalies::Finding& finding);
Json toJson(const anomalies::InputReport& input);

template <typename T>
Json toJson(const std::vector<T>& items) {
  Json array = Json::array();
  for (const T& item : items)
    array.push_back(toJson(item));
  return array;
}

Json exitCode(Status status, int64_t code) {
  return status == Status::Exited ? Json(code) : Json();
}

Json toJson(const faults::SourcePlace& place) {
  return {{"file", place.file}, {"line", place.line}, {"column", place.column}, {"function", place.function}};
}

Json toJson(const faults::Point& point) {
  return toString(point);
}

Json toJson(const faults::InjectedFailure& failure) {
  return {{"point", toJson(failure.point)},
          {"place", toJson(failure.place)},
          {"recovery", failure.bootedAgain ? "boot" : "restore"}};
}

Json toJson(const faults::LogEntry& entry) {
  return {{"interval", entry.interval},
          {"failures", entry.failures},
          {"kind", entry.kind},
          {"name", entry.name},
          {"value", entry.value},
          {"step", entry.step},
          {"call_chain", toJson(entry.callChain)}};
}

Json byName(const std::vector<faults::NamedValue>& values) {
  Json object = Json::object();
  for (const faults::NamedValue& each : values)
    object[each.name] = each.value;
  return object;
}

Json outputJson(const std::vector<OutputCall>& output) {
  std::string streams[2];
  Json calls = Json::array();
  for (const OutputCall& call : output) {
    if (call.channel < OutputCall::firstDeclared)
      streams[call.channel] += call.text;
    else
      calls.push_back(call.text);
  }
  return joined(Json{{"stdout", std::move(streams[OutputCall::standardOutput])},
                     {"stderr", std::move(streams[OutputCall::standardError])},
                     {"outputs", std::move(calls)}});
}

Json toJson(const faults::RunResult& run) {
  Json object =
      joined(Json{{"status", nameOf(run.status)}, {"exit_code", exitCode(run.status, run.exitCode)}},
             outputJson(run.output),
             Json{{"steps", run.steps},
                  {"failures", run.failures.size()},
                  {"checkpoints", run.checkpoints},
                  {"nvm_bytes", run.nvmBytes},
                  {"injected", toJson(run.failures)},
                  {"not_reached", toJson(run.failuresNotReached)}});
  if (run.usage)
    object.update(
        {{"cycles", run.usage->cycles()}, {"time_s", run.usage->seconds}, {"energy_j", run.usage->joules()}});
  if (run.flipNotReached)
    object["not_reached"].push_back("flip");
  if (!run.outputStates.empty())
    object["output_states"] = byName(run.outputStates);
  if (!run.globals.empty())
    object["globals"] = byName(run.globals);
  for (const faults::HandlerUse& handler : run.handlers)
    object["handlers"].push_back(
        {{"name", handler.name}, {"driven", handler.isDriven}, {"runs", handler.runs}});
  if (!run.log.empty())
    object["log"] = toJson(run.log);
  for (const machine::RegisterUse& use : run.registers)
    object["registers"].push_back({{"name", use.name}, {"read", use.read}, {"written", use.written}});
  if (!run.trap.empty())
    object[run.status == Status::Trapped ? "trap" : "poll"] = run.trap;
  if (run.status != Status::Exited)
    object["call_chain"] = toJson(run.callChain);
  return object;
}

Json toJson(const faults::GlobalDifference& difference) {
  return {{"variable", difference.variable + difference.member},
          {"expected", difference.expected},
          {"actual", difference.actual}};
}

Json toJson(const faults::LineCount& line) {
  Json object = toJson(line.place);
  object["points"] = line.points;
  return object;
}

Json toJson(const faults::Verdict& verdict) {
  Json object{{"outcome", nameOf(verdict.outcome)},
              {"status", nameOf(verdict.status)},
              {"exit_code", exitCode(verdict.status, verdict.exitCode)}};
  if (verdict.outcome == faults::Outcome::Correct)
    return object;
  object["expected_exit_code"] = exitCode(verdict.expectedStatus, verdict.expectedExitCode);
  if (verdict.status == Status::Trapped)
    object["trap"] = verdict.trap;
  else if (!verdict.trap.empty())
    object["poll"] = verdict.trap;
  if (verdict.status == Status::Trapped || verdict.status == Status::Halted)
    object["place"] = toJson(verdict.place);
  if (verdict.output) {
    const auto text = [](const std::optional<OutputCall>& call) { return call ? Json(call->text) : Json(); };
    object["output"] = {{"expected", text(verdict.output->expected)},
                        {"actual", text(verdict.output->actual)}};
  }
  object["globals"] = toJson(verdict.globals);
  return object;
}

Json toJson(const faults::SweepEnding& ending) {
  Json object = toJson(ending.verdict);
  object["points"] = ending.points;
  object["replay"] = ending.replay;
  if (ending.isLump)
    object["lumped"] = true;
  if (!ending.lines.empty())
    object["lines"] = toJson(ending.lines);
  return object;
}

Json toJson(const anomalies::Site& site) {
  Json object = toJson(site.callChain.front());
  object["action"] = site.action;
  object["step"] = site.step;
  object["call_chain"] = toJson(site.callChain);
  return object;
}

Json toJson(const anomalies::Finding& finding) {
  const auto value = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return {{"kind", nameOf(finding.kind)},
          {"variable", finding.variable + finding.member},
          {"harmless", finding.harmless},
          {"tolerated", finding.tolerated},
          {"message", finding.message},
          {"occurrences", finding.occurrences},
          {"checkpoint", finding.checkpoint ? toJson(*finding.checkpoint) : Json()},
          {"first", toJson(finding.first)},
          {"second", toJson(finding.second)},
          {"expected", value(finding.expected)},
          {"seen", value(finding.seen)},
          {"result", finding.verdict ? toJson(*finding.verdict) : Json()},
          {"replay", finding.replay},
          {"fix", finding.fix}};
}

Json toJson(const anomalies::InputReport& input) {
  return {{"name", input.name},
          {"declared", input.declared ? Json(nameOf(*input.declared)) : Json()},
          {"observed", nameOf(input.observed)}};
}

std::string document(Json body) {
  const Json object = joined(Json{{"schema", schema}}, std::move(body));
  // A program may print any bytes, and JSON holds only UTF-8.
  return object.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string json(const faults::RunResult& run) {
  return document(toJson(run));
}

std::string json(const faults::SweepResult& sweep) {
  Json outcomes;
  Json intervals;
  for (const faults::Outcome outcome : faults::allOutcomes) {
    outcomes[nameOf(outcome)] = sweep.pointsWith(outcome);
    intervals[nameOf(outcome)] = sweep.confidenceInterval(outcome);
  }
  const auto breakdown = [&](const std::vector<faults::Share>& shares) {
    Json rows = Json::array();
    for (const faults::Share& share : shares) {
      Json& row = rows.emplace_back(Json{{"name", share.name}});
      for (const faults::Outcome outcome : faults::allOutcomes)
        if (outcome != faults::Outcome::Correct || sweep.faults != faults::FaultKind::Power)
          row[nameOf(outcome)] = share.points[static_cast<size_t>(outcome)];
    }
    return rows;
  };
  Json object{{"golden", toJson(sweep.golden)},
              {"nvm_bytes", sweep.golden.nvmBytes},
              {"checkpoints", sweep.golden.checkpoints},
              {"faults", nameOf(sweep.faults)},
              {"partial", sweep.isPartial},
              {"step_limit", sweep.stepLimit},
              {"points", sweep.points},
              {"runs", sweep.runs},
              {"outcomes", outcomes}};
  if (sweep.isFiltered)
    object["filtered"] = true;
  if (sweep.shard.count > 1)
    object["shard"] = {{"index", sweep.shard.index}, {"count", sweep.shard.count}};
  if (sweep.population)
    object["sample"] = {{"population", *sweep.population},
                        {"confidence", 0.95},
                        {"intervals", sweep.isWholeSample() ? intervals : Json()}};
  if (sweep.runtime)
    object["caveats"] = caveats(sweep);
  object["results"] = toJson(sweep.endings);
  object["by_line"] = breakdown(sweep.byLine);
  object["by_function"] = breakdown(sweep.byFunction);
  object["by_variable"] = breakdown(sweep.byVariable);
  return document(std::move(object));
}

std::string json(const anomalies::CheckResult& check) {
  Json object{{"golden", toJson(check.golden)},          {"nvm_bytes", check.golden.nvmBytes},
              {"checkpoints", check.golden.checkpoints}, {"runs", check.runs},
              {"inputs", toJson(check.inputs)},          {"findings", toJson(check.findings)}};
  if (check.runtime)
    object["caveats"] = caveats(check);
  return document(std::move(object));
}

std::string json(const faults::DifftestResult& difftest) {
  Json mismatch;
  if (const auto& found = difftest.mismatch)
    mismatch = {{"round", found->round},
                {"step", found->step},
                {"place", toJson(found->place)},
                {"instruction", found->instruction},
                {"difference", found->difference}};
  return document({{"agree", !difftest.mismatch},
                   {"golden", toJson(difftest.golden)},
                   {"seed", difftest.seed},
                   {"rounds", difftest.rounds},
                   {"steps", difftest.steps},
                   {"comparisons", difftest.comparisons},
                   {"faults", difftest.faults},
                   {"mismatch", mismatch}});
}

} // namespace brownout::report
