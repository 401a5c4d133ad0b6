#include "anomalies/explain.h"

#include "anomalies/datum.h"
#include "machine/constants.h"
#include "machine/host_call.h"

#include <fmt/format.h>

#include <utility>

namespace brownout::anomalies {
namespace {

using faults::Point;
using machine::Offset;
using machine::Range;
using machine::State;
using machine::TraceEvent;

bool overlaps(const TraceEvent& event, Range range) {
  return event.kind <= TraceEvent::Kind::Write && event.offset < range.end &&
         event.offset + event.size > range.begin;
}

bool isDynamic(const Rewinder& rewinder) {
  return rewinder.start().program->options.strategy.isDynamic();
}

std::string checkpointFix(const Rewinder& rewinder, const Finding& finding) {
  if (isDynamic(rewinder))
    return "stop the device as soon as it has taken its checkpoint, or have the checkpoint restore this data";
  const faults::SourcePlace& read = finding.first.callChain.front();
  const faults::SourcePlace& write = finding.second.callChain.front();
  if (read.line == write.line && read.file == write.file)
    return "read the value into a local, take a checkpoint, and only then write";
  return fmt::format("put a checkpoint after the {} at {} and before the {} at {}", finding.first.action,
                     lineOf(finding.first, finding.second), finding.second.action,
                     lineOf(finding.second, finding.first));
}

/// The steps, in order, at which the user's code calls the allocator.
std::vector<uint64_t> allocatorCalls(Rewinder& rewinder, Point end) {
  const machine::Code& code = rewinder.start().program->code;
  std::vector<uint64_t> steps;
  Offset stackPointer = rewinder.start().top().stackPointer;
  rewinder.visit(end, [&](const TraceEvent& event, uint64_t step) {
    if (event.kind != TraceEvent::Kind::StackPointer)
      return;
    const machine::Step& cause = code.steps[event.pc];
    const uint32_t callee = code.directCallee(cause);
    if (event.offset < std::exchange(stackPointer, event.offset) && callee != ir::none &&
        allocatorKind(code.functions[callee].function) &&
        !allocatorKind(code.functions[cause.function].function))
      steps.push_back(step);
  });
  return steps;
}

/// The block that the call which the state is at frees or may move; empty if there is none.
Range releasedBlock(const State& state) {
  const machine::Step& call = state.program->code.steps[state.top().pc];
  if (allocatorKind(calleeAt(state)) != Kind::MemoryMap || call.instruction->arguments.empty())
    return {};
  return heapBlockAt(state, *state.operand(call, 0));
}

Finding explainOverwrite(Rewinder& rewinder, Kind kind, const Occurrence& occurrence, Point failure) {
  Finding finding = beginFinding(rewinder, kind, failure);
  std::optional<uint64_t> readStep;
  rewinder.visit({occurrence.step + 1, 0}, [&](const TraceEvent& event, uint64_t step) {
    if (!readStep && event.kind == TraceEvent::Kind::Read &&
        overlaps(event, {occurrence.offset, occurrence.offset + 1}))
      readStep = step;
  });
  const uint8_t byteSeen = rewinder.at(failure).memory.data()[occurrence.offset];
  const State& reading = rewinder.at({readStep.value(), 0});
  const uint8_t flipped = byteSeen ^ reading.memory.data()[occurrence.offset];
  const Datum datum = datumAt(reading, occurrence.offset, flipped);
  finding.variable = datum.variable;
  finding.member = datum.member.path;
  finding.harmless = flipped == 0;
  finding.expected = datum.valueIn(reading);
  finding.first = siteOf(reading, "read");
  finding.second = rewinder.siteAt(occurrence.step, "write");
  finding.seen = datum.valueIn(rewinder.at(failure));
  finding.fix = checkpointFix(rewinder, finding);
  finding.message =
      kind == Kind::ActivationRecord
          ? fmt::format("a later frame overwrites '{}', which the checkpoint still needs", datum.name())
          : fmt::format("'{}' is read and then overwritten, so a replay reads the new value", datum.name());

  if (!rewinder.start().program->map.heap.contains(occurrence.offset))
    return finding;
  for (const uint64_t step : allocatorCalls(rewinder, {occurrence.step, 0})) {
    if (step > *readStep && releasedBlock(rewinder.at({step, 0})).contains(occurrence.offset)) {
      finding.kind = Kind::MemoryMap;
      finding.message =
          fmt::format("'{}' is read, freed and reused, so a replay reads another object", datum.name());
      break;
    }
  }
  return finding;
}

Finding explainAllocator(Rewinder& rewinder, Kind kind, const Occurrence& occurrence,
                         std::optional<Point> failure) {
  // Under a dynamic strategy the window may begin inside the call.
  const std::vector<uint64_t> calls = allocatorCalls(rewinder, {occurrence.step + 1, 0});
  const uint64_t callStep = calls.empty() ? occurrence.step : calls.back();
  const State& calling = rewinder.at({callStep, 0});
  const size_t depth = calling.processor.frames.size();
  const std::string function = calls.empty() ? "the allocator" : calleeAt(calling)->name;
  const Range block = releasedBlock(calling);
  const Datum datum = datumAt(calling, block.size() > 0 ? block.begin : occurrence.offset);
  const Site call = siteOf(calling, "call to " + function);

  // The plainest failure is once the call has done all its work.
  const uint64_t latest =
      occurrence.checkpoint.step + rewinder.start().program->options.strategy.depth.value_or(INT64_MAX);
  Point returned{occurrence.step + 1, 0};
  while (!failure && returned.step < latest && rewinder.at(returned).processor.frames.size() > depth)
    ++returned.step;

  Finding finding = beginFinding(rewinder, calls.empty() || block.size() > 0 ? kind : Kind::Leak,
                                 failure.value_or(returned));
  finding.first = finding.second = call;
  finding.variable = block.size() > 0 ? datum.variable : "heap";
  finding.fix =
      "keep the heap in volatile memory or have checkpoints restore it (--restore heap); no checkpoint "
      "makes a call to the allocator safe to repeat";
  if (!finding.checkpoint &&
      rewinder.start().program->map.fateOf(occurrence.offset) == machine::Fate::Restored)
    finding.fix = "take a checkpoint before the call, since booting again restores nothing";
  if (finding.kind == Kind::Leak) {
    finding.message = fmt::format("a replay calls {} again, and the first block is never freed", function);
    return finding;
  }
  std::optional<std::pair<uint64_t, TraceEvent::Kind>> use;
  rewinder.visit({callStep, 0}, [&](const TraceEvent& event, uint64_t step) {
    if (!use && overlaps(event, block) &&
        !rewinder.start().program->code.functionAt(event.pc).function->inLibrary)
      use = {step, event.kind};
  });
  if (use)
    finding.first = rewinder.siteAt(use->first, use->second == TraceEvent::Kind::Read ? "read" : "write");
  finding.message =
      use ? fmt::format("a replay uses '{}' after {} has released it", finding.variable, function)
          : fmt::format("a replay passes '{}' to {} a second time", finding.variable, function);
  return finding;
}

Finding explainOutput(Rewinder& rewinder, const Occurrence& occurrence, Point failure) {
  const machine::Program& program = *rewinder.start().program;
  const machine::OutputDeclaration& output =
      program.options.outputs[occurrence.offset - machine::OutputCall::firstDeclared];
  Finding finding = beginFinding(rewinder, Kind::RepeatedOutput, failure);
  finding.variable = output.function;
  finding.first = rewinder.siteAt(occurrence.step, "call");
  finding.second = finding.first;
  finding.second.action = "repeated call";
  finding.message = fmt::format("a replay calls '{}' again, {}", output.function,
                                output.once ? "and it must happen only once" : "and its effect adds up");
  finding.fix =
      "make the call safe to repeat, such as by sending a position and not a distance; a checkpoint straight "
      "after it narrows the gap but cannot close it";
  return finding;
}

std::optional<Finding> explainClearedRegister(Rewinder& rewinder, const Occurrence& occurrence,
                                              Point failure) {
  Finding finding = beginFinding(rewinder, Kind::LostData, failure);
  const State& reading = rewinder.at({occurrence.step, 0});
  const uint64_t size = reading.program->code.steps[reading.top().pc].instruction->type->storeSize;
  // Start-up code may set it again.
  State recovered = rewinder.start();
  faults::Recovery recovery;
  recovery.save(recovered);
  recovery.failAndRecover(recovered);
  const uint64_t expected = reading.peripherals.valueAt(occurrence.offset, size);
  const uint64_t seen = recovered.peripherals.valueAt(occurrence.offset, size);
  if (seen == expected)
    return std::nullopt;
  finding.variable = registerName(*reading.program, occurrence.offset, size);
  finding.expected = fmt::format("{:#x}", expected);
  finding.seen = fmt::format("{:#x}", seen);
  finding.second = siteOf(reading, "read");
  finding.first = finding.checkpoint.value_or(finding.second);
  finding.message = fmt::format(
      "the peripheral register {} is set before a checkpoint and read after it, but a failure clears it",
      finding.variable);
  finding.fix = "set it again after each failure, and name the function that does with --on-boot";
  return finding;
}

std::optional<Finding> explainLoss(Rewinder& rewinder, const Occurrence& occurrence, Point failure) {
  const State& start = rewinder.start();
  const bool isUnsavedRegion = start.program->map.fateOf(occurrence.offset) == machine::Fate::Lost;
  Finding finding = beginFinding(rewinder, Kind::LostData, failure);
  const State& reading = rewinder.at({occurrence.step, 0});
  const uint8_t byte = reading.memory.data()[occurrence.offset];
  if (!isUnsavedRegion && (occurrence.offset >= start.top().stackPointer || byte == machine::unwrittenByte ||
                           byte != start.memory.data()[occurrence.offset]))
    return std::nullopt;
  const Datum datum = datumAt(reading, occurrence.offset);
  State afterFailure = start;
  cutPower(afterFailure);
  finding.variable = datum.variable;
  finding.member = datum.member.path;
  finding.expected = datum.valueIn(reading);
  finding.seen = datum.valueIn(afterFailure);
  finding.second = siteOf(reading, "read");
  finding.first = finding.checkpoint.value_or(finding.second);
  finding.message =
      isUnsavedRegion
          ? fmt::format("'{}' is read after a checkpoint that does not save it", datum.name())
          : fmt::format("'{}' holds what an earlier call left on the stack, and a failure loses that",
                        datum.name());
  finding.fix =
      isUnsavedRegion
          ? "write it again after the checkpoint, or have checkpoints restore its region"
          : "initialise it before it is read, and keep no pointer to a local after its function returns";
  return finding;
}

} // namespace

Finding beginFinding(Rewinder& rewinder, Kind kind, Point failure) {
  Finding finding{.kind = kind, .checkpoint = rewinder.checkpointSite(), .scenario = {{failure}}};
  if (isDynamic(rewinder))
    finding.scenario.checkpoints = {rewinder.start().clock};
  return finding;
}

std::string lineOf(const Site& site, const Site& other) {
  const faults::SourcePlace& place = site.callChain.front();
  if (place.line == 0)
    return fmt::format("step {}", site.step);
  return place.file == other.callChain.front().file ? fmt::format("line {}", place.line)
                                                    : fmt::format("{}:{}", place.file, place.line);
}

std::optional<Finding> explain(Rewinder& rewinder, Kind kind, const Occurrence& occurrence,
                               std::optional<Point> failure) {
  rewinder.open(occurrence.checkpoint);
  const Point after{occurrence.step + 1, 0};
  if (occurrence.isRegister)
    return explainClearedRegister(rewinder, occurrence, failure.value_or(Point{occurrence.step, 0}));
  switch (kind) {
  case Kind::MemoryMap:
  case Kind::Leak: return explainAllocator(rewinder, kind, occurrence, failure);
  case Kind::RepeatedOutput: return explainOutput(rewinder, occurrence, failure.value_or(after));
  case Kind::LostData: return explainLoss(rewinder, occurrence, failure.value_or(Point{occurrence.step, 0}));
  default: return explainOverwrite(rewinder, kind, occurrence, failure.value_or(after));
  }
}

} // namespace brownout::anomalies
