#include "faults/output_match.h"

#include <algorithm>
#include <ranges>

namespace brownout::faults {
namespace {

/// The ways in which the calls so far can line up, each as the expected calls that are still to come.
using Choices = std::vector<OutputTrail>;

bool isOnce(const OutputQuestion& question, const OutputCall& call) {
  return call.channel >= OutputCall::firstDeclared &&
         question.options.outputs[call.channel - OutputCall::firstDeclared].forbidsRepeats();
}

/// Whether the calls are an in-order selection of those of the first `attempts`.
bool areRepeats(const OutputQuestion& question, size_t attempts,
                const std::vector<const OutputCall*>& calls) {
  // From the back, because what is repeated is nearly always recent.
  auto next = calls.rbegin();
  for (const Attempt& attempt : std::views::reverse(std::span(question.attempts).first(attempts)))
    for (auto made = attempt.calls.rbegin(); made != attempt.calls.rend() && next != calls.rend(); ++made)
      next += *made == **next && !isOnce(question, *made) ? 1 : 0;
  return next == calls.rend();
}

void addChoice(Choices& choices, const OutputTrail& rest) {
  if (std::ranges::count(choices, rest.size(), &OutputTrail::size) == 0)
    choices.push_back(rest);
}

Choices afterExpected(const Choices& choices, const OutputCall& call) {
  Choices after;
  for (const OutputTrail& rest : choices)
    if (!rest.empty() && rest.front() == call)
      after.push_back(rest.drop(1));
  return after;
}

Choices afterAttempt(const OutputQuestion& question, size_t index, const Choices& before) {
  const Attempt& attempt = question.attempts[index];
  Choices choices = before;
  std::vector<const OutputCall*> repeats;
  bool mayBeRepeating = true;
  for (size_t i = index == 0 ? attempt.binding : 0; i < attempt.calls.size(); ++i) {
    const OutputCall& call = attempt.calls[i];
    Choices after = afterExpected(choices, call);
    repeats.push_back(&call);
    mayBeRepeating = mayBeRepeating && i < attempt.binding && areRepeats(question, index, repeats);
    // A motor that has moved cannot be left out.
    const bool mayBeLeftOut = i >= attempt.binding && !isOnce(question, call);
    if (mayBeRepeating || mayBeLeftOut)
      for (const OutputTrail& rest : mayBeLeftOut ? choices : before)
        addChoice(after, rest);
    choices = std::move(after);
  }
  return choices;
}

bool repeatsThenMakes(const OutputQuestion& question, const OutputTrail& rest) {
  if (question.actual.size() < rest.size())
    return false;
  const uint64_t extra = question.actual.size() - rest.size();
  if (question.actual.drop(extra) != rest)
    return false;
  std::vector<const OutputCall*> repeats;
  for (OutputTrail trail = question.actual; repeats.size() < extra; trail = trail.drop(1))
    repeats.push_back(&trail.front());
  return areRepeats(question, question.attempts.size(), repeats);
}

std::optional<OutputCall> firstOf(const OutputTrail& trail) {
  return trail.empty() ? std::nullopt : std::optional(trail.front());
}

/// Lines the calls up in the likeliest way: repeats for as long as they are not what is expected.
OutputDifference diverge(const OutputQuestion& question, size_t attempts, const OutputTrail& wanted,
                         const OutputTrail& made) {
  OutputTrail expected = wanted;
  OutputTrail actual = made;
  const auto agree = [&] {
    return !expected.empty() && !actual.empty() && expected.front() == actual.front();
  };
  while (!agree() && !actual.empty() && areRepeats(question, attempts, {&actual.front()}))
    actual = actual.drop(1);
  while (agree()) {
    expected = expected.drop(1);
    actual = actual.drop(1);
  }
  // If each call is expected or a repeat, then the repeats are out of order or too many.
  const bool foundNone = expected.empty() && actual.empty();
  return {firstOf(foundNone ? wanted : expected), firstOf(foundNone ? made : actual)};
}

} // namespace

bool outputMatches(const OutputQuestion& question) {
  Choices choices{question.expected};
  for (size_t i = 0; i < question.attempts.size(); ++i)
    choices = afterAttempt(question, i, choices);
  return std::ranges::any_of(choices,
                             [&](const OutputTrail& rest) { return repeatsThenMakes(question, rest); });
}

OutputDifference firstDifference(const OutputQuestion& question) {
  Choices choices{question.expected};
  const auto furthest = [&] { return std::ranges::min(choices, {}, &OutputTrail::size); };
  for (size_t i = 0; i < question.attempts.size(); ++i) {
    Choices after = afterAttempt(question, i, choices);
    const auto calls = question.attempts[i].calls.subspan(i == 0 ? question.attempts[i].binding : 0);
    if (after.empty())
      return diverge(question, i, furthest(), {{calls.begin(), calls.end()}, {}});
    choices = std::move(after);
  }
  return diverge(question, question.attempts.size(), furthest(), question.actual);
}

} // namespace brownout::faults
