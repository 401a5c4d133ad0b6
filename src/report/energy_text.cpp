#include "report/energy.h"

#include "report/energy_names.h"
#include "report/prose.h"
#include "report/source_files.h"
#include "supply/units.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace brownout::report {
namespace {

using energy::Obstacle;
using energy::Progress;
using energy::SimulationResult;
using supply::Unit;

constexpr size_t maxProfileRows = 20;

using Table = std::vector<std::vector<std::string>>;

/// `sides` has a `<` or a `>` for each column.
std::string layOut(const Table& table, std::string_view sides) {
  std::vector<size_t> widths(sides.size());
  for (const auto& row : table)
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], row[i].size());
  std::string text;
  for (const auto& row : table) {
    for (size_t i = 0; i < row.size(); ++i)
      text += sides[i] == '<' ? fmt::format("  {:<{}}", row[i], widths[i])
                              : fmt::format("  {:>{}}", row[i], widths[i]);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string obstacleText(const Obstacle& obstacle) {
  if (obstacle.kind == Obstacle::Kind::WeakSupply)
    return fmt::format("the source never charges the capacitor to {}",
                       formatQuantity(obstacle.awaitedVolts, Unit::Volt));
  if (obstacle.kind == Obstacle::Kind::EndlessRegion)
    return fmt::format("from {} on, the program reaches neither a checkpoint nor its end",
                       fileAndLine(obstacle.from));
  const std::string needed = formatQuantity(obstacle.neededFarads, Unit::Farad);
  if (obstacle.kind == Obstacle::Kind::LateTrigger)
    return "a charge covers the longest region, but the strategy does not save in time; try a shorter "
           "--interval or "
           "a higher --threshold, if it has them" +
           (obstacle.neededFarads > 0 ? ", or " + needed : "");
  if (obstacle.overheadJoules > obstacle.joules)
    return fmt::format("a boot, a restore and a save take {}; with the work between saves that needs {}",
                       formatQuantity(obstacle.overheadJoules, Unit::Joule), needed);
  const std::string from = fileAndLine(obstacle.from);
  const std::string to = obstacle.to == faults::SourcePlace{} ? "the end" : fileAndLine(obstacle.to);
  return fmt::format("the region {} takes {} and {}; with a boot, a restore and a save it needs {}",
                     obstacle.from == obstacle.to ? "at " + from : fmt::format("from {} to {}", from, to),
                     counted(obstacle.cycles, "cycle"), formatQuantity(obstacle.joules, Unit::Joule), needed);
}

std::string energyTable(const energy::EnergyAccount& account) {
  const char* const labels[] = {"useful work", "saving", "restoring", "re-execution", "sleep"};
  Table table;
  const auto add = [&](const char* label, double joules) {
    table.push_back({label, formatQuantity(std::abs(joules) < 1e-15 ? 0 : joules, Unit::Joule),
                     percent(joules, account.consumed())});
  };
  for (const energy::Use use : energy::allUses)
    add(labels[static_cast<size_t>(use)], account[use]);
  add("leakage", account.leaked);
  return fmt::format("Energy: {} harvested = {} consumed + {} spilled + {} stored.\n{}",
                     formatQuantity(account.harvested, Unit::Joule),
                     formatQuantity(account.consumed(), Unit::Joule),
                     formatQuantity(account.spilled, Unit::Joule),
                     formatQuantity(account.stored, Unit::Joule), layOut(table, "<>>"));
}

std::string choiceText(const std::string& strategy, double farads) {
  return fmt::format("{} with {}", strategy, formatQuantity(farads, Unit::Farad));
}

size_t countOf(const energy::Comparison& comparison, std::string SimulationResult::* field) {
  std::set<std::string> values;
  for (const SimulationResult& row : comparison.rows)
    values.insert(row.*field);
  return values.size();
}

std::string standingsTable(const energy::Comparison& comparison) {
  Table table{{"rank", "strategy", "capacitor", "time", "against best", "failures", "checkpoints",
               "useful energy", "result"}};
  for (const energy::Standing& standing : comparison.standings) {
    uint64_t failures = 0;
    uint64_t checkpoints = 0;
    double useful = 0;
    double consumed = 0;
    std::map<std::string_view, size_t> results;
    for (const SimulationResult* row : comparison.rowsOf(standing)) {
      failures += row->failures;
      checkpoints += row->checkpoints;
      useful += row->energy[energy::Use::Useful];
      consumed += row->energy.consumed();
      ++results[resultOf(*row)];
    }
    std::vector<std::string> words;
    words.reserve(results.size());
    for (const auto& [name, count] : results)
      words.push_back(count == standing.runs ? std::string(name) : fmt::format("{} {}", count, name));
    const auto ifGood = [&](const std::string& text) { return standing.isGood() ? text : "-"; };
    table.push_back({ifGood(std::to_string(table.size())), standing.strategy,
                     formatQuantity(standing.farads, Unit::Farad),
                     ifGood(formatQuantity(standing.seconds, Unit::Second)),
                     ifGood(fmt::format("{:.2f}x", standing.timeAgainstBest)), ifGood(grouped(failures)),
                     ifGood(grouped(checkpoints)), ifGood(percent(useful, consumed)),
                     fmt::format("{}", fmt::join(words, ", "))});
  }
  return layOut(table, "><>>>>>><");
}

std::string winnersTable(const energy::Comparison& comparison) {
  std::map<std::pair<std::string, std::string>, const SimulationResult*> best;
  for (const SimulationResult& row : comparison.rows)
    best.try_emplace({row.program, row.source}, &row);
  if (best.size() < 2)
    return "";
  Table table;
  for (const auto& [job, row] : best)
    table.push_back({job.first, job.second,
                     row->isGood() ? choiceText(row->strategy, row->farads) : "none finishes correctly",
                     row->isGood() ? formatQuantity(row->seconds, Unit::Second) : ""});
  return "\nThe best for each program and source:\n" + layOut(table, "<<<>");
}

std::string profileTable(const std::vector<energy::Profile::Row>& rows, double cycles, bool byLine) {
  Table table{{"cycles", "share", "energy", byLine ? "line" : "function", ""}};
  for (const energy::Profile::Row& row : std::span(rows).first(std::min(rows.size(), maxProfileRows)))
    table.push_back({grouped(std::llround(row.cycles)), percent(row.cycles, cycles),
                     formatQuantity(row.joules, Unit::Joule),
                     byLine ? fileAndLine(row.place) : row.place.function, byLine ? row.place.function : ""});
  return layOut(table, ">>><<") +
         (rows.size() > maxProfileRows
              ? fmt::format("  and {} more; --json lists all\n", rows.size() - maxProfileRows)
              : "");
}

} // namespace

