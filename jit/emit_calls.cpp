// Calls: to the program's functions, which are host calls too, and to what the machine provides.
#include "jit/emitter.h"

#include "machine/assembly.h"
#include "machine/stack.h"

#include <bit>

namespace brownout::jit {

using machine::Service;
using machine::TraceEvent;

void FunctionEmitter::emitCall(const Step& step) {
  const ir::Instruction& instruction = *step.instruction;
  const machine::CallSite& site = code_.calls[step.detail];
  const bool isDirect = site.callee != ir::none;
  const ir::Type& prototype = isDirect ? *code_.functions[site.callee].function->type : *instruction.subject;
  Value* callee = nullptr;
  Value* localsSize = nullptr;
  if (isDirect) {
    localsSize = word(code_.functions[site.callee].localsSize);
  } else {
    // Rotating turns an address between two functions into an index that is too large.
    Value* distance =
        builder_.CreateSub(toWord(operand(step, instruction.arguments.size())), word(map_.codeOrigin));
    Value* index = builder_.CreateIntrinsic(llvm::Intrinsic::fshr, {builder_.getInt64Ty()},
                                            {distance, distance, word(std::countr_zero(map_.wordSize))});
    Value* inTable = builder_.CreateICmpULT(index, word(code_.functions.size()));
    Value* row = builder_.CreateSelect(inTable, index, word(0));
    const auto column = [&](size_t field) {
      return builder_.CreateLoad(builder_.getInt32Ty(), module_.callField(row, field));
    };
    callee = module_.codeOf(row);
    Value* fits = builder_.CreateICmpEQ(column(offsetof(CallRow, signature)),
                                        builder_.getInt32(module_.plan.signatureOf(prototype)));
    rarelyIf(builder_.CreateNot(builder_.CreateAnd({inTable, fits, builder_.CreateIsNotNull(callee)})),
             [&] { pause(Exit::Kind::HandOver, pc_); });
    localsSize = toWord(column(offsetof(CallRow, localsSize)));
  }

  Value* calleeBase = builder_.CreateSub(stackPointer(), word(site.area.size));
  trapIf(builder_.CreateICmpSLT(calleeBase, builder_.CreateAdd(localsSize, word(map_.stack.begin))),
         machine::TrapKind::StackOverflow);
  note(TraceEvent::Kind::StackPointer, builder_.CreateSub(calleeBase, localsSize));
  std::vector<Value*> arguments = pushArguments(step, prototype.parameters().size(), calleeBase);
  const ir::Type& pointer = *instruction.callee().type;
  Value* returnAddress = llvm::ConstantInt::get(pointerType_, machine::returnAddress(pc_, map_));
  store(pointer, returnAddress, placeAt(calleeBase, module_.frameMemory), map_.stackIsPrivate());

  countStep();
  if (module_.plan.handling[pc_] == Handling::InlinedCall) {
    finishInlinedCall(step, calleeBase, arguments);
    return;
  }
  if (isDirect)
    callee = module_.calleeFor(site.callee, function_);
  arguments.insert(arguments.begin(), {memory_, fuelNow(), calleeBase});
  publishTrace();
  publishBudget(uncounted_.price);
  llvm::CallInst* call = builder_.CreateCall(module_.typeOf(prototype), callee, arguments);
  call->setCallingConv(llvm::CallingConv::Fast);
  fetchTrace();
  setFuel(builder_.CreateExtractValue(call, 0));
  fetchBudget();
  if (instruction.type->words > 0)
    define(instruction.result, builder_.CreateExtractValue(call, 1));
  else
    defineAsZero(instruction);

  Value* isDamaged = hasBadReturnAddress(step);
  rarelyIf(builder_.CreateOr(lacksFuel(pc_ + 1), isDamaged),
           [&] { pause({Exit::Kind::AfterCall, pc_}, pc_ + 1); });
  popCallArea(step);
  continueAtEntry();
}

/// The callee has its frame in guest memory as ever, but shares the caller's host function and its counts.
void FunctionEmitter::finishInlinedCall(const Step& step, Value* calleeBase,
                                        std::span<Value* const> arguments) {
  const ir::Instruction& instruction = *step.instruction;
  FunctionEmitter callee(module_, code_.functions[code_.calls[step.detail].callee], function_);
  for (const auto shared :
       {&FunctionEmitter::memory_, &FunctionEmitter::fuel_, &FunctionEmitter::budget_,
        &FunctionEmitter::nextEvent_, &FunctionEmitter::exitIndex_, &FunctionEmitter::exitAddress_})
    callee.*shared = this->*shared;
  callee.caller_ = this;
  callee.uncounted_ = uncounted_;
  callee.returnBlock_ = newBlock();
  if (instruction.type->words > 0)
    callee.result_ = variable(operations_.typeOf(*instruction.type), nullptr);
  callee.beginFrame(calleeBase, arguments);
  callee.emitBlocks();

  builder_.SetInsertPoint(callee.returnBlock_);
  uncounted_ = callee.uncountedAtReturn_.value_or(Uncounted{});
  if (callee.result_)
    define(instruction.result, get(callee.result_));
  else
    defineAsZero(instruction);
  trapIf(hasBadReturnAddress(step), machine::TrapKind::BadReturnAddress);
  popCallArea(step);
  if (module_.plan.isEntry[pc_ + 1])
    pauseBeforeNextStepIf(builder_.getFalse());
}

void FunctionEmitter::popCallArea(const Step& step) {
  Value* size = word(code_.calls[step.detail].area.size);
  releaseStack(builder_.CreateSub(stackPointer(), size), size);
  note(TraceEvent::Kind::StackPointer, stackPointer());
}

llvm::Value* FunctionEmitter::hasBadReturnAddress(const Step& step) {
  Value* slot = builder_.CreateSub(stackPointer(), word(code_.calls[step.detail].area.size));
  return builder_.CreateICmpNE(
      load(*step.instruction->callee().type, placeAt(slot, module_.frameMemory), true),
      pointerWord(machine::returnAddress(pc_, map_)));
}

std::vector<llvm::Value*> FunctionEmitter::pushArguments(const Step& step, size_t parameters,
                                                         Value* calleeBase) {
  const std::vector<machine::CallArea::Item>& items = code_.calls[step.detail].area.items;
  std::vector<Value*> arguments(parameters);
  for (size_t i = 0; i < parameters; ++i)
    arguments[i] = operand(step, i);
  std::vector<Place> sources(items.size());
  for (size_t i = 0; i < items.size(); ++i)
    if (items[i].isCopy)
      sources[i] = check(step, items[i].argument, items[i].size, false);

  for (size_t i = 0; i < items.size(); ++i) {
    const machine::CallArea::Item& item = items[i];
    const Place place = placeAt(builder_.CreateAdd(calleeBase, word(item.offset)), module_.frameMemory);
    if (item.isCopy)
      copy(place, sources[i], word(item.size), false);
    else
      store(*step.instruction->operands[item.argument].type, operand(step, item.argument), place, false,
            false);
    if (item.pointerOffset != 0)
      store(*step.instruction->callee().type, addressOf(place.offset),
            placeAt(builder_.CreateAdd(calleeBase, word(item.pointerOffset)), module_.frameMemory), false,
            false);
    if (item.redirects && item.argument < parameters)
      arguments[item.argument] = addressOf(place.offset);
  }
  return arguments;
}

void FunctionEmitter::emitService(const Step& step) {
  const ir::Instruction& instruction = *step.instruction;
  switch (const Service service = module_.program.callees[code_.calls[step.detail].callee].service) {
  case Service::Math: emitMath(step); break;
  case Service::Copy:
  case Service::Fill: emitBulk(step, service); break;
  case Service::SaveStack: define(instruction.result, addressOf(stackPointer())); break;
  case Service::RestoreStack: emitRestoreStack(step); break;
  default: defineAsZero(instruction);
  }
}

void FunctionEmitter::emitPassThrough(const Step& step) {
  const ir::Type& type = *step.instruction->type;
  Value* result = llvm::Constant::getNullValue(operations_.typeOf(type));
  for (const auto [output, argument] : machine::tiedOperands(*step.instruction))
    result = type.isAggregate() ? builder_.CreateInsertValue(result, operand(step, argument), output)
                                : operand(step, argument);
  define(step.instruction->result, result);
}

void FunctionEmitter::emitMath(const Step& step) {
  const ir::Instruction& instruction = *step.instruction;
  // These are correctly rounded, so the processor's instruction gives the library's result.
  for (const char* name : {"sqrt", "sqrtf"}) {
    if (mathOf(module_.program, step) == semantics::findMath(name, *instruction.subject)) {
      define(instruction.result, operations_.squareRoot(*instruction.type, operand(step, 0)));
      return;
    }
  }
  std::vector<uint64_t> starts{0};
  for (size_t i = 0; i < instruction.arguments.size(); ++i)
    starts.push_back(starts.back() + instruction.operands[i].type->words * sizeof(ir::Word));
  Value* arguments = hostBuffer(starts.back());
  Value* result = hostBuffer(instruction.type->words * sizeof(ir::Word));
  for (size_t i = 0; i < instruction.arguments.size(); ++i)
    operations_.storeWords(*instruction.operands[i].type, operand(step, i),
                           builder_.CreatePtrAdd(arguments, word(starts[i])));
  Value* routine = builder_.CreateIntToPtr(word(reinterpret_cast<uintptr_t>(mathOf(module_.program, step))),
                                           builder_.getPtrTy());
  builder_
      .CreateCall(
          llvm::FunctionType::get(builder_.getVoidTy(), {builder_.getPtrTy(), builder_.getPtrTy()}, false),
          routine, {arguments, result})
      ->setOnlyAccessesArgMemory();
  define(instruction.result, operations_.loadWords(*instruction.type, result));
}

/// Only counts. The state is written out when the count reaches the engine's limit, and saved from there.
void FunctionEmitter::emitCheckpoint(const Step& step) {
  note(TraceEvent::Kind::Checkpoint, stackPointer());
  flushSieved();
  defineAsZero(*step.instruction);
  countStep();
  Value* count = builder_.CreateAdd(context(offsetof(Context, checkpoints), builder_.getInt64Ty()), word(1));
  setContext(offsetof(Context, checkpoints), count);
  pauseBeforeNextStepIf(
      builder_.CreateICmpEQ(count, context(offsetof(Context, checkpointLimit), builder_.getInt64Ty())));
}

} // namespace brownout::jit
