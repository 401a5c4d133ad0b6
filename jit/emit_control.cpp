// Blocks, steps and fuel.
#include "jit/emitter.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace brownout::jit {

using llvm::BasicBlock;
using machine::Action;
using machine::TrapKind;

FunctionEmitter::FunctionEmitter(ModuleEmitter& module, const machine::FunctionCode& code,
                                 llvm::Function* function)
    : module_(module), code_(module.program.code), map_(module.program.map), own_(code),
      plan_(module.planOf(code.function->index)), tariff_(module.program.tariff), builder_(module.builder),
      operations_(module.operations), function_(function),
      pointerType_(builder_.getIntNTy(map_.wordSize * 8)), guardPlaces_(plan_.accesses.guards.size()),
      pc_(code.entry), blocks_(code.function->blocks.size()), uncountedAtBlock_(blocks_.size()) {}

void FunctionEmitter::emit() {
  builder_.SetInsertPoint(newBlock());
  emitPrologue();
  emitBlocks();
  emitRoutes();
  emitSpills();
}

void FunctionEmitter::emitPrologue() {
  memory_ = function_->getArg(0);
  fuel_ = variable(builder_.getInt64Ty(), function_->getArg(1));
  exitIndex_ = variable(builder_.getInt32Ty(), nullptr);
  exitAddress_ = variable(pointerType_, nullptr);
  std::vector<Value*> arguments;
  for (llvm::Argument& argument : llvm::drop_begin(function_->args(), 3))
    arguments.push_back(&argument);
  beginFrame(function_->getArg(2), arguments);
  if (movesStackPointer(code_, own_))
    movingStackPointer_ = variable(builder_.getInt64Ty(), stackPointer());
  if (module_.mode == Mode::Tracing)
    nextEvent_ = variable(builder_.getPtrTy(), nullptr);
  fetchTrace();
  if (tariff_)
    budget_ = variable(builder_.getInt64Ty(), nullptr);
  fetchBudget();

  // Guest frames can be far smaller than the host's, so deep recursion moves them to the state now and then.
  const bool makesCalls = std::any_of(
      &module_.plan.handling[own_.entry], module_.plan.handling.data() + own_.end, [](Handling handling) {
        return handling == Handling::DirectCall || handling == Handling::IndirectCall;
      });
  Value* mustPause = lacksFuel(own_.entry);
  if (makesCalls)
    mustPause = builder_.CreateOr(
        mustPause,
        builder_.CreateICmpULT(builder_.CreatePtrToInt(builder_.CreateStackSave(), builder_.getInt64Ty()),
                               context(offsetof(Context, hostStackLimit), builder_.getInt64Ty())));
  rarelyIf(mustPause, [&] {
    passOnIfResuming(ir::none);
    pause(Exit::Kind::Pause, own_.entry);
  });
}

void FunctionEmitter::beginFrame(Value* base, std::span<Value* const> arguments) {
  base_ = base;
  surveyValues();
  for (ir::ValueId parameter = 0; parameter < arguments.size(); ++parameter)
    define(parameter, arguments[parameter]);
  mark(stackPointer());
}

void FunctionEmitter::emitBlocks() {
  for (const ir::BlockId block : own_.flow->order) {
    blocks_[block] = newBlock();
    declarePhis(block);
    if (module_.plan.isEntry[own_.blockStarts[block]])
      uncountedAtBlock_[block] = uncounted_;
  }
  builder_.CreateBr(blocks_[0]);
  for (const ir::BlockId block : own_.flow->order)
    emitBlock(block);
}

void FunctionEmitter::emitBlock(ir::BlockId block) {
  pc_ = own_.blockStarts[block];
  uncounted_ = *uncountedAtBlock_[block];
  land(pc_, blocks_[block]);
  if (module_.plan.isEntry[pc_] && block != 0)
    rarelyIf(lacksFuel(pc_), [&] {
      passOnIfResuming(pc_);
      pause(Exit::Kind::Pause, pc_);
    });
  else
    passOnIfResuming(pc_);
  for (; pc_ < own_.end && code_.steps[pc_].block == block; ++pc_)
    emitStep(code_.steps[pc_]);
}

