#include "faults/output_match.h"

#include <algorithm>
#include <ranges>

namespace brownout::faults {
namespace {

bool isOnce(const OutputQuestion& question, const OutputCall& call) {
  return call.channel >= OutputCall::firstDeclared &&
         question.options.outputs[call.channel - OutputCall::firstDeclared].forbidsRepeats();
}

bool repeatsThenMakes(const OutputQuestion& question, const OutputTrail& rest) {
  if (question.actual.size() < rest.size())
    return false;
  const uint64_t extra = question.actual.size() - rest.size();
  if (extra > question.made.size() || question.actual.drop(extra) != rest)
    return false;
  std::vector<const OutputCall*> repeats;
  for (OutputTrail trail = question.actual; repeats.size() < extra; trail = trail.drop(1))
    repeats.push_back(&trail.front());

  // From the back, because what is repeated is nearly always recent.
  auto made = question.made.rbegin();
  for (const OutputCall* repeat : std::views::reverse(repeats)) {
    made = std::find(made, question.made.rend(), *repeat);
    if (made == question.made.rend() || isOnce(question, *repeat))
      return false;
    ++made;
  }
  return true;
}

} // namespace

bool outputMatches(const OutputQuestion& question) {
  OutputTrail rest = question.expected;
  std::vector<OutputTrail> choices{rest};
  for (const OutputCall& call : question.made.subspan(question.common)) {
    const bool standsIn = !rest.empty() && rest.front() == call;
    // A motor that has moved cannot be left out.
    if (isOnce(question, call))
      choices.clear();
    if (isOnce(question, call) && !standsIn)
      return false;
    if (standsIn)
      choices.push_back(rest = rest.drop(1));
  }
  return std::ranges::any_of(choices,
                             [&](const OutputTrail& choice) { return repeatsThenMakes(question, choice); });
}

OutputDifference firstDifference(const OutputQuestion& question) {
  OutputTrail expected = question.expected;
  OutputTrail actual = question.actual;
  const auto agree = [&] {
    return !expected.empty() && !actual.empty() && expected.front() == actual.front();
  };
  const auto repeats = [&] {
    return !actual.empty() && !isOnce(question, actual.front()) &&
           std::find(question.made.rbegin(), question.made.rend(), actual.front()) != question.made.rend();
  };
  while (!agree() && repeats())
    actual = actual.drop(1);
  while (agree()) {
    expected = expected.drop(1);
    actual = actual.drop(1);
  }
  if (expected.empty() && actual.empty()) {
    // Each call is expected or a repeat, so the repeats are out of order, too many, or of a `once` output.
    const auto once = std::ranges::find_if(question.made.subspan(question.common),
                                           [&](const OutputCall& call) { return isOnce(question, call); });
    if (once != question.made.subspan(question.common).end())
      return {std::nullopt, *once};
    expected = question.expected;
    actual = question.actual;
  }
  const auto first = [](const OutputTrail& trail) {
    return trail.empty() ? std::nullopt : std::optional(trail.front());
  };
  return {first(expected), first(actual)};
}

} // namespace brownout::faults
