#include "bench/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace brownout::bench {
namespace {

bool isWorse(const Target& target, double figure, double other) {
  return target.isGain ? figure < other : figure > other;
}

const auto& worstCase(const Row& row) {
  return *std::ranges::min_element(
      row.figures, [&](const auto& a, const auto& b) { return isWorse(row.target, a.second, b.second); });
}

bool isMissed(const Row& row) {
  const Target& target = row.target;
  return !row.figures.empty() && ((target.mean && isWorse(target, geometricMean(row), *target.mean)) ||
                                  (target.worst && isWorse(target, worstCase(row).second, *target.worst)));
}

std::string shown(double figure) {
  return figure < 100 ? fmt::format("{:#.3g}", figure) : fmt::format("{:.0f}", figure);
}

std::string describe(const Target& target) {
  std::string text;
  if (target.mean)
    text = fmt::format("at {} {}", target.isGain ? "least" : "most", *target.mean);
  if (target.worst)
    text +=
        fmt::format("{}none {} {}", target.mean ? ", " : "", target.isGain ? "under" : "over", *target.worst);
  return text;
}

const char* verdict(const Row& row) {
  if (row.hasFailed)
    return "FAILED";
  if (!row.target.mean && !row.target.worst)
    return "";
  return isMissed(row) ? "MISSED" : "met";
}

std::string figureCells(const Row& row) {
  if (row.figures.empty())
    return "|";
  const auto& [name, worst] = worstCase(row);
  return fmt::format("{} | {} ({})", shown(geometricMean(row)), shown(worst), name);
}

} // namespace

double geometricMean(const Row& row) {
  double logSum = 0;
  for (const auto& [name, figure] : row.figures)
    logSum += std::log(figure);
  return std::exp(logSum / row.figures.size());
}

Row& Table::addRow(std::string what, std::string against, Target target) {
  return rows_.emplace_back(Row{std::move(what), std::move(against), target});
}

std::string Table::markdown() const {
  std::string text;
  for (const Row& row : rows_)
    if (row.hasFailed || !row.figures.empty())
      text += fmt::format("| {} | {} | {} | {} | {} |\n", row.what, row.against, figureCells(row),
                          describe(row.target), verdict(row));
  if (text.empty())
    return text;
  return "| What | Against | Geometric mean | Worst | Target | Result |\n|---|---|---|---|---|---|\n" + text;
}

int Table::exitStatus() const {
  if (std::ranges::any_of(rows_, &Row::hasFailed))
    return 2;
  return std::ranges::any_of(rows_, isMissed) ? 1 : 0;
}

} // namespace brownout::bench
