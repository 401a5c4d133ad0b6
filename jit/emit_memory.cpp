// Guest memory: accesses, page marks and the stack pointer.
#include "jit/emitter.h"

#include <llvm/Support/MathExtras.h>

namespace brownout::jit {

using machine::Action;
using machine::TraceEvent;
using machine::TrapKind;

void FunctionEmitter::classified(llvm::MDNode* aliasClass, llvm::function_ref<void()> body) {
  llvm::BasicBlock* block = builder_.GetInsertBlock();
  const llvm::Instruction* before = block->empty() ? nullptr : &block->back();
  body();
  for (llvm::Instruction& instruction : llvm::reverse(*block)) {
    if (&instruction == before)
      break;
    const Value* pointer = llvm::getLoadStorePointerOperand(&instruction);
    if (pointer && !llvm::isa<llvm::AllocaInst>(pointer->stripInBoundsOffsets()))
      instruction.setMetadata(llvm::LLVMContext::MD_tbaa, aliasClass);
  }
}

llvm::Value* FunctionEmitter::load(const ir::Type& type, const Place& place, bool isPrivate) {
  if (!isPrivate)
    traceRead(place, word(type.storeSize), type.storeSize <= maxInlineAccess);
  Value* value = nullptr;
  classified(place.aliasClass, [&] { value = operations_.load(type, place.host); });
  return value;
}

void FunctionEmitter::store(const ir::Type& type, Value* value, const Place& place, bool isPrivate,
                            bool tears) {
  const uint64_t size = type.storeSize;
  if (size == 0)
    return;
  if (tears)
    noteTear(word(size));
  if (!isPrivate)
    trace(place, word(size), true, [&] {
      Value* written = hostBuffer(size);
      operations_.store(type, value, written);
      // A call's arguments are any number of writes in one step, so they too go where room for events is
      // checked.
      if (size <= maxInlineAccess && tears)
        noteInLine(place, size, written);
      else
        noteByRoutine(routine::access, place, word(size), written);
    });
  classified(place.aliasClass, [&] { operations_.store(type, value, place.host); });
  markWritten(place, word(size));
}

void FunctionEmitter::copy(const Place& to, const Place& from, Value* size, bool tears) {
  traceRead(from, size, false);
  if (tears)
    noteTear(size);
  trace(to, size, true, [&] { noteByRoutine(routine::access, to, size, from.host); });
  builder_.CreateMemMove(to.host, llvm::Align(1), from.host, llvm::Align(1), size);
  markWritten(to, size);
}

void FunctionEmitter::mark(Value* offset) {
  if (module_.mode == Mode::Plain)
    return;
  Value* index = builder_.CreateAdd(builder_.CreateLShr(offset, machine::pageShift), word(map_.size));
  builder_.CreateStore(builder_.getInt8(1), builder_.CreatePtrAdd(memory_, index))
      ->setMetadata(llvm::LLVMContext::MD_tbaa, module_.engineMemory);
}

/// A frame is marked once, on entry.
void FunctionEmitter::markWritten(const Place& place, Value* size) {
  if (module_.mode == Mode::Plain || place.aliasClass == module_.frameMemory)
    return;
  Value* last = builder_.CreateAdd(place.offset, builder_.CreateSub(size, word(1)));
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(size);
      known && known->getZExtValue() <= machine::pageSize) {
    mark(last);
    return;
  }
  Value* first = builder_.CreateLShr(place.offset, machine::pageShift);
  builder_.CreateMemSet(
      builder_.CreatePtrAdd(memory_, builder_.CreateAdd(first, word(map_.size))), builder_.getInt8(1),
      builder_.CreateSub(builder_.CreateAdd(builder_.CreateLShr(last, machine::pageShift), word(1)), first),
      llvm::Align(1));
}

void FunctionEmitter::emitAtomic(const Step& step) {
  const ir::Instruction& instruction = *step.instruction;
  const ir::Type& type = *instruction.operands[1].type;
  const Place place = check(step, 0, type.storeSize, true);
  priceAccess(place, word(type.storeSize), false);
  priceAccess(place, word(type.storeSize), true);
  Value* old = load(type, place, false);
  if (step.action == Action::Modify) {
    store(type, operations_.modify(instruction.rmw, type, old, operand(step, 1)), place, false);
    define(instruction.result, old);
    return;
  }
  Value* equal = builder_.CreateICmpEQ(old, operand(step, 1));
  onlyIf(equal, [&] { store(type, operand(step, 2), place, false); });
  Value* pair =
      builder_.CreateInsertValue(llvm::Constant::getNullValue(operations_.typeOf(*instruction.type)), old, 0);
  define(instruction.result, builder_.CreateInsertValue(pair, equal, 1));
}

void FunctionEmitter::emitBulk(const Step& step, machine::Service service) {
  Value* size = toWord(operand(step, 2));
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(size);
  const auto checked = [&](size_t pointer, bool isWrite) {
    return known ? check(step, pointer, known->getZExtValue(), isWrite)
                 : checkVariableSize(operand(step, pointer), size, isWrite);
  };
  onlyIf(builder_.CreateIsNotNull(size), [&] {
    if (service == machine::Service::Copy) {
      const Place from = checked(1, false);
      const Place to = checked(0, true);
      priceAccess(from, size, false);
      priceAccess(to, size, true);
      copy(to, from, size, true);
      return;
    }
    const Place to = checked(0, true);
    priceAccess(to, size, true);
    Value* byte = builder_.CreateZExtOrTrunc(operand(step, 1), builder_.getInt8Ty());
    noteTear(size);
    trace(to, size, true, [&] { noteByRoutine(routine::fill, to, size, toWord(byte)); });
    builder_.CreateMemSet(to.host, byte, size, llvm::Align(1));
    markWritten(to, size);
  });
  define(step.instruction->result, operand(step, 0));
}

void FunctionEmitter::emitAllocate(const Step& step) {
  const ir::Instruction& instruction = *step.instruction;
  Value* count = instruction.operands.empty() ? word(1) : toWord(operand(step, 0));
  const uint64_t size = instruction.subject->allocSize;
  const uint64_t alignment =
      std::max({instruction.alignment, instruction.subject->alignment, uint64_t{map_.stackAlignment}});
  if (size > 0)
    trapIf(builder_.CreateICmpUGT(count, word(map_.stack.size() / size)), TrapKind::StackOverflow);
  Value* address =
      builder_.CreateAnd(builder_.CreateSub(builder_.CreateAdd(stackPointer(), word(map_.origin)),
                                            builder_.CreateMul(count, word(size))),
                         word(-alignment));
  trapIf(builder_.CreateICmpSLT(address, word(map_.origin + map_.stack.begin)), TrapKind::StackOverflow);
  builder_.CreateStore(builder_.CreateSub(address, word(map_.origin)), movingStackPointer_);
  note(TraceEvent::Kind::StackPointer, stackPointer());
  define(instruction.result, builder_.CreateTrunc(address, pointerType_));
}

void FunctionEmitter::emitRestoreStack(const Step& step) {
  Value* address = operand(step, 0);
  Value* offset = builder_.CreateSub(toWord(address), word(map_.origin));
  trapIf(builder_.CreateOr(builder_.CreateICmpULT(offset, word(map_.stack.begin)),
                           builder_.CreateICmpUGT(offset, builder_.CreateSub(base_, word(own_.localsSize)))),
         TrapKind::BadStackPointer, address);
  releaseStack(stackPointer(),
               builder_.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, offset, stackPointer()));
  builder_.CreateStore(offset, movingStackPointer_);
  note(TraceEvent::Kind::StackPointer, offset);
}

} // namespace brownout::jit
