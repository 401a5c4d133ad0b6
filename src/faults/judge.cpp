#include "faults/judge.h"

#include "faults/output_match.h"

namespace brownout::faults {
namespace {

constexpr size_t maxReferenceBytes = size_t{64} << 20;

OutputQuestion questionOf(const Golden& golden, const Branch& branch, const Completion& actual,
                          uint64_t common, const Completion& expected) {
  return {golden.program.options, std::span(golden.run.output).first(branch.outputCalls), common,
          expected.output, actual.output};
}

} // namespace

Verdict Judge::judge(const Branch& branch, const Completion& actual) {
  Reference best{branch.outputCalls, golden_.completion.after(0, branch.outputCalls)};
  Outcome outcome = compare(branch, actual, best);
  const Status status = actual.ending->status;
  if (outcome == Outcome::Correct || status == Status::Trapped || status == Status::StepLimit)
    return explain(outcome, branch, actual, best);

  // Most likely the samples since the checkpoint were dropped, so that is also what a report should expect.
  const uint64_t likeliest = branch.rolledBackTo->samplesRead;
  const auto consider = [&](uint64_t kept, bool winsTies) {
    const Reference& reference = referenceFor(branch, kept);
    const Outcome other = compare(branch, actual, reference);
    if (other < outcome || (other == outcome && winsTies)) {
      outcome = other;
      best = reference;
    }
  };
  const bool hasLikeliest = !branch.bootedAgain && likeliest < branch.samplesRead;
  if (hasLikeliest)
    consider(likeliest, true);
  for (uint64_t kept = branch.samplesRead; kept-- > 0 && outcome != Outcome::Correct;)
    if (!hasLikeliest || kept != likeliest)
      consider(kept, false);
  return explain(outcome, branch, actual, best);
}

const Judge::Reference& Judge::referenceFor(const Branch& branch, uint64_t kept) {
  if (referenceBytes_ > maxReferenceBytes) {
    references_.clear();
    referenceBytes_ = 0;
  }
  const auto [found, isNew] = references_.try_emplace({branch.nextSamples, kept});
  if (!isNew)
    return found->second;

  if (!first_)
    first_.emplace(golden_.program);
  scratch_ = branch.rolledBackTo->samplesRead <= kept ? *branch.rolledBackTo : *first_;
  golden_.engine.run(*scratch_, {.samplesRead = kept});
  scratch_->nextSamples = branch.nextSamples;
  scratch_->output.clear();
  Reference& reference = found->second;
  reference.commonCalls = scratch_->outputCalls;
  reference.rest = completer_.finish(*scratch_);
  referenceBytes_ += 256 + reference.rest.ending->globals.size() + reference.rest.output.size() * 64;
  return reference;
}

Outcome Judge::compare(const Branch& branch, const Completion& actual, const Reference& reference) const {
  const Ending& ending = *actual.ending;
  const Ending& expected = *reference.rest.ending;
  if (ending.status == Status::Trapped)
    return Outcome::Crash;
  if (ending.status == Status::StepLimit ||
      (ending.status == Status::Halted && ending.haltedAt != expected.haltedAt))
    return Outcome::Hang;
  if (ending.status != expected.status || ending.exitCode != expected.exitCode ||
      ending.outputStates != expected.outputStates ||
      !outputMatches(questionOf(golden_, branch, actual, reference.commonCalls, reference.rest)))
    return Outcome::Wrong;
  return golden_.globals.equal(expected.globals, ending.globals, branch.bootedAgain) ? Outcome::Correct
                                                                                     : Outcome::Latent;
}

Verdict Judge::explain(Outcome outcome, const Branch& branch, const Completion& actual,
                       const Reference& reference) const {
  const Ending& ending = *actual.ending;
  const Ending& expected = *reference.rest.ending;
  Verdict verdict{outcome,           ending.status, ending.exitCode, expected.status,
                  expected.exitCode, ending.trap,   ending.place};
  if (outcome == Outcome::Wrong)
    if (const OutputQuestion question =
            questionOf(golden_, branch, actual, reference.commonCalls, reference.rest);
        !outputMatches(question))
      verdict.output = firstDifference(question);
  if ((outcome == Outcome::Wrong || outcome == Outcome::Latent) &&
      expected.globals.size() == ending.globals.size())
    verdict.globals = golden_.globals.differences(expected.globals, ending.globals, branch.bootedAgain);
  for (size_t i = 0; outcome == Outcome::Wrong && i < ending.outputStates.size(); ++i)
    if (ending.outputStates[i] != expected.outputStates[i])
      verdict.globals.insert(verdict.globals.begin(), {golden_.program.options.outputs[i].function, "",
                                                       expected.outputStates[i], ending.outputStates[i]});
  return verdict;
}

} // namespace brownout::faults
