// Keeps a tracer's Sieve, so that an access which is plainly no hazard costs a few instructions and no event.
//
// The tracer applies the same rules to the events that it does get, and `difftest` compares the two. An event
// may wait in the buffer only if nothing here can change what the tracer will make of it.
#include "jit/emitter.h"

namespace brownout::jit {

using machine::Sieve;

llvm::Value* FunctionEmitter::sieveCells(size_t field, llvm::Type* cell, Value* offset) {
  return builder_.CreateGEP(cell, context(offsetof(Context, sieve) + field, builder_.getPtrTy()), offset);
}

void FunctionEmitter::sift(const Place& place, uint64_t size, bool isWrite,
                           llvm::function_ref<void()> report) {
  llvm::PHINode* canWait = nullptr; // It starts the block that reports.
  const auto reportIf = [&](Value* condition, Value* lanesThatCanWait = nullptr) {
    rarelyIf(condition, [&] {
      if (!canWait)
        canWait = llvm::IRBuilder<>(newBlock()).CreatePHI(builder_.getInt1Ty(), 3);
      canWait->addIncoming(lanesThatCanWait ? allOf(lanesThatCanWait) : builder_.getFalse(),
                           builder_.GetInsertBlock());
      builder_.CreateBr(canWait->getParent());
    });
  };
  const auto fill = [&](Value* cells, Value* value) {
    classified(module_.tracerMemory, [&] {
      builder_.CreateAlignedStore(builder_.CreateVectorSplat(size, value), cells, llvm::Align(1));
    });
  };
  const auto lanesEqual = [&](Value* cells, Value* value) {
    Value* wanted = builder_.CreateVectorSplat(size, value);
    Value* found = nullptr;
    classified(module_.tracerMemory,
               [&] { found = builder_.CreateAlignedLoad(wanted->getType(), cells, llvm::Align(1)); });
    return builder_.CreateICmpEQ(found, wanted);
  };

  const auto onStack = [&] {
    Value* cells = sieveCells(offsetof(Sieve, stackWritten), builder_.getInt8Ty(), place.offset);
    if (!isWrite)
      return reportIf(builder_.CreateNot(allOf(lanesEqual(cells, builder_.getInt8(1)))));
    if (place.aliasClass != module_.frameMemory) {
      reportIf(builder_.CreateICmpULT(place.offset, stackPointer()));
      reportIf(builder_.CreateICmpSGT(place.offset, word(map_.stack.end - size)));
    }
    fill(cells, builder_.getInt8(1));
  };
  const auto aboveStack = [&] {
    Value* window = context(offsetof(Context, sieve) + offsetof(Sieve, window), builder_.getInt16Ty());
    Value* readIn = sieveCells(offsetof(Sieve, readIn), window->getType(), place.offset);
    if (!isWrite)
      return fill(readIn, window);
    Value* writtenFirstIn = sieveCells(offsetof(Sieve, writtenFirstIn), window->getType(), place.offset);
    Value* wasRead = lanesEqual(readIn, window);
    // A byte that was read first stays so until the next checkpoint, which flushes.
    Value* readFirst = builder_.CreateAnd(wasRead, builder_.CreateNot(lanesEqual(writtenFirstIn, window)));
    reportIf(builder_.CreateNot(allOf(builder_.CreateNot(readFirst))), readFirst);
    fill(writtenFirstIn, window);
  };

  if (place.aliasClass == module_.frameMemory) {
    onStack();
  } else if (place.within.begin >= map_.stack.end) {
    aboveStack();
  } else {
    llvm::BasicBlock* done = newBlock();
    onlyIf(builder_.CreateICmpUGE(place.offset, word(map_.stack.end)), [&] {
      aboveStack();
      builder_.CreateBr(done);
    });
    onlyIf(isWatched(place, size), onStack);
    builder_.CreateBr(done);
    builder_.SetInsertPoint(done);
  }
  if (!canWait)
    return;

  llvm::BasicBlock* after = newBlock();
  builder_.CreateBr(after);
  builder_.SetInsertPoint(canWait->getParent());
  report();
  onlyIf(builder_.CreateNot(canWait), [&] { flushSieved(); });
  builder_.CreateBr(after);
  builder_.SetInsertPoint(after);
}

llvm::Value* FunctionEmitter::allOf(Value* lanes) {
  const unsigned count = llvm::cast<llvm::FixedVectorType>(lanes->getType())->getNumElements();
  return builder_.CreateIsNull(builder_.CreateNot(builder_.CreateBitCast(lanes, builder_.getIntNTy(count))));
}

void FunctionEmitter::releaseStack(Value* offset, Value* size) {
  if (module_.mode != Mode::Sieving)
    return;
  builder_
      .CreateMemSet(sieveCells(offsetof(Sieve, stackWritten), builder_.getInt8Ty(), offset),
                    builder_.getInt8(0), size, llvm::Align(1))
      ->setMetadata(llvm::LLVMContext::MD_tbaa, module_.tracerMemory);
}

void FunctionEmitter::flushSieved() {
  if (module_.mode == Mode::Sieving)
    module_.callRoutine(routine::flush, {memory_});
}

} // namespace brownout::jit