void FunctionEmitter::emitStep(const Step& step) {
  const ir::Instruction& instruction = *step.instruction;
  switch (module_.plan.handling[pc_]) {
  case Handling::Inline: break;
  case Handling::InlinedCall:
  case Handling::DirectCall:
  case Handling::IndirectCall: emitCall(step); return;
  case Handling::Checkpoint: emitCheckpoint(step); return;
  case Handling::Interpreted:
    pause(Exit::Kind::HandOver, pc_);
    // What follows is reached only by resuming, which reloads every live value.
    if (instruction.result != ir::none)
      values_[instruction.result].direct =
          llvm::Constant::getNullValue(operations_.typeOf(*instruction.type));
    if (!instruction.isTerminator())
      continueAtEntry();
    for (const ir::BlockId successor : instruction.blocks)
      uncountedAtBlock_[successor] = uncountedAtBlock_[successor].value_or(Uncounted{});
    return;
  }

  switch (step.action) {
  case Action::Pure: emitPure(step); break;
  case Action::Math: emitMath(step); break;
  case Action::Nothing:
  case Action::Local: break;
  case Action::Assembly: emitPassThrough(step); break;
  case Action::Allocate: emitAllocate(step); break;
  case Action::Load: {
    const Place place = check(step, 0, instruction.type->storeSize, false);
    priceAccess(place, word(instruction.type->storeSize), false);
    define(instruction.result, load(*instruction.type, place, step.isPrivate));
    break;
  }
  case Action::Store: {
    const ir::Type& type = *instruction.operands[0].type;
    const Place place = check(step, 1, type.storeSize, true);
    priceAccess(place, word(type.storeSize), true);
    store(type, operand(step, 0), place, step.isPrivate);
    break;
  }
  case Action::Modify:
  case Action::CompareExchange: emitAtomic(step); break;
  case Action::Call: emitService(step); break;
  case Action::Return: emitReturn(step); return;
  case Action::Unreachable: leave({Exit::Kind::Trap, pc_, uncounted_, TrapKind::Unreachable}); return;
  default: emitTerminator(step); return;
  }
  countStep();
  if (module_.plan.isEntry[pc_ + 1])
    pauseBeforeNextStepIf(builder_.getFalse());
}

void FunctionEmitter::emitPure(const Step& step) {
  const ir::Instruction& instruction = *step.instruction;
  std::vector<Value*> operands(instruction.opcode == ir::Opcode::Call ? instruction.arguments.size()
                                                                      : instruction.operands.size());
  const bool ignoresNanBits = codegen::Operations::ignoresNanBits(instruction);
  for (size_t i = 0; i < operands.size(); ++i)
    operands[i] = read(instruction.operands[i], code_.operands[step.operands + i], ignoresNanBits);
  const auto [byZero, overflow] = operations_.divisionFaults(instruction, operands);
  if (byZero)
    trapIf(byZero, TrapKind::DivisionByZero);
  if (overflow)
    trapIf(overflow, TrapKind::DivisionOverflow);
  if (instruction.result == ir::none)
    return;
  // A NaN gets its defined bits only where they show.
  ValueInfo& result = values_[instruction.result];
  result.holdsAnyNan =
      ignoresNanBits && !result.variable && operations_.typeOf(*instruction.type)->isFPOrFPVectorTy();
  define(instruction.result, operations_.emit(instruction, operands, result.holdsAnyNan));
}

void FunctionEmitter::emitTerminator(const Step& step) {
  const ir::Instruction& instruction = *step.instruction;
  std::map<std::pair<ir::BlockId, PackedPrice>, BasicBlock*> edges;
  const auto edge = [&](size_t successor) {
    BasicBlock*& found =
        edges[{instruction.blocks[successor], tariff_ ? pack(tariff_->edges[step.detail + successor]) : 0}];
    return found = found ? found : edgeTo(step, successor);
  };
  if (step.action == Action::Jump) {
    builder_.CreateBr(edge(0));
  } else if (step.action == Action::Branch) {
    BasicBlock* taken = edge(0);
    builder_.CreateCondBr(operand(step, 0), taken, edge(1));
  } else if (step.action == Action::Switch) {
    llvm::SwitchInst* choice = builder_.CreateSwitch(operand(step, 0), edge(0));
    for (size_t i = 1; i < instruction.operands.size(); ++i)
      choice->addCase(llvm::cast<llvm::ConstantInt>(operand(step, i)), edge(i));
  } else {
    Value* address = operand(step, 0);
    BasicBlock* stray = newBlock();
    llvm::SwitchInst* choice = builder_.CreateSwitch(address, stray);
    std::set<ir::BlockId> seen;
    for (size_t i = 0; i < instruction.blocks.size(); ++i) {
      const bool isNew = seen.insert(instruction.blocks[i]).second;
      BasicBlock* target = edge(i);
      if (const machine::Address label = map_.addressOf(*own_.function, instruction.blocks[i]);
          isNew && label != 0)
        choice->addCase(llvm::ConstantInt::get(pointerType_, label), target);
    }
    builder_.SetInsertPoint(stray);
    leave({Exit::Kind::Trap, pc_, uncounted_, TrapKind::BadJump}, address);
  }
}

