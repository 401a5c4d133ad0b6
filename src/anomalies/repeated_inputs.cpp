#include "anomalies/repeated_inputs.h"

#include "anomalies/datum.h"
#include "anomalies/explain.h"
#include "faults/pilot.h"
#include "machine/diagnosis.h"
#include "machine/host_call.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace brownout::anomalies {
namespace {

using faults::Follower;
using faults::Point;
using machine::Offset;
using machine::State;
using machine::TraceEvent;

class Finder {
public:
  explicit Finder(const faults::Golden& golden)
      : golden_(golden), program_(golden.program), follower_(program_, golden.engine, true),
        walker_(program_, golden.engine), rewinder_(program_, golden.engine), replayed_(program_),
        unbroken_(program_), pilot_(golden), mayLeap_(golden.replaysPlainly && !program_.map.stackInNvm()) {}

  std::vector<Finding> run() {
    const std::optional<uint64_t> depth = program_.options.strategy.depth;
    State scout(program_);
    // The scout stops before each sample in turn.
    while (depth != 0 && golden_.engine.run(scout, {.clock = {golden_.run.steps, 0},
                                                    .samplesRead = scout.samplesRead}) == machine::Stop::Io) {
      follower_.moveTo(scout.clock);
      const bool fallsAnywhere = program_.options.strategy.fallsAnywhere();
      if (fallsAnywhere)
        walker_.branchFrom(follower_);
      Follower& at = fallsAnywhere ? walker_ : follower_;
      examine(at, depth ? at.checkpointPoint().step + std::min(*depth, golden_.run.steps) : machine::never);
      golden_.engine.run(scout, {.clock = {scout.clock.step + 1, 0}});
      scout.output.clear();
    }
    std::vector<Finding> findings;
    findings.reserve(found_.size());
    for (auto& [key, finding] : found_)
      findings.push_back(std::move(finding));
    return findings;
  }

private:
  /// Goes from just before a sample up to the next sample or checkpoint, and fails there, when NVM holds
  /// most.
  void examine(Follower& at, uint64_t end) {
    const uint64_t sampleStep = at.state().clock.step;
    end = std::min(end, golden_.run.steps - 1);
    bool changed = false;
    for (uint64_t quiet = 0; at.state().clock.step < end &&
                             (at.state().clock.step == sampleStep || !isAtSampleOrCheckpoint(at.state()));) {
      if (quiet == faults::Pilot::minLeap && mayLeap_) {
        at.moveTo(std::max(at.state().clock, {pilot_.nextEventfulStep(at.state(), end), 0}));
        quiet = 0;
        continue;
      }
      const machine::Effects effects = at.advance();
      changed |= effects.changedNvm;
      quiet = effects.wroteNvm ? 0 : quiet + 1;
    }
    const Point window = at.checkpointPoint();
    if (!changed || window == windowWithOverwrite_)
      return;
    // With the same samples, only overwriting what it read can lead a replay astray, and that is another
    // finding.
    if (leftBehind(at, at.windowStart().nextSamples))
      windowWithOverwrite_ = window;
    else if (const std::optional<Offset> offset = leftBehind(at, at.state().nextSamples))
      report(window, at.state().clock, *offset);
  }

  [[nodiscard]] bool isAtSampleOrCheckpoint(const State& state) const {
    const ir::Function* callee = calleeAt(state);
    const machine::Service service =
        callee ? program_.callees[callee->index].service : machine::Service::Body;
    return service == machine::Service::Input || service == machine::Service::Checkpoint;
  }

  /// The first byte of NVM in which a replay on these samples differs from an unbroken run on them.
  std::optional<Offset> leftBehind(const Follower& at, const std::vector<uint32_t>& nextSamples) {
    replayed_ = at.state();
    at.recovery().failAndRecover(replayed_);
    unbroken_ = at.windowStart();
    // Under a dynamic strategy no checkpoint ends the window, but the next sample after those replayed does.
    const uint64_t samples = at.state().samplesRead - at.windowStart().samplesRead;
    for (State* state : {&replayed_, &unbroken_}) {
      state->nextSamples = nextSamples;
      golden_.engine.run(
          *state, {.clock = {state->clock.step + std::min(golden_.stepLimit, 10 * golden_.run.steps), 0},
                   .checkpoints = state->checkpoints + 1,
                   .samplesRead = program_.options.strategy.fallsAnywhere() ? state->samplesRead + samples
                                                                            : machine::never});
    }
    const machine::MemoryMap& map = program_.map;
    const machine::Range heap{map.heap.begin,
                              std::max(replayed_.memory.markedHeap().end, unbroken_.memory.markedHeap().end)};
    for (const machine::Range range : {heap, map.nvmGlobals}) {
      const auto [ours, theirs] =
          std::ranges::mismatch(replayed_.memory.bytes(range), unbroken_.memory.bytes(range));
      if (map.inNvm(range.begin) && ours != replayed_.memory.bytes(range).end())
        return &*ours - replayed_.memory.data();
    }
    return std::nullopt;
  }

  void report(Point window, Point failure, Offset offset) {
    rewinder_.open(window);
    uint64_t lastSample = 0;
    std::optional<std::pair<uint64_t, uint64_t>> sampleAndWrite;
    rewinder_.visit(failure, [&](const TraceEvent& event, uint64_t step) {
      if (event.kind == TraceEvent::Kind::Input)
        lastSample = step;
      if (event.kind == TraceEvent::Kind::Write && offset - event.offset < event.size)
        sampleAndWrite = {lastSample, step};
    });
    // Otherwise the replay wrote the byte, having read what the first attempt left somewhere else.
    const auto [sampleStep, writeStep] = sampleAndWrite.value_or(std::pair(lastSample, lastSample));
    const Datum datum = datumAt(rewinder_.at({writeStep, 0}), offset);
    const auto [entry, isNew] = found_.try_emplace({userPc(rewinder_.at({writeStep, 0})), datum.variable});
    Finding& finding = entry->second;
    if (!isNew) {
      ++finding.occurrences;
      return;
    }
    finding = beginFinding(rewinder_, Kind::RepeatedInput, failure);
    finding.variable = datum.variable;
    finding.member = datum.member.path;
    finding.expected = datum.valueIn(unbroken_);
    finding.seen = datum.valueIn(replayed_);
    finding.second = rewinder_.siteAt(writeStep, "write");
    finding.first = rewinder_.siteAt(std::max(sampleStep, window.step), "sample");
    finding.message = fmt::format(
        "a replay gets a new sample and writes elsewhere, which leaves '{}' as no unbroken run would",
        datum.name());
    finding.fix =
        fmt::format("put a checkpoint after the sample at {}, or write the same bytes whatever the sample is",
                    lineOf(finding.first, finding.second));
  }

  const faults::Golden& golden_;
  const machine::Program& program_;
  Follower follower_;
  Follower walker_;
  Rewinder rewinder_;
  State replayed_;
  State unbroken_;
  faults::Pilot pilot_;
  bool mayLeap_; ///< A trace shows each call of a checkpoint and each write to NVM at its own step.
  std::optional<Point> windowWithOverwrite_;
  std::map<std::pair<machine::Pc, std::string>, Finding> found_;
};

} // namespace

std::vector<Finding> findRepeatedInputs(const faults::Golden& golden) {
  return golden.run.samplesRead == 0 ? std::vector<Finding>() : Finder(golden).run();
}

} // namespace brownout::anomalies
