// The ways out of a function's code and back in, which carry its live values to and from the state.
#include "jit/emitter.h"

#include <llvm/IR/Module.h>

#include <algorithm>
#include <utility>

namespace brownout::jit {
namespace {

/// A block of stores is shared between pauses only if that saves this many.
constexpr size_t storesWorthABlock = 6;
/// LLVM's time grows as the square of the edges into a block.
constexpr size_t exitsPerBlock = 64;

} // namespace

using llvm::BasicBlock;

void FunctionEmitter::beginExit(Exit exit) {
  builder_.CreateStore(builder_.getInt32(module_.exits.size()), exitIndex_);
  module_.exits.push_back(exit);
}

void FunctionEmitter::leave(Exit exit, Value* address) {
  beginExit(exit);
  builder_.CreateStore(address ? address : llvm::ConstantInt::get(pointerType_, 0), exitAddress_);
  builder_.CreateBr(exitBlock());
}

void FunctionEmitter::pause(Exit exit, Pc liveAt) {
  beginExit(exit);
  pauses_.push_back({builder_.CreateUnreachable(), &plan_.live.at(liveAt)});
}

void FunctionEmitter::pause(Exit::Kind kind, Pc pc) {
  pause({kind, pc, uncounted_}, pc);
}

BasicBlock* FunctionEmitter::exitBlock() {
  if (exitBlock_ && !exitBlock_->hasNPredecessorsOrMore(exitsPerBlock))
    return exitBlock_;
  const llvm::IRBuilderBase::InsertPointGuard guard(builder_);
  builder_.SetInsertPoint(exitBlock_ = newBlock());
  publishTrace();
  publishBudget(0);
  module_.emitLeave(memory_, get(exitIndex_), get(fuel_), base_, stackPointer(), toWord(get(exitAddress_)));
  if (!caller_) {
    module_.emitUnwind();
    return exitBlock_;
  }
  // Inlined code leaves only to trap, and a trapped state keeps no values.
  fetchBudget();
  caller_->leave({Exit::Kind::AfterCall, caller_->pc_});
  return exitBlock_;
}

void FunctionEmitter::emitSpills() {
  for (std::span<const Pause> rest = pauses_; !rest.empty();) {
    const size_t count = std::min(rest.size(), exitsPerBlock);
    BasicBlock* last = newBlock();
    builder_.SetInsertPoint(last);
    builder_.CreateStore(llvm::ConstantInt::get(pointerType_, 0), exitAddress_);
    builder_.CreateBr(exitBlock());
    emitSpills(rest.first(count), {}, last);
    rest = rest.subspan(count);
    exitBlock_ = nullptr;
  }
}

/// Pauses are the leaves of a binary tree, and a value is stored at the highest node under which it is always
/// live. So the code does not grow as pauses times values.
void FunctionEmitter::emitSpills(std::span<const Pause> pauses, const Values& stored, BasicBlock* next) {
  Values common = *pauses[0].live;
  for (const Pause& other : pauses.subspan(1)) {
    Values both;
    std::ranges::set_intersection(common, *other.live, std::back_inserter(both));
    common = std::move(both);
  }
  Values own;
  std::ranges::set_difference(common, stored, std::back_inserter(own));

  if (pauses.size() == 1) {
    builder_.SetInsertPoint(pauses[0].end->getParent());
    pauses[0].end->eraseFromParent();
    spill(own);
    builder_.CreateBr(next);
    return;
  }
  if (own.size() * (pauses.size() - 1) >= storesWorthABlock) {
    BasicBlock* shared = newBlock();
    builder_.SetInsertPoint(shared);
    spill(own);
    builder_.CreateBr(std::exchange(next, shared));
  } else {
    common = stored;
  }
  emitSpills(pauses.first(pauses.size() / 2), common, next);
  emitSpills(pauses.subspan(pauses.size() / 2), common, next);
}

void FunctionEmitter::land(Pc pc, BasicBlock* block) {
  builder_.SetInsertPoint(block);
  landingBlocks_[pc] = block;
}

void FunctionEmitter::passOnIfResuming(Pc hub) {
  const auto found = plan_.entries.landings.find(hub);
  if (found == plan_.entries.landings.end() || found->second.next.empty())
    return;
  rarelyIf(builder_.CreateIsNeg(get(fuel_)), [&] { builder_.CreateBr(hubBlocks_[hub] = newBlock()); });
}

void FunctionEmitter::emitRoutes() {
  for (const auto& [hub, block] : hubBlocks_) {
    builder_.SetInsertPoint(block);
    if (hub == ir::none && movingStackPointer_)
      builder_.CreateStore(context(offsetof(Context, resumeStackPointer), builder_.getInt64Ty()),
                           movingStackPointer_);
    emitRoutes(plan_.entries.landings.at(hub).next,
               context(offsetof(Context, landing), builder_.getInt64Ty()));
  }
}

void FunctionEmitter::emitRoutes(std::span<const Pc> next, Value* target) {
  for (; next.size() > 1; next = next.subspan(next.size() / 2)) {
    const uint32_t middle = plan_.entries.landings.at(next[next.size() / 2]).number;
    onlyIf(builder_.CreateICmpULT(target, word(middle)),
           [&] { emitRoutes(next.first(next.size() / 2), target); });
  }
  const Entries::Landing& landing = plan_.entries.landings.at(next[0]);
  reload(landing.reloaded);
  Value* fuel = context(offsetof(Context, fuel), builder_.getInt64Ty());
  if (!landing.next.empty())
    fuel = builder_.CreateSelect(builder_.CreateICmpEQ(target, word(landing.number)), fuel, word(-1));
  builder_.CreateStore(fuel, fuel_);
  // A live phi would have been reloaded.
  for (llvm::PHINode& phi : landingBlocks_.at(next[0])->phis())
    phi.addIncoming(llvm::Constant::getNullValue(phi.getType()), builder_.GetInsertBlock());
  builder_.CreateBr(landingBlocks_.at(next[0]));
}

} // namespace brownout::jit
