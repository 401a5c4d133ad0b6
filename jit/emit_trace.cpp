// Trace events, written straight into the tracer's buffer. A step adds at most `maxInlineEvents` of them.
#include "jit/emitter.h"

namespace brownout::jit {

using machine::TraceEvent;

void FunctionEmitter::note(TraceEvent::Kind kind, Value* offset, uint32_t size, Value* changed) {
  if (!tracing())
    return;
  static_assert(offsetof(TraceEvent, size) == offsetof(TraceEvent, kind) + 1 &&
                offsetof(TraceEvent, changed) == offsetof(TraceEvent, kind) + 2);
  Value* event = get(nextEvent_);
  const auto set = [&](size_t field, Value* value) {
    builder_
        .CreateStore(builder_.CreateZExtOrTrunc(value, builder_.getInt32Ty()),
                     builder_.CreatePtrAdd(event, word(field)))
        ->setMetadata(llvm::LLVMContext::MD_tbaa, module_.engineMemory);
  };
  Value* description = word(static_cast<uint32_t>(kind) | size << 8);
  set(offsetof(TraceEvent, offset), offset);
  set(offsetof(TraceEvent, pc), word(pc_));
  set(offsetof(TraceEvent, countdown), fuelNow());
  set(offsetof(TraceEvent, kind),
      changed ? builder_.CreateOr(builder_.CreateShl(toWord(changed), 16), description) : description);
  builder_.CreateStore(builder_.CreatePtrAdd(event, word(sizeof(TraceEvent))), nextEvent_);
}

void FunctionEmitter::ifWatched(const Place& place, uint64_t size, llvm::function_ref<void()> body) {
  if (place.aliasClass == module_.frameMemory || size > map_.stack.begin)
    body();
  else
    onlyIf(builder_.CreateICmpUGT(place.offset, word(map_.stack.begin - size)), body);
}

void FunctionEmitter::traceByRoutine(const char* name, const Place& place, Value* size, Value* last) {
  std::vector<Value*> arguments{word(pc_), fuelNow(), place.offset, size};
  if (last)
    arguments.push_back(last);
  publishTrace();
  callRoutine(name, std::move(arguments));
  fetchTrace();
}

void FunctionEmitter::publishTrace() {
  if (tracing())
    setContext(offsetof(Context, nextEvent), get(nextEvent_));
}

void FunctionEmitter::fetchTrace() {
  if (tracing())
    builder_.CreateStore(context(offsetof(Context, nextEvent), builder_.getPtrTy()), nextEvent_);
}

} // namespace brownout::jit