std::string headline(const SimulationResult& run) {
  const std::string time = formatQuantity(run.seconds, Unit::Second);
  if (run.progress == Progress::NoProgress)
    return fmt::format("NO PROGRESS: {}.", obstacleText(*run.obstacle));
  if (run.progress == Progress::TraceEnded)
    return fmt::format("UNFINISHED: the trace ended after {}.", time);
  if (!run.verdict)
    return fmt::format(
        "Completed in {}, with NO VERDICT: it booted again and lost samples in too many ways to "
        "try. `sweep` can judge it.",
        time);
  return run.isGood() ? fmt::format("Completed in {} with the right result.", time)
                      : fmt::format("BUG FOUND: it ended after {} with the outcome `{}`.", time,
                                    nameOf(run.verdict->outcome));
}

std::string text(const SimulationResult& run, const Invocation& /*invocation*/) {
  std::string report = headline(run) + "\n";
  if (run.obstacle && run.obstacle->kind == Obstacle::Kind::LongRegion &&
      run.obstacle->joules >= run.obstacle->overheadJoules)
    report += sourceLine(run.obstacle->from) +
              (run.obstacle->to.line == run.obstacle->from.line ? "" : sourceLine(run.obstacle->to));
  if (run.verdict && !run.isGood())
    report += verdictDetails(*run.verdict, run.stepLimit);
  report += fmt::format(
      "{} on {}, from {}{}.\n", choiceText(run.strategy, run.farads), run.device, run.source,
      run.thresholdVolts ? ", saving below " + formatQuantity(*run.thresholdVolts, Unit::Volt) : "");
  report += goldenText(run.golden, /*needsNvm=*/false) + "\n";
  report += layOut(
      {{"failures", grouped(run.failures), ""},
       {"checkpoints", grouped(run.checkpoints),
        (knowsCheckpointBytes(run) ? counted(run.checkpointBytes, "byte") : "by the runtime") +
            (run.savesCutShort > 0 ? fmt::format("; {} more cut short", grouped(run.savesCutShort)) : "")},
       {"cycles", grouped(run.cycles), "awake for " + formatQuantity(run.activeSeconds, Unit::Second)},
       {"re-executed", grouped(run.reexecutedCycles), percent(run.reexecutedCycles, run.cycles)}},
      "<><");
  return report + "\n" + energyTable(run.energy);
}

