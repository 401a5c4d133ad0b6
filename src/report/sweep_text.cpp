#include "report/names.h"
#include "report/prose.h"
#include "report/source_files.h"
#include "report/text.h"
#include "report/verdict.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace brownout::report {
namespace {

using faults::Outcome;
using faults::SweepEnding;

constexpr size_t maxGroups = 10;
constexpr size_t maxShares = 5;
constexpr size_t maxEndingsPerGroup = 2;

/// Such as "a.c:12, 14, 15; b.c:3".
std::string otherLines(const std::vector<const SweepEnding*>& group) {
  const faults::SourcePlace& own = group.front()->lines.front().place;
  std::map<std::string, std::set<uint32_t>> files;
  for (const SweepEnding* ending : group)
    for (const faults::LineCount& line : ending->lines)
      if (line.place.line != 0 && (line.place.file != own.file || line.place.line != own.line))
        files[line.place.file].insert(line.place.line);
  std::vector<std::string> parts;
  parts.reserve(files.size());
  for (const auto& [file, lines] : files)
    parts.push_back(fmt::format("{}:{}", file, fmt::join(lines, ", ")));
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string groupText(std::vector<const SweepEnding*> group, const faults::SweepResult& sweep,
                      const Invocation& invocation) {
  const faults::SourcePlace& place = group.front()->lines.front().place;
  std::string text =
      fmt::format("\n{} at {}, in {}\n{}", faultText(group.front()->first, sweep.population.has_value()),
                  fileAndLine(place), place.function, sourceLine(place));
  if (const std::string others = otherLines(group); !others.empty())
    text += fmt::format("  or at {}\n", others);

  // One of each outcome comes before a second of any.
  std::set<Outcome> seen;
  std::vector<const SweepEnding*> later;
  std::erase_if(group, [&](const SweepEnding* ending) {
    if (seen.insert(ending->verdict.outcome).second)
      return false;
    later.push_back(ending);
    return true;
  });
  const size_t shown = std::max(group.size(), maxEndingsPerGroup);
  group.insert(group.end(), later.begin(), later.end());
  uint64_t hiddenPoints = 0;
  for (size_t i = 0; i < group.size(); ++i) {
    const SweepEnding& ending = *group[i];
    if (i >= shown)
      hiddenPoints += ending.points;
    else
      text += fmt::format(
          "  {} at {}{}\n{}    replay: {}\n", nameOf(ending.verdict.outcome), counted(ending.points, "point"),
          ending.isLump ? ", in too many ways to list, such as" : "",
          verdictDetails(ending.verdict, sweep.stepLimit), invocation.command("run", ending.replay));
  }
  if (group.size() > shown)
    text += fmt::format("  and {} at {}; --json lists all\n", counted(group.size() - shown, "more ending"),
                        counted(hiddenPoints, "point"));
  return text;
}

std::string ratesText(const faults::SweepResult& sweep) {
  if (!sweep.isWholeSample())
    return "";
  std::string text =
      fmt::format("\nShare of all {}, with 95% confidence\n", counted(*sweep.population, "fault"));
  for (const Outcome outcome : faults::allOutcomes) {
    const auto [low, high] = sweep.confidenceInterval(outcome);
    text += fmt::format("  {:<8}{:7.2f}%  ({:.2f} to {:.2f})\n", nameOf(outcome),
                        100.0 * sweep.pointsWith(outcome) / sweep.points, 100 * low, 100 * high);
  }
  return text;
}

std::string sharesText(std::string_view title, const std::vector<faults::Share>& shares) {
  std::string text;
  for (const faults::Share& share : std::span(shares).first(std::min(shares.size(), maxShares)))
    if (share.badPoints() > 0)
      text += fmt::format("  {:>15} of {:<15} {}\n", grouped(share.badPoints()),
                          grouped(share.badPoints() + share.points[0]), share.name);
  return text.empty() ? "" : fmt::format("\nHarmful flips by {}\n{}", title, text);
}

} // namespace

std::string_view faultText(const faults::Scenario& scenario, bool isSample) {
  if (scenario.flip)
    return scenario.flip->target == faults::Flip::Target::Register ? "A value is flipped"
           : isSample                                              ? "Memory is flipped"
                                                                   : "Flipped memory is used";
  return scenario.failures.size() > 1 ? "Power fails again" : "Power fails";
}

std::string headline(const faults::SweepResult& sweep) {
  const std::string points = counted(
      sweep.points, fmt::format("{}{}", sweep.population ? "sampled " : "",
                                sweep.faults == faults::FaultKind::Power ? "failure point" : "bit flip"));
  std::string scope = sweep.isPartial ? "PARTIAL, as the sweep was stopped. " : "";
  if (sweep.shard.count > 1)
    scope += fmt::format("Shard {}/{} only. ", sweep.shard.index, sweep.shard.count);
  if (sweep.isFiltered)
    scope += "Only the faults that the filters select. ";
  if (sweep.points == 0)
    return scope + "No fault was tried.";
  if (!sweep.foundBug())
    return scope + fmt::format("No bug found{}: the result is right at all {}.",
                               sweep.isPartial ? " so far" : "", points);
  std::vector<std::string> counts;
  for (const Outcome outcome : faults::allOutcomes)
    if (outcome != Outcome::Correct && sweep.pointsWith(outcome) > 0)
      counts.push_back(fmt::format("{} {}", grouped(sweep.pointsWith(outcome)), nameOf(outcome)));
  return scope + fmt::format("{} at {} of {}: {}.",
                             sweep.faults == faults::FaultKind::Power ? "BUG FOUND" : "HARM DONE",
                             grouped(sweep.points - sweep.pointsWith(Outcome::Correct)), points,
                             fmt::join(counts, ", "));
}

std::string text(const faults::SweepResult& sweep, const Invocation& invocation) {
  std::string report = headline(sweep) + "\n";
  for (const std::string& caveat : caveats(sweep))
    report += caveat + "\n";
  report += goldenText(sweep.golden, sweep.faults == faults::FaultKind::Power);
  report += fmt::format("{} executed{}.\n", counted(sweep.runs, "faulty run"),
                        sweep.runs < sweep.points ? "; pruning settled the other points" : "");
  report += ratesText(sweep);
  if (sweep.faults != faults::FaultKind::Power)
    report += sharesText("function", sweep.byFunction) + sharesText("line", sweep.byLine) +
              sharesText("variable", sweep.byVariable);

  std::vector<std::vector<const SweepEnding*>> groups;
  std::map<std::string, size_t> groupByLine;
  for (const SweepEnding& ending : sweep.endings) {
    if (ending.verdict.outcome == Outcome::Correct)
      continue;
    const auto [found, isNew] =
        groupByLine.try_emplace(fileAndLine(ending.lines.front().place), groups.size());
    if (isNew)
      groups.emplace_back();
    groups[found->second].push_back(&ending);
  }
  for (size_t i = 0; i < std::min(groups.size(), maxGroups); ++i)
    report += groupText(groups[i], sweep, invocation);
  if (groups.size() > maxGroups)
    report += fmt::format("\nAnd {}; --json lists all.\n", counted(groups.size() - maxGroups, "more line"));
  return report;
}

} // namespace brownout::report
