#include "faults/output_match.h"

#include <algorithm>
#include <ranges>

namespace brownout::faults {
namespace {

/// Of the calls that agree, one in so many is remembered, up to a limit.
constexpr uint64_t callsBetweenMemos = 64;
constexpr size_t maxMemos = 16'384;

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

bool startAlike(const OutputTrail& one, const OutputTrail& other) {
  return !one.empty() && !other.empty() && one.front() == other.front();
}

std::optional<OutputCall> firstOf(const OutputTrail& trail) {
  return trail.empty() ? std::nullopt : std::optional(trail.front());
}

} // namespace

bool outputMatches(const OutputQuestion& question) {
  Choices choices{question.expected};
  for (size_t i = 0; i < question.attempts.size(); ++i)
    choices = afterAttempt(question, i, choices);
  return std::ranges::any_of(choices,
                             [&](const OutputTrail& rest) { return repeatsThenMakes(question, rest); });
}

OutputDifference DifferenceFinder::firstDifference(const OutputQuestion& question) {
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

/// Lines the calls up in the likeliest way: repeats for as long as they are not what is expected.
OutputDifference DifferenceFinder::diverge(const OutputQuestion& question, size_t attempts,
                                           const OutputTrail& wanted, const OutputTrail& made) {
  OutputTrail actual = made;
  while (!startAlike(wanted, actual) && !actual.empty() && areRepeats(question, attempts, {&actual.front()}))
    actual = actual.drop(1);
  const OutputDifference found = afterCommonCalls(wanted, actual);
  // If each call is expected or a repeat, then the repeats are out of order or too many.
  return found.expected || found.actual ? found : OutputDifference{firstOf(wanted), firstOf(made)};
}

OutputDifference DifferenceFinder::afterCommonCalls(OutputTrail expected, OutputTrail actual) {
  std::vector<std::pair<Digest, Digest>> passed;
  auto known = known_.end();
  for (; startAlike(expected, actual); expected = expected.drop(1), actual = actual.drop(1)) {
    if (expected.size() % callsBetweenMemos != 0)
      continue;
    const std::pair trails(expected.digest(), actual.digest());
    known = known_.find(trails);
    if (known != known_.end())
      break;
    if (passed.size() < maxMemos)
      passed.push_back(trails);
  }
  OutputDifference found =
      known != known_.end() ? known->second : OutputDifference{firstOf(expected), firstOf(actual)};
  if (known_.size() + passed.size() > maxMemos)
    known_.clear();
  for (const auto& trails : passed)
    known_.emplace(trails, found);
  return found;
}

} // namespace brownout::faults
