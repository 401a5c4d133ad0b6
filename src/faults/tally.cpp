#include "faults/tally.h"

#include "machine/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>

namespace brownout::faults {
namespace {

/// What makes endings distinct: all that can be seen from outside and, if that is right, which globals are
/// not.
std::string keyOf(const Verdict& verdict) {
  std::string key = fmt::format("{} {} {} {:?} {:?}:{}:{}", static_cast<int>(verdict.outcome),
                                static_cast<int>(verdict.status), verdict.exitCode, verdict.trap,
                                verdict.place.file, verdict.place.line, verdict.place.column);
  if (verdict.output)
    for (const std::optional<OutputCall>& call : {verdict.output->expected, verdict.output->actual})
      key += call ? fmt::format(" {}{:?}", call->channel, call->text) : " end";
  if (verdict.outcome == Outcome::Latent)
    for (const GlobalDifference& difference : verdict.globals)
      key += fmt::format(" {:?}", difference.variable);
  return key;
}

void addTo(auto& count, uint64_t points, const Scenario& scenario) {
  if (count.points == 0 || scenario < count.first)
    count.first = scenario;
  count.points += points;
}

} // namespace

void Tally::Entry::add(const Scenario& scenario, machine::Pc pc, uint64_t points) {
  total_.points += points;
  if (verdict_.outcome != Outcome::Correct)
    addTo(byStep_[pc], points, scenario);
}

Tally::Entry& Tally::addRun(const Verdict& verdict, const Scenario& scenario) {
  ++runs;
  if (onRun)
    onRun(scenario, verdict);
  return entryFor(verdict, scenario);
}

void Tally::addHarmless(const Golden& golden, uint64_t points) {
  if (points == 0)
    return;
  // A failure before the first step is always one of them.
  const Ending& ending = *golden.completion.ending;
  Scenario atStart{{Point{}}};
  if (golden.program.options.strategy.isDynamic())
    atStart.checkpoints = atStart.failures;
  entryFor(
      {Outcome::Correct, ending.status, ending.exitCode, ending.status, ending.exitCode, "", ending.place},
      atStart)
      .total_.points += points;
}

Tally::Entry& Tally::entryFor(const Verdict& verdict, const Scenario& scenario) {
  const auto [found, isNew] = entries_.try_emplace(keyOf(verdict));
  Entry& entry = found->second;
  if (isNew || scenario < entry.total_.first) {
    entry.verdict_ = verdict;
    entry.total_.first = scenario;
  }
  return entry;
}

void Tally::merge(Tally&& other) {
  runs += other.runs;
  entries_.merge(other.entries_);
  for (const auto& [key, theirs] : other.entries_) {
    Entry& ours = entryFor(theirs.verdict_, theirs.total_.first);
    ours.total_.points += theirs.total_.points;
    for (const auto& [pc, count] : theirs.byStep_)
      addTo(ours.byStep_[pc], count.points, count.first);
  }
}

uint64_t Tally::points() const {
  uint64_t sum = 0;
  for (const auto& [key, entry] : entries_)
    sum += entry.total_.points;
  return sum;
}

std::vector<SweepEnding> Tally::endings(const machine::Program& program) const {
  std::unordered_map<machine::Pc, SourcePlace> places;
  std::vector<SweepEnding> result;
  for (const auto& [key, entry] : entries_) {
    std::map<std::pair<std::string_view, uint32_t>, LineCount> lines;
    for (const auto& [pc, count] : entry.byStep_) {
      const auto [place, isNew] = places.try_emplace(pc);
      if (isNew)
        place->second = placeOf(program, pc);
      LineCount& line = lines[{place->second.file, place->second.line}];
      if (line.points == 0 || count.first < line.first)
        line.place = place->second;
      addTo(line, count.points, count.first);
    }
    SweepEnding& ending =
        result.emplace_back(SweepEnding{entry.verdict_, entry.total_.points, entry.total_.first});
    for (auto& [where, line] : lines)
      ending.lines.push_back(std::move(line));
    std::ranges::sort(ending.lines, std::less(), &LineCount::first);
  }
  std::ranges::sort(result, std::less(), &SweepEnding::first);
  return result;
}

} // namespace brownout::faults
