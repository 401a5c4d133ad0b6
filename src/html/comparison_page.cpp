#include "html/axis.h"
#include "html/energy_bars.h"
#include "html/energy_pages.h"
#include "html/page.h"
#include "html/time_plot.h"
#include "report/energy.h"
#include "report/energy_names.h"
#include "report/prose.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace brownout::html {
namespace {

using energy::Comparison;
using energy::SimulationResult;
using energy::Standing;
using report::counted;
using report::grouped;

constexpr size_t maxBars = 12;
constexpr size_t maxOpenStandings = 15;
constexpr size_t maxRows = 150; ///< Of the good ones, and of the others.
constexpr size_t maxJobPlots = 6;
constexpr size_t maxName = 40;

/// A standing with its runs.
struct Choice {
  const Standing* standing;
  size_t rank;
  std::vector<const SimulationResult*> runs;

  [[nodiscard]] bool isGood() const { return standing->isGood(); }
};

/// It is the end of a long path that tells it from its neighbours.
std::string endOf(std::string_view path) {
  if (path.size() <= maxName)
    return std::string(path);
  const size_t slash = std::min(path.find('/', path.size() - maxName), path.rfind('/'));
  return shortened(slash == std::string_view::npos ? std::string(path)
                                                   : "…" + std::string(path.substr(slash)),
                   3 * maxName);
}

std::vector<Choice> choicesOf(const Comparison& comparison) {
  std::vector<Choice> choices;
  choices.reserve(comparison.standings.size());
  for (const Standing& standing : comparison.standings)
    choices.push_back({&standing, choices.size() + 1, comparison.rowsOf(standing)});
  return choices;
}

Trial::Kind kindOf(const SimulationResult& run) {
  return run.isGood()                                  ? Trial::Kind::Good
         : run.wentWrong()                             ? Trial::Kind::Wrong
         : run.progress == energy::Progress::Completed ? Trial::Kind::Undecided
                                                       : Trial::Kind::Unfinished;
}

/// Such as "wrong in 2 of 6 runs". Empty if all are good.
std::string flawsOf(const Choice& choice) {
  std::map<std::string_view, uint64_t> counts;
  for (const SimulationResult* run : choice.runs)
    if (!run->isGood())
      ++counts[report::resultOf(*run)];
  if (choice.runs.size() < choice.standing->runs)
    counts["refused"] = choice.standing->runs - choice.runs.size();
  std::vector<std::string> words;
  words.reserve(counts.size());
  for (const auto& [name, count] : counts)
    words.push_back(count == choice.standing->runs
                        ? std::string(name)
                        : fmt::format("{} in {} of {}", name, count, choice.standing->runs));
  return fmt::format("{}", fmt::join(words, ", "));
}

energy::EnergyAccount energyOf(const Choice& choice) {
  energy::EnergyAccount sum;
  for (const SimulationResult* run : choice.runs) {
    sum.leaked += run->energy.leaked;
    for (const energy::Use use : energy::allUses)
      sum[use] += run->energy[use];
  }
  return sum;
}

/// Visits the first good ones and the first of the others, and says how many are left out.
template <typename T>
Markup forFirstOfEachKind(const std::vector<T>& all, const auto& visit) {
  std::array<size_t, 2> seen{};
  size_t hidden = 0;
  for (const T& each : all)
    if (++seen[each.isGood() ? 1 : 0] <= maxRows)
      visit(each);
    else
      ++hidden;
  return hidden == 0 ? Markup{}
                     : note(fmt::format("And {} more; --json and --csv list all.", grouped(hidden)));
}

Markup standingTable(const std::vector<Choice>& choices) {
  Table table(
      {">Rank", "Strategy", ">Capacitor", "Result", ">Time", ">Against best", ">Failures", ">Useful energy"});
  const Markup rest = forFirstOfEachKind(choices, [&](const Choice& choice) {
    const Standing& standing = *choice.standing;
    const std::string capacitor = quantity(standing.farads, Unit::Farad);
    if (!choice.isGood())
      return table.addRow("failed", "–", standing.strategy, capacitor, badge(flawsOf(choice), Tone::Bad), "–",
                          "–", "–", "–");
    uint64_t failures = 0;
    for (const SimulationResult* run : choice.runs)
      failures += run->failures;
    const energy::EnergyAccount account = energyOf(choice);
    table.addRow(choice.rank == 1 ? "best" : "", choice.rank, standing.strategy, capacitor,
                 badge("correct", Tone::Good), quantity(standing.seconds, Unit::Second),
                 fmt::format("{:.2f}×", standing.timeAgainstBest), grouped(failures),
                 report::percent(account[energy::Use::Useful], account.consumed()));
  });
  return table.html() + rest;
}

/// All of them if they are few, and otherwise the best of each strategy or, if none is good, its largest
/// capacitor.
std::vector<Choice> leadersOf(const std::vector<Choice>& choices, size_t limit) {
  if (choices.size() <= limit)
    return choices;
  std::vector<Choice> leaders;
  for (const Choice& choice : choices) {
    const auto leader = std::ranges::find(leaders, choice.standing->strategy,
                                          [](const Choice& each) { return each.standing->strategy; });
    if (leader == leaders.end())
      leaders.push_back(choice);
    else if (!leader->isGood() && choice.standing->farads > leader->standing->farads)
      *leader = choice;
  }
  return leaders;
}

Markup ranking(const std::vector<Choice>& choices) {
  const std::vector<Choice> leaders = leadersOf(choices, maxOpenStandings);
  if (leaders.size() == choices.size())
    return standingTable(choices);
  return note("The best capacitor of each strategy.") + standingTable(leaders) +
         folded("Every strategy with every capacitor", standingTable(choices));
}

Markup energyPlot(const std::vector<Choice>& choices, size_t jobs) {
  std::vector<EnergyBar> bars;
  for (const Choice& choice : leadersOf(choices, maxBars))
    bars.push_back({fmt::format("{}, {}", shortened(choice.standing->strategy, 24),
                                quantity(choice.standing->farads, Unit::Farad)),
                    energyOf(choice), flawsOf(choice)});
  if (std::ranges::none_of(choices, &Choice::isGood))
    return {};
  return energyFigure(bars,
                      fmt::format("Where the energy goes{}{}, in the order of the ranking.",
                                  bars.size() < choices.size() ? " with each strategy's best capacitor" : "",
                                  jobs > 1 ? fmt::format(", summed over {} runs", jobs) : "")) +
         folded("As shares",
                energyFigure(bars, "The same, as shares of each bar's total.", /*asShares=*/true));
}

using Jobs = std::map<std::pair<std::string_view, std::string_view>, std::vector<Trial>>;

Markup timePlots(const std::vector<Choice>& choices, Jobs jobs) {
  std::set<std::string> names;
  std::vector<Trial> trials;
  for (const Choice& choice : choices) {
    const Standing& standing = *choice.standing;
    Trial::Kind worst = choice.isGood() ? Trial::Kind::Good : Trial::Kind::Unfinished;
    for (const SimulationResult* run : choice.runs)
      worst = std::max(worst, kindOf(*run));
    names.insert(standing.strategy);
    trials.push_back({standing.strategy, standing.farads, standing.seconds, worst});
  }
  const std::vector strategies(names.begin(), names.end());
  if (jobs.size() <= 1)
    return timeFigure("time", trials, strategies, "Both axes are logarithmic.");

  Markup plots =
      timeFigure("time", trials, strategies,
                 fmt::format("The geometric mean over {} pairs of a program and a source, where all are "
                             "correct. Both axes are logarithmic.",
                             jobs.size()));
  size_t number = 0;
  for (auto& [job, own] : jobs)
    if (const std::string title = fmt::format("{} from {}", endOf(job.first), endOf(job.second));
        ++number <= maxJobPlots)
      plots +=
          folded(title, timeFigure(fmt::format("time-{}", number), std::move(own), strategies, title + "."));
  if (jobs.size() > maxJobPlots)
    plots += note(fmt::format("Only the first {} pairs have a plot of their own.", maxJobPlots));
  return plots;
}

Markup runTable(const Comparison& comparison) {
  Table table({"Program", "Source", "Strategy", ">Capacitor", ">Time", ">Failures", ">Saves", ">Bytes in NVM",
               "Result"});
  const Markup rest = forFirstOfEachKind(comparison.rows, [&](const SimulationResult& run) {
    table.addRow(run.isGood() ? "" : "failed", endOf(run.program), endOf(run.source), run.strategy,
                 quantity(run.farads, Unit::Farad), run.isGood() ? quantity(run.seconds, Unit::Second) : "–",
                 grouped(run.failures), grouped(run.checkpoints), grouped(run.golden.nvmBytes),
                 badge(report::resultOf(run), run.isGood() ? Tone::Good : Tone::Bad));
  });
  return folded(counted(comparison.rows.size(), "run"), table.html() + rest);
}

Markup refusalTable(const std::vector<energy::Refusal>& refusals) {
  Table table({"Strategy", "Program", "Reason"});
  for (const energy::Refusal& refusal : std::span(refusals).first(std::min(refusals.size(), maxRows)))
    table.addRow("", refusal.strategy, endOf(refusal.program), shortened(refusal.reason, 400));
  return table.html() + (refusals.size() > maxRows ? note("--json lists the others.") : Markup{});
}

} // namespace

