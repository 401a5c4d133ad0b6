// Trace events, written straight into the tracer's buffer. A step adds at most `maxInlineEvents` of them.
#include "jit/emitter.h"

namespace brownout::jit {

using machine::TraceEvent;

void FunctionEmitter::note(TraceEvent::Kind kind, Value* offset, uint32_t size, Value* flipped) {
  if (!tracing())
    return;
  static_assert(offsetof(TraceEvent, size) == offsetof(TraceEvent, kind) + 2);
  Value* event = nextEvent_ ? get(nextEvent_) : context(offsetof(Context, nextEvent), builder_.getPtrTy());
  const auto set = [&](size_t field, Value* value) {
    builder_.CreateStore(value, builder_.CreatePtrAdd(event, word(field)))
        ->setMetadata(llvm::LLVMContext::MD_tbaa, module_.tracerMemory);
  };
  set(offsetof(TraceEvent, offset), builder_.CreateTrunc(offset, builder_.getInt32Ty()));
  set(offsetof(TraceEvent, pc), builder_.getInt32(pc_));
  set(offsetof(TraceEvent, countdown), builder_.CreateTrunc(fuelNow(), builder_.getInt32Ty()));
  set(offsetof(TraceEvent, kind), builder_.getInt32(static_cast<uint32_t>(kind) | size << 16));
  if (flipped)
    set(offsetof(TraceEvent, flipped), flipped);
  Value* next = builder_.CreatePtrAdd(event, word(sizeof(TraceEvent)));
  if (nextEvent_)
    builder_.CreateStore(next, nextEvent_);
  else
    setContext(offsetof(Context, nextEvent), next);
}

void FunctionEmitter::noteTear(Value* size) {
  if (tracing())
    onlyIf(builder_.CreateICmpUGT(size, word(map_.wordSize)), [&] {
      note(TraceEvent::Kind::Tear,
           builder_.CreateUDiv(builder_.CreateSub(size, word(1)), word(map_.wordSize)));
    });
}

llvm::Value* FunctionEmitter::isWatched(const Place& place, uint64_t size) {
  return place.within.begin + size > map_.watchedBegin
             ? builder_.getTrue()
             : builder_.CreateICmpUGT(place.offset, word(map_.watchedBegin - size));
}

void FunctionEmitter::trace(const Place& place, Value* size, bool isWrite,
                            llvm::function_ref<void()> report) {
  if (!tracing() || place.within.end <= map_.watchedBegin)
    return;
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(size);
  if (known && known->isZero())
    return;
  if (module_.mode == Mode::Sieving && known && known->getZExtValue() <= machine::Sieve::maxAccess)
    return sift(place, known->getZExtValue(), isWrite, report);
  onlyIf(known ? isWatched(place, known->getZExtValue()) : builder_.getTrue(), [&] {
    report();
    flushSieved();
  });
}

void FunctionEmitter::noteInLine(const Place& place, uint64_t size, Value* written) {
  for (uint64_t done = 0; done < size; done += TraceEvent::maxSize) {
    const uint64_t part = std::min<uint64_t>(size - done, TraceEvent::maxSize);
    const auto bytesAt = [&](Value* start) {
      return builder_.CreateAlignedLoad(builder_.getIntNTy(part * 8),
                                        builder_.CreateInBoundsPtrAdd(start, word(done)), llvm::Align(1));
    };
    Value* flipped = nullptr;
    if (written)
      classified(place.aliasClass,
                 [&] { flipped = toWord(builder_.CreateXor(bytesAt(place.host), bytesAt(written))); });
    note(written ? TraceEvent::Kind::Write : TraceEvent::Kind::Read,
         builder_.CreateAdd(place.offset, word(done)), part, flipped);
  }
}

void FunctionEmitter::noteByRoutine(const char* name, const Place& place, Value* size, Value* last) {
  publishTrace();
  module_.callRoutine(name, {memory_, word(pc_), fuelNow(), place.offset, size, last});
  fetchTrace();
}

void FunctionEmitter::traceRead(const Place& place, Value* size, bool isInLine) {
  trace(place, size, false, [&] {
    if (isInLine)
      noteInLine(place, llvm::cast<llvm::ConstantInt>(size)->getZExtValue(), nullptr);
    else
      noteByRoutine(routine::access, place, size, llvm::ConstantPointerNull::get(builder_.getPtrTy()));
  });
}

void FunctionEmitter::publishTrace() {
  if (nextEvent_)
    setContext(offsetof(Context, nextEvent), get(nextEvent_));
}

void FunctionEmitter::fetchTrace() {
  if (nextEvent_)
    builder_.CreateStore(context(offsetof(Context, nextEvent), builder_.getPtrTy()), nextEvent_);
}

} // namespace brownout::jit