void FunctionEmitter::emitReturn(const Step& step) {
  if (!map_.stackIsPrivate())
    note(machine::TraceEvent::Kind::Read, base_, map_.wordSize);
  releaseStack(stackPointer(),
               movingStackPointer_ ? builder_.CreateSub(base_, stackPointer()) : word(own_.localsSize));
  countStep();
  if (caller_) {
    if (result_)
      builder_.CreateStore(operand(step, 0), result_);
    jump(returnBlock_, uncountedAtReturn_, uncounted_);
    return;
  }
  publishTrace();
  publishBudget(uncounted_.price);
  Value* result =
      builder_.CreateInsertValue(llvm::Constant::getNullValue(function_->getReturnType()), fuelNow(), 0);
  if (own_.function->type->result().words > 0)
    result = builder_.CreateInsertValue(result, operand(step, 0), 1);
  builder_.CreateRet(result);
}

BasicBlock* FunctionEmitter::edgeTo(const Step& step, size_t successor) {
  const llvm::IRBuilderBase::InsertPointGuard guard(builder_);
  const ir::BlockId target = step.instruction->blocks[successor];
  BasicBlock* edge = newBlock();
  builder_.SetInsertPoint(edge);

  const Uncounted before = uncounted_;
  countStep();
  Uncounted taken = std::exchange(uncounted_, before);
  taken.price += tariff_ ? pack(tariff_->edges[step.detail + successor]) : 0;

  const std::vector<machine::Edge::Move>& moves = code_.edges[step.detail + successor].moves;
  const std::vector<ir::Instruction>& phis = own_.function->blocks[target].instructions;
  std::vector<Value*> incoming;
  for (size_t i = 0; i < moves.size(); ++i) {
    const size_t from = std::ranges::find(phis[i].blocks, step.block) - phis[i].blocks.begin();
    incoming.push_back(read(phis[i].operands[from], moves[i].from));
  }
  for (size_t i = 0; i < moves.size(); ++i)
    addIncoming(phis[i], incoming[i]);

  jump(blocks_[target], uncountedAtBlock_[target], taken);
  return edge;
}

/// A block takes over the uncounted steps of the first jump to it, so most jumps leave the fuel alone.
void FunctionEmitter::jump(BasicBlock* target, std::optional<Uncounted>& uncountedThere,
                           Uncounted uncounted) {
  const Uncounted there = *(uncountedThere = uncountedThere.value_or(uncounted));
  if (uncounted.steps != there.steps)
    builder_.CreateStore(builder_.CreateSub(get(fuel_), word(uint64_t{uncounted.steps} - there.steps)),
                         fuel_);
  spend(word(uncounted.price - there.price));
  builder_.CreateBr(target);
}

BasicBlock* FunctionEmitter::newBlock() {
  return BasicBlock::Create(builder_.getContext(), "", function_);
}

llvm::Value* FunctionEmitter::fuelNow() {
  return builder_.CreateSub(get(fuel_), word(uncounted_.steps));
}

void FunctionEmitter::setFuel(Value* fuel) {
  builder_.CreateStore(fuel, fuel_);
  spend(word(uncounted_.price));
  uncounted_ = {};
}

llvm::Value* FunctionEmitter::lacksFuel(Pc entry) {
  Value* lacksSteps = builder_.CreateICmpSLT(get(fuel_), word(module_.plan.reach[entry]));
  return tariff_ ? builder_.CreateOr(lacksSteps, lacksBudget(entry)) : lacksSteps;
}

void FunctionEmitter::rarelyIf(Value* condition, llvm::function_ref<void()> cold) {
  onlyIf(condition, cold, module_.rarely);
}

void FunctionEmitter::onlyIf(Value* condition, llvm::function_ref<void()> body, llvm::MDNode* weights) {
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition)) {
    if (known->isOne())
      body();
    if (builder_.GetInsertBlock()->getTerminator())
      builder_.SetInsertPoint(newBlock());
    return;
  }
  BasicBlock* inside = newBlock();
  BasicBlock* after = newBlock();
  builder_.CreateCondBr(condition, inside, after, weights);
  builder_.SetInsertPoint(inside);
  body();
  if (!builder_.GetInsertBlock()->getTerminator())
    builder_.CreateBr(after);
  builder_.SetInsertPoint(after);
}

/// A trapped state keeps no values, so a check costs a comparison and holds no register.
void FunctionEmitter::trapIf(Value* condition, TrapKind kind, Value* address, machine::Address bias) {
  rarelyIf(condition, [&] { leave({Exit::Kind::Trap, pc_, uncounted_, kind, bias}, address); });
}

/// Also pauses when the fuel is low.
void FunctionEmitter::pauseBeforeNextStepIf(Value* condition) {
  setFuel(fuelNow());
  rarelyIf(builder_.CreateOr(lacksFuel(pc_ + 1), condition), [&] { pause(Exit::Kind::Pause, pc_ + 1); });
  continueAtEntry();
}

void FunctionEmitter::continueAtEntry() {
  BasicBlock* next = newBlock();
  if (!builder_.GetInsertBlock()->getTerminator())
    builder_.CreateBr(next);
  land(pc_ + 1, next);
  uncounted_ = {};
  passOnIfResuming(pc_ + 1);
}

} // namespace brownout::jit