std::string page(const Comparison& comparison, const report::Invocation& invocation) {
  Page page{"compare", invocation.arguments, comparison.hasWinner() ? Tone::Good : Tone::Bad,
            report::headline(comparison)};
  if (comparison.shard.count > 1)
    page.cautions.emplace_back(oneShardOnly);
  if (report::winnerNeverRanLow(comparison))
    page.cautions.push_back(report::winnerCaution(comparison));
  Jobs jobs;
  std::map<Trial::Kind, uint64_t> counts;
  for (const SimulationResult& row : comparison.rows) {
    jobs[{row.program, row.source}].push_back({row.strategy, row.farads, row.seconds, kindOf(row)});
    ++counts[kindOf(row)];
  }
  page.facts = {{"Runs", grouped(comparison.rows.size())},
                {"Correct", grouped(counts[Trial::Kind::Good])},
                {"Wrong result", grouped(counts[Trial::Kind::Wrong])},
                {"Unfinished", grouped(counts[Trial::Kind::Unfinished])}};
  if (counts[Trial::Kind::Undecided] > 0)
    page.facts.push_back({"No verdict", grouped(counts[Trial::Kind::Undecided])});
  if (!comparison.rows.empty())
    page.facts.push_back({"Device", comparison.rows.front().device});
  if (jobs.size() == 1)
    page.facts.push_back({"Source", endOf(comparison.rows.front().source)});
  if (comparison.hasWinner())
    page.facts.push_back(
        {"To try every failure", "sweep --strategy " + comparison.standings.front().strategy});

  const std::vector<Choice> choices = choicesOf(comparison);
  page.addSection("Ranking", ranking(choices));
  page.addSection("Time against capacitor size", timePlots(choices, jobs));
  page.addSection("Energy", energyPlot(choices, jobs.size()));
  page.addSection("Refused", refusalTable(comparison.refusals));
  page.addSection("Every run", runTable(comparison));
  return page.html();
}

} // namespace brownout::html