std::string headline(const energy::Comparison& comparison) {
  if (const faults::Shard shard = comparison.shard; shard.count > 1)
    return fmt::format("Shard {}/{} only: save each with --json, and `merge` them for the ranking.",
                       shard.index, shard.count);
  if (!comparison.hasWinner())
    return "NO WINNER: no strategy and capacitor finish correctly in all of their runs.";
  const energy::Standing& best = comparison.standings.front();
  return fmt::format("{}: {}, in {}{}.", comparison.searchedCapacitors ? "Smallest" : "Best",
                     choiceText(best.strategy, best.farads), formatQuantity(best.seconds, Unit::Second),
                     best.runs > 1 ? " (geometric mean)" : "");
}

bool winnerNeverRanLow(const energy::Comparison& comparison) {
  if (!comparison.hasWinner())
    return false;
  return std::ranges::none_of(
      comparison.rowsOf(comparison.standings.front()),
      [](const SimulationResult* row) { return row->failures > 0 || row->energy[energy::Use::Sleep] > 0; });
}

std::string winnerCaution(const energy::Comparison& comparison) {
  if (!comparison.hasWinner() || comparison.shard.count > 1)
    return "";
  return fmt::format(
      "{}Only the failures that happened were tried; `sweep --strategy {}` tries them all.",
      winnerNeverRanLow(comparison)
          ? "The winner never ran out of power, so this says little about strategies: make the run "
            "longer, the source weaker or the capacitor smaller. "
          : "",
      comparison.standings.front().strategy);
}

std::string text(const energy::Comparison& comparison, const Invocation& /*invocation*/) {
  std::string report = headline(comparison) + "\n";
  if (!comparison.rows.empty())
    report += fmt::format("{} of {} on {}, from {}.\n\n{}{}", counted(comparison.rows.size(), "run"),
                          counted(countOf(comparison, &SimulationResult::program), "program"),
                          comparison.rows.front().device,
                          counted(countOf(comparison, &SimulationResult::source), "source"),
                          standingsTable(comparison), winnersTable(comparison));
  for (const energy::Refusal& refusal : comparison.refusals)
    report += fmt::format("\n{} cannot run {}: {}\n", refusal.strategy, refusal.program, refusal.reason);
  report += "\n";
  if (const std::string caution = winnerCaution(comparison); !caution.empty())
    report += caution + "\n";
  if (!std::ranges::all_of(comparison.rows, &SimulationResult::isGood))
    report += "`simulate` with one strategy, capacitor and source says what went wrong.\n";
  return report;
}

std::string text(const energy::Profile& profile) {
  return fmt::format("profile: {} in {}\n{}\n{}", counted(std::llround(profile.cycles), "cycle"),
                     counted(std::llround(profile.instructions), "instruction"),
                     profileTable(profile.functions, profile.cycles, false),
                     profileTable(profile.lines, profile.cycles, true));
}

} // namespace brownout::report
