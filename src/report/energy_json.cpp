#include "report/energy.h"

#include "report/energy_names.h"
#include "report/json_values.h"

namespace brownout::report {
namespace {

using energy::Obstacle;

Json obstacleJson(const Obstacle& obstacle) {
  Json object{{"kind", nameOf(obstacle.kind)}};
  if (obstacle.kind == Obstacle::Kind::WeakSupply)
    object["awaited_v"] = obstacle.awaitedVolts;
  else
    object["from"] = toJson(obstacle.from);
  if (obstacle.kind == Obstacle::Kind::LongRegion || obstacle.kind == Obstacle::Kind::LateTrigger)
    object.update({{"to", obstacle.to == faults::SourcePlace{} ? Json() : toJson(obstacle.to)},
                   {"cycles", obstacle.cycles},
                   {"energy_j", obstacle.joules},
                   {"overhead_j", obstacle.overheadJoules}});
  if (obstacle.neededFarads > 0)
    object["needed_capacitor_f"] = obstacle.neededFarads;
  return object;
}

Json rowJson(const energy::SimulationResult& run) {
  Json joules{{"harvested", run.energy.harvested},
              {"consumed", run.energy.consumed()},
              {"spilled", run.energy.spilled},
              {"stored", run.energy.stored}};
  for (const energy::Use use : energy::allUses)
    joules[nameOf(use)] = run.energy[use];
  joules["leakage"] = run.energy.leaked;
  return {{"program", run.program},
          {"strategy", run.strategy},
          {"device", run.device},
          {"source", run.source},
          {"capacitor_f", run.farads},
          {"threshold_v", run.thresholdVolts ? Json(*run.thresholdVolts) : Json()},
          {"status", nameOf(run.progress)},
          {"outcome", run.verdict ? Json(nameOf(run.verdict->outcome)) : Json()},
          {"time_s", run.seconds},
          {"active_s", run.activeSeconds},
          {"failures", run.failures},
          {"restores", run.restores},
          {"checkpoints", run.checkpoints},
          {"checkpoint_bytes", knowsCheckpointBytes(run) ? Json(run.checkpointBytes) : Json()},
          {"saves_cut_short", run.savesCutShort},
          {"cycles", run.cycles},
          {"reexecuted_cycles", run.reexecutedCycles},
          {"nvm_bytes", run.golden.nvmBytes},
          {"energy_j", joules},
          {"obstacle", run.obstacle ? obstacleJson(*run.obstacle) : Json()}};
}

Json profileRows(const std::vector<energy::Profile::Row>& rows, bool byLine) {
  Json array = Json::array();
  for (const energy::Profile::Row& row : rows) {
    Json& object = array.emplace_back(Json{{"function", row.place.function}, {"file", row.place.file}});
    if (byLine)
      object["line"] = row.place.line;
    object.update({{"cycles", row.cycles}, {"energy_j", row.joules}, {"steps", row.steps}});
  }
  return array;
}

} // namespace

std::string json(const energy::SimulationResult& run) {
  return document(joined(rowJson(run), Json{{"verdict", run.verdict ? toJson(*run.verdict) : Json()}},
                         outputJson(run.output), Json{{"golden", toJson(run.golden)}}));
}

std::string json(const energy::Comparison& comparison) {
  Json rows = Json::array();
  const std::vector<std::optional<size_t>> ranks = comparison.ranks();
  for (size_t i = 0; i < ranks.size(); ++i) {
    const energy::SimulationResult& row = comparison.rows[i];
    const std::optional<size_t> rank = ranks[i];
    rows.emplace_back(Json{{"rank", rank ? Json(*rank) : Json()}, {"lucky", row.wasLucky}})
        .update(rowJson(row));
  }
  Json ranking = Json::array();
  for (const energy::Standing& each : comparison.standings)
    ranking.push_back({{"rank", each.isGood() ? Json(ranking.size() + 1) : Json()},
                       {"strategy", each.strategy},
                       {"capacitor_f", each.farads},
                       {"runs", each.runs},
                       {"correct", each.goodRuns},
                       {"time_s", each.isGood() ? Json(each.seconds) : Json()},
                       {"against_best", each.isGood() ? Json(each.timeAgainstBest) : Json()}});
  Json refused = Json::array();
  for (const energy::Refusal& each : comparison.refusals)
    refused.push_back({{"program", each.program}, {"strategy", each.strategy}, {"reason", each.reason}});
  Json object{{"smallest_capacitor", comparison.searchedCapacitors},
              {"ranking", ranking},
              {"rows", std::move(rows)},
              {"refused", refused}};
  if (const faults::Shard shard = comparison.shard; !comparison.fingerprint.empty())
    object["shard"] = {{"index", shard.index},
                       {"count", shard.count},
                       {"fingerprint", comparison.fingerprint},
                       {"arguments", comparison.programArguments}};
  return document(std::move(object));
}

std::string json(const faults::RunResult& run, const energy::Profile& profile) {
  Json object = toJson(run);
  object["profile"] = {{"instructions", std::llround(profile.instructions)},
                       {"functions", profileRows(profile.functions, false)},
                       {"lines", profileRows(profile.lines, true)}};
  return document(std::move(object));
}

} // namespace brownout::report
