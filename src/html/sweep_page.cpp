#include "html/pages.h"
#include "html/run_plots.h"
#include "html/verdict_details.h"
#include "report/names.h"
#include "report/prose.h"
#include "report/verdict.h"

#include <algorithm>

namespace brownout::html {
namespace {

using faults::FaultKind;
using faults::Outcome;
using faults::SweepEnding;
using faults::SweepResult;
using report::counted;
using report::grouped;

constexpr size_t maxEndings = 200;
constexpr size_t maxOpenEndings = 12;
constexpr size_t maxLinesOfEnding = 12;
constexpr size_t maxShares = 10;

using Endings = std::vector<const SweepEnding*>;
using LineKey = std::tuple<std::string_view, std::string_view, uint32_t>;

LineKey keyOf(const faults::SourcePlace& place) {
  return {place.directory, place.file, place.line};
}

std::vector<Outcome> badOutcomes(const SweepResult& sweep) {
  std::vector<Outcome> outcomes;
  for (const Outcome outcome : faults::allOutcomes)
    if (outcome != Outcome::Correct && sweep.pointsWith(outcome) > 0)
      outcomes.push_back(outcome);
  return outcomes;
}

/// The first of each outcome, then the first of each outcome on each line, then the largest.
Endings endingsToShow(const SweepResult& sweep) {
  std::set<Outcome> outcomes;
  std::set<std::pair<Outcome, LineKey>> lines;
  std::vector<std::pair<int, const SweepEnding*>> ranked;
  for (const SweepEnding& ending : sweep.endings) {
    const Outcome outcome = ending.verdict.outcome;
    if (outcome == Outcome::Correct)
      continue;
    bool hasNewLine = false;
    for (const faults::LineCount& line : ending.lines)
      hasNewLine |= lines.emplace(outcome, keyOf(line.place)).second;
    ranked.emplace_back(outcomes.insert(outcome).second || ending.isLump ? 2 : hasNewLine ? 1 : 0, &ending);
  }
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const auto& each) { return std::pair(each.first, each.second->points); });
  Endings shown;
  for (const auto& [rank, ending] : std::span(ranked).first(std::min(ranked.size(), maxEndings)))
    shown.push_back(ending);
  return shown;
}

void addCoverage(Page& page, const SweepResult& sweep) {
  std::string coverage;
  const auto limit = [&](const std::string& word, std::string caution) {
    coverage += (coverage.empty() ? "" : ", ") + word;
    page.cautions.push_back(std::move(caution));
  };
  if (sweep.isPartial)
    limit("partial", "The sweep was stopped, so the other faults are untried.");
  if (sweep.shard.count > 1)
    limit(fmt::format("shard {}/{}", sweep.shard.index, sweep.shard.count), std::string(oneShardOnly));
  if (sweep.population && *sweep.population != sweep.points)
    limit("sample",
          fmt::format("This is a sample: {} of {} tried.", report::percent(sweep.points, *sweep.population),
                      counted(*sweep.population, "fault")));
  if (sweep.isFiltered)
    limit("filtered", "Only the faults that pass the filters were tried.");
  page.facts.push_back({"Coverage", coverage.empty() ? "complete" : coverage});
}

Markup outcomeTable(const SweepResult& sweep) {
  constexpr std::array meanings{"the same ending, output and globals",
                                "a global differs, but nothing shows yet", "another exit code or output",
                                "a trap", "halts elsewhere, or never ends"};
  if (sweep.points == 0)
    return {};
  std::vector<std::string> headings{"Outcome", ">Points", ">Share", "Against the run without faults"};
  if (sweep.isWholeSample())
    headings.insert(headings.end() - 1, ">Of all faults, at 95%");
  Table table(headings);
  for (const Outcome outcome : faults::allOutcomes) {
    const uint64_t points = sweep.pointsWith(outcome);
    if (points == 0 && !sweep.isWholeSample())
      continue;
    std::vector cells{points > 0 ? badge(outcome) : markup("{}", report::nameOf(outcome)),
                      markup("{}", grouped(points)), markup("{}", report::percent(points, sweep.points)),
                      markup("{}", meanings[static_cast<size_t>(outcome)])};
    if (const auto [low, high] = sweep.confidenceInterval(outcome); sweep.isWholeSample())
      cells.insert(cells.end() - 1, markup("{:.2f}% to {:.2f}%", 100 * low, 100 * high));
    table.addCells("", cells);
  }
  return table.html();
}

