#include "jit/forecast.h"

#include "interp/interpreter.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <bit>

namespace brownout::jit {
namespace {

using machine::Pc;

constexpr unsigned maxSights = 4;

/// Watching slows the interpreter by half. So after the start, it is for a quarter of each doubling of the
/// clock.
bool isTimeToWatch(uint64_t clock) {
  return clock < 1 << 20 || clock >> (std::bit_width(clock) - 3) == 4;
}

/// The comparison of integers by which a branch decides whether a loop goes round again.
std::optional<Pc> loopTestOf(const machine::Code& code, Pc branch) {
  const machine::Step& step = code.steps[branch];
  const machine::FunctionCode& function = code.functions[step.function];
  // The library's bounds are often only the most that it may do.
  if (step.action != machine::Action::Branch || function.function->inLibrary)
    return std::nullopt;
  if (!function.flow->isLoopHead[step.block] && code.edges[step.detail].target > branch &&
      code.edges[step.detail + 1].target > branch)
    return std::nullopt;
  for (Pc pc = branch; pc-- > function.blockStarts[step.block];) {
    const ir::Instruction& test = *code.steps[pc].instruction;
    if (test.opcode == ir::Opcode::ICmp && test.result == step.instruction->operands[0].value &&
        test.operands[0].type->isInteger() && test.operands[0].type->bits <= 64)
      return pc;
  }
  return std::nullopt;
}

uint64_t gapAt(const machine::State& state) {
  using enum ir::Predicate;
  const machine::Step& step = state.program->code.steps[state.top().pc];
  const ir::Predicate predicate = step.instruction->predicate;
  const bool isSigned = predicate == Slt || predicate == Sle || predicate == Sgt || predicate == Sge;
  const uint64_t bias = isSigned ? uint64_t{1} << (step.instruction->operands[0].type->bits - 1) : 0;
  return llvm::AbsoluteDifference(*state.operand(step, 0) ^ bias, *state.operand(step, 1) ^ bias);
}

} // namespace

Forecast::Forecast(const machine::Code& code, uint64_t maxSteps)
    : maxSteps_(maxSteps), isWatched_(code.steps.size()) {
  for (Pc pc = 0; pc < code.steps.size(); ++pc)
    if (const std::optional<Pc> test = loopTestOf(code, pc))
      isWatched_[*test] = 1;
}

std::optional<machine::Stop> Forecast::interpret(machine::State& state, const machine::Limits& limits) {
  const std::unique_lock lock(watching_, std::try_to_lock);
  if (!lock || !isTimeToWatch(state.clock.step))
    return interp::runToEntry(state, limits, {});
  if (isWatched_[state.top().pc] != 0)
    look(state);
  return interp::runToEntry(state, limits, isWatched_);
}

void Forecast::look(const machine::State& state) {
  Sight& last = sights_[state.top().pc];
  const Sight now{state.clock.step, gapAt(state), last.count + 1};
  const bool closesIn = now.gap < last.gap && now.clock > last.clock;
  if (closesIn) {
    // With a margin, so that the few steps after the last loop do not count as a run that goes on.
    const uint64_t rounds = llvm::SaturatingAdd<uint64_t>(now.gap / (last.gap - now.gap), 1);
    const uint64_t end =
        std::min(llvm::SaturatingMultiplyAdd(rounds, now.clock - last.clock, now.clock), maxSteps_);
    end_ = std::max(end_.load(), llvm::SaturatingAdd(end, end / 8));
  }
  if (closesIn || now.count == maxSights)
    isWatched_[state.top().pc] = 0;
  last = now;
}

} // namespace brownout::jit
