// Where the model's values are while compiled code runs, and their way to and from the state.
#include "jit/emitter.h"

#include <algorithm>

namespace brownout::jit {
namespace {

/// Those that are live at many places, each with far more live values than the host has registers. LLVM would
/// spill them anyway, after work that grows as values times blocks.
Values crowdedValues(const LiveValues& live, size_t valueCount) {
  constexpr size_t crowd = 48;
  constexpr uint32_t manyPlaces = 16;
  Values crowded;
  std::vector<uint32_t> places(valueCount);
  for (const auto& [pc, values] : live)
    if (values.size() > crowd)
      for (const ir::ValueId value : values)
        if (++places[value] == manyPlaces)
          crowded.push_back(value);
  return crowded;
}

} // namespace

void FunctionEmitter::surveyValues() {
  values_.resize(own_.function->values.size());
  const auto addVariable = [&](ir::ValueId value) {
    llvm::Type* type = operations_.typeOf(*own_.function->values[value].type);
    if (!values_[value].variable)
      values_[value].variable = variable(type, nullptr);
  };
  for (const auto& [pc, landing] : plan_.entries.landings)
    std::ranges::for_each(landing.reloaded, addVariable);
  std::ranges::for_each(own_.keptForLongJump, addVariable);
  for (const ir::ValueId value : crowdedValues(plan_.live, values_.size())) {
    addVariable(value);
    values_[value].staysInMemory = true;
  }
  for (const ir::ValueId value : own_.keptForLongJump)
    define(value, llvm::Constant::getNullValue(operations_.typeOf(*own_.function->values[value].type)));
}

llvm::Value* FunctionEmitter::operand(const Step& step, size_t index) {
  return read(step.instruction->operands[index], code_.operands[step.operands + index]);
}

llvm::Value* FunctionEmitter::read(const ir::Operand& operand, machine::Slot slot, bool anyNanWillDo) {
  return operand.isLocal()
             ? read(operand.value, anyNanWillDo)
             : operations_.constant(*operand.type, code_.constants.data() + (slot ^ machine::constantFlag));
}

llvm::Value* FunctionEmitter::read(ir::ValueId value, bool anyNanWillDo) {
  if (plan_.bounds.isFixedInFrame(value))
    return addressOf(builder_.CreateAdd(base_, word(plan_.bounds.of(value).first)));
  if (const std::optional<ValueBounds::Tie>& tie = plan_.bounds.tieOf(value))
    return builder_.CreateAdd(read(tie->origin), pointerWord(tie->distance));
  const ValueInfo& info = values_[value];
  if (info.holdsAnyNan && !anyNanWillDo)
    return operations_.withDefinedNan(*own_.function->values[value].type, info.direct);
  return info.variable ? get(info.variable, info.staysInMemory) : info.direct;
}

void FunctionEmitter::define(ir::ValueId value, Value* definition) {
  if (value == ir::none)
    return;
  if (values_[value].variable)
    builder_.CreateStore(definition, values_[value].variable, values_[value].staysInMemory);
  else
    values_[value].direct = definition;
}

void FunctionEmitter::declarePhis(ir::BlockId block) {
  for (const ir::Instruction& phi : own_.function->blocks[block].instructions) {
    if (phi.opcode != ir::Opcode::Phi)
      break;
    if (ValueInfo& info = values_[phi.result]; !info.variable)
      info.direct =
          llvm::IRBuilder<>(blocks_[block]).CreatePHI(operations_.typeOf(*phi.type), phi.blocks.size());
  }
}

void FunctionEmitter::addIncoming(const ir::Instruction& phi, Value* incoming) {
  if (const ValueInfo& info = values_[phi.result]; info.variable)
    define(phi.result, incoming);
  else
    llvm::cast<llvm::PHINode>(info.direct)->addIncoming(incoming, builder_.GetInsertBlock());
}

void FunctionEmitter::defineAsZero(const ir::Instruction& instruction) {
  if (instruction.result != ir::none)
    define(instruction.result, llvm::Constant::getNullValue(operations_.typeOf(*instruction.type)));
}

void FunctionEmitter::spill(const Values& values) {
  Value* area = context(offsetof(Context, spill), builder_.getPtrTy());
  for (const ir::ValueId value : values) {
    Value* held = read(value);
    operations_.storeWords(*own_.function->values[value].type, held,
                           builder_.CreatePtrAdd(area, word(own_.slots[value] * sizeof(ir::Word))));
  }
}

void FunctionEmitter::reload(const Values& values) {
  Value* area = context(offsetof(Context, resumeRegisters), builder_.getPtrTy());
  for (const ir::ValueId value : values)
    define(value,
           operations_.loadWords(*own_.function->values[value].type,
                                 builder_.CreatePtrAdd(area, word(own_.slots[value] * sizeof(ir::Word)))));
}

llvm::Value* FunctionEmitter::variable(llvm::Type* type, Value* initial) {
  llvm::BasicBlock& entry = function_->getEntryBlock();
  Value* slot = llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
  if (initial)
    builder_.CreateStore(initial, slot);
  return slot;
}

llvm::Value* FunctionEmitter::get(Value* variable, bool isVolatile) {
  return builder_.CreateLoad(llvm::cast<llvm::AllocaInst>(variable)->getAllocatedType(), variable,
                             isVolatile);
}

llvm::Value* FunctionEmitter::hostBuffer(uint64_t size) {
  return variable(llvm::ArrayType::get(builder_.getInt64Ty(), size / sizeof(ir::Word) + 1), nullptr);
}

llvm::Value* FunctionEmitter::context(size_t field, llvm::Type* type) {
  return module_.context(memory_, field, type);
}

void FunctionEmitter::setContext(size_t field, Value* value) {
  builder_.CreateStore(value, builder_.CreatePtrAdd(memory_, word(field - sizeof(Context))))
      ->setMetadata(llvm::LLVMContext::MD_tbaa, module_.engineMemory);
}

llvm::Value* FunctionEmitter::addressOf(Value* offset) {
  return builder_.CreateTrunc(builder_.CreateAdd(offset, word(map_.origin)), pointerType_);
}

llvm::Value* FunctionEmitter::stackPointer() {
  return movingStackPointer_ ? get(movingStackPointer_) : builder_.CreateSub(base_, word(own_.localsSize));
}

} // namespace brownout::jit
