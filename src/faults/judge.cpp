#include "faults/judge.h"

namespace brownout::faults {
namespace {

constexpr size_t maxReferenceBytes = size_t{64} << 20;

OutputQuestion questionOf(const Golden& golden, const Branch& branch, const Completion& actual,
                          const std::vector<uint64_t>& kept, uint64_t commonCalls,
                          const Completion& expected) {
  OutputQuestion question{golden.program.options, {}, expected.output, actual.output};
  if (!branch.rolledBackTo)
    return question;
  question.attempts.push_back({std::span(golden.run.output).first(branch.outputCalls), commonCalls});
  bool isDropping = kept[0] < branch.samplesRead;
  for (size_t i = 0; i < branch.legs.size(); ++i) {
    const Leg& leg = branch.legs[i];
    const uint64_t own = kept[i + 1];
    // A stretch that keeps nothing of this leg may reach back through the failure before it.
    const bool continues = isDropping && own == 0;
    isDropping = continues || own < leg.callsBeforeSamples.size();
    question.attempts.push_back({leg.calls, continues    ? 0
                                            : isDropping ? leg.callsBeforeSamples[own]
                                                         : leg.calls.size()});
  }
  return question;
}

/// Under a runtime in the device every recovery is a boot, and only the run can tell whether it was resumed.
bool bootedAgain(const Golden& golden, const Branch& branch, const Completion& actual) {
  return golden.program.runtime ? actual.ending->bootedAgain : branch.bootedAgain;
}

/// Samples from before a dip are lost only along with all those from there to the failure.
bool canKeep(const Branch& branch, const std::vector<uint64_t>& kept) {
  return !branch.isDip || kept[0] == branch.samplesRead || (kept.size() > 1 && kept[1] == 0);
}

/// Counts down, the last failure's stretch growing first. Returns false after all zeros.
bool dropMore(std::vector<uint64_t>& kept, const std::vector<uint64_t>& all) {
  for (size_t i = kept.size(); i-- > 0;) {
    if (kept[i]-- > 0)
      return true;
    kept[i] = all[i];
  }
  return false;
}

} // namespace

Judge::Match Judge::compareWithGolden(const Branch& branch, const Completion& actual) const {
  Kept all{branch.samplesRead};
  for (const Leg& leg : branch.legs)
    all.push_back(leg.callsBeforeSamples.size());
  return compare(branch, actual, all, {branch.outputCalls, golden_.completion.after(0, branch.outputCalls)});
}

Verdict Judge::judgeKeeping(const Branch& branch, const Completion& actual, const Kept& kept) {
  const Match golden = compareWithGolden(branch, actual);
  if (golden.outcome == Outcome::Correct || golden.kept == kept)
    return explain(branch, actual, golden);
  const Match other = compare(branch, actual, kept, referenceFor(branch, kept));
  return explain(branch, actual, other.outcome <= golden.outcome ? other : golden);
}

Verdict Judge::judge(const Branch& branch, const Completion& actual) {
  Match best = compareWithGolden(branch, actual);
  const Kept all = best.kept;
  const Status status = actual.ending->status;
  if (best.outcome == Outcome::Correct || status == Status::Trapped || status == Status::StepLimit ||
      !branch.rolledBackTo)
    return explain(branch, actual, best);

  const auto consider = [&](const Kept& kept, bool winsTies) {
    if (!canKeep(branch, kept))
      return;
    Match other = compare(branch, actual, kept, referenceFor(branch, kept));
    if (other.outcome < best.outcome || (other.outcome == best.outcome && winsTies))
      best = std::move(other);
  };
  // Most likely the samples since the checkpoint were dropped, so that is also what a report should expect.
  if (!bootedAgain(golden_, branch, actual) && branch.legs.empty() &&
      branch.rolledBackTo->samplesRead < branch.samplesRead)
    consider({branch.rolledBackTo->samplesRead}, true);
  for (Kept kept = all; best.outcome != Outcome::Correct && dropMore(kept, all);)
    consider(kept, false);
  return explain(branch, actual, best);
}

const Judge::Reference& Judge::referenceFor(const Branch& branch, const Kept& kept) {
  if (referenceBytes_ > maxReferenceBytes) {
    references_.clear();
    referenceBytes_ = 0;
  }
  const bool keepsAllBefore = kept[0] == branch.samplesRead;
  std::vector<uint64_t> key = kept;
  key.push_back(keepsAllBefore ? branch.outputCalls : machine::never);
  key.insert(key.end(), branch.nextSamples.begin(), branch.nextSamples.end());
  for (const Leg& leg : branch.legs)
    key.insert(key.end(), leg.nextSamples.begin(), leg.nextSamples.end());
  const auto [found, isNew] = references_.try_emplace(std::move(key));
  Reference& reference = found->second;
  if (!isNew)
    return reference;

  if (!first_)
    first_.emplace(golden_.program);
  scratch_ = branch.rolledBackTo->samplesRead <= kept[0] ? *branch.rolledBackTo : *first_;
  machine::State& state = *scratch_;
  golden_.engine.run(state, {.clock = branch.point, .samplesRead = kept[0]});
  state.nextSamples = branch.nextSamples;
  state.output.clear();
  reference.commonCalls = state.outputCalls;
  for (size_t i = 0; i < branch.legs.size(); ++i) {
    const Point limit{state.clock.step + std::min(golden_.stepLimit, machine::never / 16), 0};
    golden_.engine.run(state, {.clock = limit, .samplesRead = state.samplesRead + kept[i + 1]});
    state.nextSamples = branch.legs[i].nextSamples;
  }
  reference.rest = completer_.finish(state, golden_.stepLimit);
  referenceBytes_ += 256 + reference.rest.ending->globals.size() + reference.rest.output.size() * 64;
  return reference;
}

Judge::Match Judge::compare(const Branch& branch, const Completion& actual, Kept kept,
                            const Reference& reference) const {
  const Ending& ending = *actual.ending;
  const Ending& expected = *reference.rest.ending;
  Outcome outcome = Outcome::Correct;
  if (ending.status == Status::Trapped)
    outcome = Outcome::Crash;
  else if (ending.status == Status::StepLimit ||
           (ending.status == Status::Halted && ending.haltedAt != expected.haltedAt))
    outcome = Outcome::Hang;
  else if (ending.status != expected.status || ending.exitCode != expected.exitCode ||
           ending.outputStates != expected.outputStates ||
           !outputMatches(questionOf(golden_, branch, actual, kept, reference.commonCalls, reference.rest)))
    outcome = Outcome::Wrong;
  else if (!golden_.globals.equal(expected.globals, ending.globals, bootedAgain(golden_, branch, actual)))
    outcome = Outcome::Latent;
  return {outcome, std::move(kept), reference};
}

Verdict Judge::explain(const Branch& branch, const Completion& actual, const Match& match) {
  const Ending& ending = *actual.ending;
  const Ending& expected = *match.reference.rest.ending;
  Verdict verdict{match.outcome,     ending.status, ending.exitCode, expected.status,
                  expected.exitCode, ending.trap,   ending.place};
  if ((match.outcome == Outcome::Wrong || match.outcome == Outcome::Latent) &&
      expected.globals.size() == ending.globals.size())
    verdict.globals =
        golden_.globals.differences(expected.globals, ending.globals, bootedAgain(golden_, branch, actual));
  // Output is cut off wherever a run without an end is stopped.
  if (match.outcome != Outcome::Wrong || expected.status == Status::StepLimit)
    return verdict;
  const OutputQuestion question =
      questionOf(golden_, branch, actual, match.kept, match.reference.commonCalls, match.reference.rest);
  if (!outputMatches(question))
    verdict.output = differences_.firstDifference(question);
  for (size_t i = 0; i < ending.outputStates.size(); ++i)
    if (ending.outputStates[i] != expected.outputStates[i])
      verdict.globals.insert(verdict.globals.begin(), {golden_.program.options.outputs[i].function, "",
                                                       expected.outputStates[i], ending.outputStates[i]});
  return verdict;
}

} // namespace brownout::faults