Markup sourceListing(const SweepResult& sweep, const Endings& shown, Sources& sources) {
  struct Counts {
    const faults::SourcePlace* place = nullptr;
    faults::OutcomeCounts points{};
    std::map<Outcome, size_t> example;
  };
  std::map<LineKey, Counts> byLine;
  for (const SweepEnding& ending : sweep.endings)
    for (const faults::LineCount& line : ending.lines) {
      Counts& counts = byLine[keyOf(line.place)];
      counts.place = &line.place;
      counts.points[static_cast<size_t>(ending.verdict.outcome)] += line.points;
    }
  if (byLine.empty())
    return {};
  for (size_t i = 0; i < shown.size(); ++i)
    for (const faults::LineCount& line : shown[i]->lines)
      byLine[keyOf(line.place)].example.try_emplace(shown[i]->verdict.outcome, i + 1);

  const std::vector<Outcome> outcomes = badOutcomes(sweep);
  std::vector<MarkedLine> lines;
  for (const auto& [key, counts] : byLine) {
    MarkedLine& line = lines.emplace_back(MarkedLine{*counts.place});
    for (const Outcome outcome : outcomes) {
      const uint64_t points = counts.points[static_cast<size_t>(outcome)];
      line.weight += points;
      line.cells.push_back(
          counts.example.contains(outcome)
              ? markup(R"(<a href="#e{}">{}</a>)", counts.example.at(outcome), grouped(points))
              : markup("{}", points > 0 ? grouped(points) : ""));
    }
  }
  std::vector<std::string> headings;
  headings.reserve(outcomes.size());
  for (const Outcome outcome : outcomes)
    headings.emplace_back(report::nameOf(outcome));
  const bool isByUse = sweep.faults == FaultKind::Memory && !sweep.population;
  return note(
             fmt::format("Lines are shaded by the {}. A count opens an ending.{}",
                         isByUse ? "harmful flips whose byte they are the next to touch"
                                 : "faults that strike on them and end badly",
                         sweep.faults == FaultKind::Power ? " To find the cause, use brownout check." : "")) +
         sources.listing(headings, std::move(lines));
}

Markup endingDetails(const SweepResult& sweep, const SweepEnding& ending,
                     const report::Invocation& invocation, Sources& sources) {
  const faults::SourcePlace& place = ending.lines.front().place;
  Markup others;
  for (size_t i = 1; i < std::min(ending.lines.size(), maxLinesOfEnding); ++i)
    others += markup("{}{}", i == 1 ? "Or at " : ", ",
                     sources.link(ending.lines[i].place, &ending.lines[i - 1].place));
  if (ending.lines.size() > maxLinesOfEnding)
    others += markup(" and {}", counted(ending.lines.size() - maxLinesOfEnding, "more line"));
  const std::string line = sources.lineAt(place);
  return markup(
      "<p>{} at {}, in {}{}</p>\n{}{}{}", report::faultText(ending.first, sweep.population.has_value()),
      sources.link(place), code(place.function), line.empty() ? Markup{} : markup(": {}", code(line)),
      others.empty() ? others : markup("<p class=note>{}.</p>\n", others),
      verdictDetails(ending.verdict, sweep.stepLimit, sources), replayBlock(invocation, ending.replay));
}

Markup endingList(const SweepResult& sweep, const Endings& shown, const report::Invocation& invocation,
                  Sources& sources) {
  Markup list;
  Markup more;
  uint64_t otherPoints = sweep.points - sweep.pointsWith(Outcome::Correct);
  for (size_t i = 0; i < shown.size(); ++i) {
    const SweepEnding& ending = *shown[i];
    otherPoints -= ending.points;
    const Markup details = endingDetails(sweep, ending, invocation, sources);
    (i < maxOpenEndings ? list : more) +=
        markup("<details id=e{}{}><summary>{} at {}{}: {}</summary>\n{}</details>\n", i + 1,
               i == 0 ? " open" : "", badge(ending.verdict.outcome), counted(ending.points, "point"),
               ending.isLump ? ", in too many ways to list, such as" : "",
               code(verdictSummary(ending.verdict, sweep.stepLimit, sources)), details);
  }
  list += folded(counted(shown.size() - std::min(shown.size(), maxOpenEndings), "more ending"), more);
  const size_t bad = std::ranges::count_if(
      sweep.endings, [](const SweepEnding& ending) { return ending.verdict.outcome != Outcome::Correct; });
  if (bad > shown.size())
    list += note(fmt::format("And {} at {}; --json and --csv list all.",
                             counted(bad - shown.size(), "more ending"), counted(otherPoints, "point")));
  return list;
}

Markup shareTable(const std::string& kind, const std::vector<faults::Share>& shares) {
  Table table({kind, ">Harmful flips", ">All flips", ">Share"});
  for (const faults::Share& share : std::span(shares).first(std::min(shares.size(), maxShares)))
    if (const uint64_t all = share.badPoints() + share.points[0]; share.badPoints() > 0)
      table.addRow("", code(shortened(share.name, 80)), grouped(share.badPoints()), grouped(all),
                   report::percent(share.badPoints(), all));
  return table.html();
}

} // namespace

std::string page(const SweepResult& sweep, const report::Invocation& invocation) {
  const bool isPower = sweep.faults == FaultKind::Power;
  Page page{"sweep", invocation.arguments,
            sweep.foundBug()    ? Tone::Bad
            : sweep.points == 0 ? Tone::Doubtful
                                : Tone::Good,
            report::headline(sweep)};
  if (!isPower)
    page.arguments.insert(page.arguments.end(), {"--faults", std::string(report::nameOf(sweep.faults))});
  page.arguments.insert(page.arguments.end(), sweep.faultArguments.begin(), sweep.faultArguments.end());

  page.cautions = report::caveats(sweep);
  addCoverage(page, sweep);
  page.addSetting(sweep.golden);
  if (isPower)
    page.expectNvm(sweep.golden);

  page.facts.push_back({isPower ? "Failure points" : "Bit flips", grouped(sweep.points)});
  page.facts.push_back({"Faulty runs executed", grouped(sweep.runs)});

  Sources sources(invocation.arguments);
  const Endings shown = endingsToShow(sweep);
  page.addSection("Outcomes", outcomeTable(sweep) + timelineFigure(sweep));
  page.addSection("Source", sourceListing(sweep, shown, sources));
  page.addSection("Endings", endingList(sweep, shown, invocation, sources));
  if (!isPower)
    page.addSection("Where flips do most harm",
                    shareTable("Function", sweep.byFunction) + shareTable("Variable", sweep.byVariable));
  return page.html();
}

} // namespace brownout::html
