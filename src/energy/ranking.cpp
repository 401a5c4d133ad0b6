#include "energy/ranking.h"

#include "support/error.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace brownout::energy {
namespace {

auto jobOf(const SimulationResult& row) {
  return std::pair(row.program, row.source);
}

auto meritOf(const SimulationResult& row, bool byCapacitor) {
  return std::make_tuple(!row.isGood(), !row.wasLucky, row.progress, byCapacitor ? row.farads : 0,
                         row.seconds, row.farads, std::cref(row.strategy), std::cref(row.program),
                         std::cref(row.source));
}

std::vector<Standing> standingsOf(const Comparison& comparison) {
  std::map<std::pair<std::string, std::string>, double> bestSeconds;
  for (const SimulationResult& row : comparison.rows)
    if (row.isGood()) {
      double& best = bestSeconds.try_emplace(jobOf(row), row.seconds).first->second;
      best = std::min(best, row.seconds);
    }

  std::map<std::pair<std::string, double>, Standing> byChoice;
  for (const SimulationResult& row : comparison.rows) {
    Standing& standing = byChoice[{row.strategy, comparison.searchedCapacitors ? 0 : row.farads}];
    standing.strategy = row.strategy;
    standing.farads = std::max(standing.farads, row.farads);
    standing.rows.push_back(&row - comparison.rows.data());
    if (!row.isGood())
      continue;
    ++standing.goodRuns;
    standing.seconds += std::log(row.seconds);
    standing.timeAgainstBest += std::log(row.seconds / bestSeconds.at(jobOf(row)));
  }

  std::vector<Standing> standings;
  for (auto& [choice, standing] : byChoice) {
    // A program that it cannot run counts against it.
    standing.runs =
        standing.rows.size() + std::ranges::count(comparison.refusals, standing.strategy, &Refusal::strategy);
    for (double* sum : {&standing.seconds, &standing.timeAgainstBest})
      *sum = standing.goodRuns == 0 ? 0 : std::exp(*sum / static_cast<double>(standing.goodRuns));
    standings.push_back(standing);
  }
  std::ranges::stable_sort(standings, {}, [&](const Standing& standing) {
    return std::tuple(standing.runs - standing.goodRuns, comparison.searchedCapacitors ? standing.farads : 0,
                      standing.timeAgainstBest);
  });
  return standings;
}

} // namespace

std::vector<std::optional<size_t>> Comparison::ranks() const {
  std::map<std::pair<std::string, std::string>, size_t> ranked;
  std::vector<std::optional<size_t>> ranks;
  ranks.reserve(rows.size());
  for (const SimulationResult& row : rows)
    ranks.push_back(row.isGood() ? std::optional(++ranked[jobOf(row)]) : std::nullopt);
  return ranks;
}

std::vector<const SimulationResult*> Comparison::rowsOf(const Standing& standing) const {
  std::vector<const SimulationResult*> own;
  own.reserve(standing.rows.size());
  for (const size_t index : standing.rows)
    own.push_back(&rows[index]);
  return own;
}

void requireEachProgramToRun(const std::vector<Refusal>& refusals, const std::set<std::string>& running) {
  for (const Refusal& refusal : refusals)
    if (!running.contains(refusal.program))
      throw Error("{}", refusal.reason);
}

void rank(Comparison& comparison) {
  std::set<std::pair<std::string, std::string>> unsafe;
  for (const SimulationResult& row : comparison.rows)
    if (row.wentWrong())
      unsafe.emplace(row.program, row.strategy);
  for (SimulationResult& row : comparison.rows)
    row.wasLucky = row.verdict && !row.wentWrong() && unsafe.contains({row.program, row.strategy});
  std::ranges::sort(comparison.rows, {},
                    [&](const SimulationResult& row) { return meritOf(row, comparison.searchedCapacitors); });
  std::ranges::sort(comparison.refusals, {},
                    [](const Refusal& refusal) { return std::tie(refusal.program, refusal.strategy); });
  comparison.standings = standingsOf(comparison);
}

} // namespace brownout::energy
