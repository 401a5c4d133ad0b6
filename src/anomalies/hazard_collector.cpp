#include "anomalies/hazard_collector.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace brownout::anomalies {

using machine::Offset;
using machine::Pc;
using machine::TraceEvent;

std::optional<Kind> allocatorKind(const ir::Function* function) {
  if (!function || !function->inLibrary)
    return std::nullopt;
  const std::string& name = function->name;
  if (name == "free" || name == "realloc")
    return Kind::MemoryMap;
  if (name == "malloc" || name == "calloc" || name == "aligned_alloc" || name == "posix_memalign")
    return Kind::Leak;
  return std::nullopt;
}

HazardCollector::HazardCollector(const machine::State& start, bool asOneWindow)
    : HazardTracer(start, asOneWindow), anywhere_(program_.options.strategy.fallsAnywhere() && !asOneWindow),
      windowStart_(start.clock), stackPointer_(start.top().stackPointer),
      recent_(program_.code.steps.size()) {
  const machine::Code& code = program_.code;
  for (const machine::Step& step : code.steps) {
    const uint32_t callee = code.directCallee(step);
    steps_.push_back(
        {step.action == machine::Action::Call && step.instruction->intrinsic == ir::Intrinsic::None,
         code.functions[step.function].function->inLibrary,
         callee == ir::none ? std::nullopt : allocatorKind(code.functions[callee].function)});
  }
  for (const machine::Frame& frame :
       start.processor.frames | std::views::take(start.processor.frames.size() - 1))
    calls_.push_back({frame.pc, frame.stackPointer, 0});
}

void HazardCollector::onOverwrite(const TraceEvent& write, uint64_t step,
                                  const faults::Overwritten& overwritten) {
  const bool changed = overwritten.changed != 0;
  const Offset offset = write.offset + overwritten.example;
  const bool namesSite = program_.options.strategy.atSites && !passesSites_;
  const faults::Point checkpoint =
      namesSite ? faults::Point{overwritten.lastRead, 0} : checkpointBefore(overwritten.lastRead);
  note(kindOf(offset, checkpoint.step), write.pc, {checkpoint, step, offset}, changed);
}

void HazardCollector::onLeftoverRead(const TraceEvent& read, uint64_t step, uint8_t bytes) {
  // Copying a struct reads its padding, to no effect.
  const bool isLost = !program_.options.strategy.savesUnusedStack && !map_.stackInNvm();
  readLeftovers |= isLost && hasCheckpoint();
  if (isLost && followsCheckpoint(step) && program_.code.steps[read.pc].action == machine::Action::Load)
    note(Kind::LostData, read.pc, {checkpointBefore(step), step, read.offset + std::countr_zero(bytes)},
         true);
}

void HazardCollector::onLostRead(const TraceEvent& read, uint64_t step) {
  if (followsCheckpoint(step))
    note(Kind::LostData, read.pc, {checkpointBefore(step), step, read.offset}, true);
}

void HazardCollector::onStackPointer(const TraceEvent& move, uint64_t step) {
  while (!calls_.empty() && calls_.back().callerStackPointer <= move.offset)
    calls_.pop_back();
  if (move.offset < stackPointer_ && steps_[move.pc].isCall)
    calls_.emplace_back() = {move.pc, stackPointer_, step};
  stackPointer_ = move.offset;
}

void HazardCollector::onEvent(const TraceEvent& event, uint64_t step) {
  if (event.kind == TraceEvent::Kind::Checkpoint && !passesSites_) {
    windowStart_ = {step + 1, 0};
    registersWritten_.clear();
  } else if (event.kind == TraceEvent::Kind::RegisterWrite && !anywhere_) {
    registersWritten_.insert(event.offset);
  } else if (event.kind == TraceEvent::Kind::SetRegisterRead && followsCheckpoint(step)) {
    readLeftovers = true;
    if (registersWritten_.contains(event.offset))
      return;
    Hazard& hazard = hazards[{Kind::LostData, userPcOf(event.pc), event.offset}];
    if (hazard.occurrences++ == 0)
      hazard = {{checkpointBefore(step), step, event.offset, true}, true, 1};
  } else if (event.kind == TraceEvent::Kind::Output && event.offset >= machine::OutputCall::firstDeclared &&
             program_.options.outputs[event.offset - machine::OutputCall::firstDeclared].suffersRepeats() &&
             isWithinDepth(step + 1)) {
    Hazard& hazard = hazards[{Kind::RepeatedOutput, event.pc, event.offset}];
    if (hazard.occurrences++ == 0)
      hazard = {{checkpointBefore(step), step, event.offset}, true, 1};
  }
}

bool HazardCollector::isWithinDepth(uint64_t failure) const {
  return failure - checkpointBefore(failure - 1).step <= program_.options.strategy.depth.value_or(UINT64_MAX);
}

bool HazardCollector::followsCheckpoint(uint64_t step) const {
  return program_.options.strategy.atSites ? windowStart_.step > 0 && isWithinDepth(step) : hasCheckpoint();
}

std::span<const HazardCollector::Call> HazardCollector::sinceUserCall() const {
  size_t first = calls_.size() - 1;
  while (first > 0 && steps_[calls_[first].pc].inLibrary)
    --first;
  return std::span(calls_).subspan(first);
}

Pc HazardCollector::userPcOf(Pc pc) const {
  return steps_[pc].inLibrary && !calls_.empty() ? sinceUserCall().front().pc : pc;
}

Kind HazardCollector::kindOf(Offset offset, uint64_t checkpointStep) const {
  if (calls_.empty())
    return Kind::DataAccess;
  if (!map_.stack.contains(offset)) {
    for (const Call& call : sinceUserCall())
      if (const std::optional<Kind>& allocator = steps_[call.pc].allocator)
        return *allocator;
    return Kind::DataAccess;
  }
  // What was read belonged to an earlier frame if the one that is there now is younger than the checkpoint.
  for (const Call& call : std::views::reverse(calls_))
    if (offset < call.callerStackPointer)
      return call.step >= checkpointStep && call.step > 0 ? Kind::ActivationRecord : Kind::DataAccess;
  return Kind::DataAccess;
}

void HazardCollector::note(Kind kind, Pc pc, const Occurrence& occurrence, bool changed) {
  Recent& recent = recent_[pc];
  const Pc userPc = userPcOf(pc);
  if (recent.kind != kind || recent.userPc != userPc || !recent.target.contains(occurrence.offset)) {
    const bool inAllocator = kind == Kind::MemoryMap || kind == Kind::Leak;
    const machine::PlacedVariable* global = map_.variableAt(occurrence.offset);
    const machine::Range target = inAllocator                              ? machine::Range{0, map_.size}
                                  : global                                 ? global->range
                                  : map_.stack.contains(occurrence.offset) ? map_.stack
                                                                           : map_.heap;
    recent = {kind, userPc, target, &hazards[{kind, userPc, target.begin}]};
  }
  Hazard& hazard = *recent.hazard;
  if (hazard.occurrences == 0 || (changed && !hazard.changed))
    hazard.first = occurrence;
  const uint64_t step = userPc == pc ? occurrence.step : sinceUserCall().front().step;
  hazard.occurrences += hazard.occurrences == 0 || step != hazard.lastStep ? 1 : 0;
  hazard.lastStep = step;
  hazard.changed |= changed;
}

} // namespace brownout::anomalies
