#include "jit/plan.h"

#include <algorithm>

namespace brownout::jit {
namespace {

using machine::Action;
using machine::Service;

constexpr uint32_t maxShortSize = 48;
constexpr int maxInliningDepth = 3;

/// LLVM takes seconds to minutes over one operation on a type far past these sizes.
bool isHuge(const ir::Type& type) {
  return type.words > 128 || type.lane().bits > 512 ||
         (type.isAggregate() &&
          std::ranges::any_of(type.members, [](const ir::Type* member) { return isHuge(*member); }));
}

bool isWorthCompiling(const machine::Code& code, const machine::FunctionCode& function) {
  if (!function.flow || isHuge(function.function->type->result()))
    return false;
  const auto holdsHuge = [](const auto& each) { return isHuge(*each.type); };
  for (Pc pc = function.entry; pc < function.end; ++pc)
    if (std::ranges::any_of(code.steps[pc].instruction->operands, holdsHuge))
      return false;
  return std::ranges::none_of(function.function->values, holdsHuge);
}

bool matchesPrototype(const ir::Instruction& call, const ir::Type& prototype) {
  const auto parameters = prototype.parameters();
  if (call.arguments.size() < parameters.size() || (call.type->words > 0 && call.type != &prototype.result()))
    return false;
  for (size_t i = 0; i < parameters.size(); ++i)
    if (call.operands[i].type != parameters[i])
      return false;
  return true;
}

bool isPlainBulkCall(const ir::Instruction& call, Service service) {
  const auto isNumber = [&](size_t i) {
    return call.operands[i].type->isInteger() && call.operands[i].type->bits <= 64;
  };
  return call.arguments.size() >= 3 && call.operands[0].type->isPointer() && isNumber(2) &&
         (service == Service::Copy ? call.operands[1].type->isPointer() : isNumber(1)) &&
         (call.type->words == 0 || call.type->isPointer());
}

Handling handlingOfCall(const machine::Program& program, const Plan& plan, const machine::Step& step) {
  const ir::Instruction& call = *step.instruction;
  const uint32_t index = program.code.calls[step.detail].callee;
  if (index == ir::none)
    return matchesPrototype(call, *call.subject) ? Handling::IndirectCall : Handling::Interpreted;
  const machine::Callee& callee = program.callees[index];
  if (callee.endsRun)
    return Handling::Interpreted;
  // A hook's cost is counted apart, so it is entered from outside compiled code.
  if (program.tariff && program.runtime && program.runtime->roles[index] != machine::Role::Program)
    return Handling::Interpreted;
  const auto when = [](bool condition, Handling handling) {
    return condition ? handling : Handling::Interpreted;
  };
  switch (callee.service) {
  case Service::Body:
    return when(plan.isCompiled[index] && matchesPrototype(call, *program.module->functions[index].type),
                Handling::DirectCall);
  case Service::Checkpoint: return Handling::Checkpoint;
  case Service::Math: return when(mathOf(program, step) != nullptr, Handling::Inline);
  case Service::Copy:
  case Service::Fill: return when(isPlainBulkCall(call, callee.service), Handling::Inline);
  case Service::Nothing:
  case Service::SaveStack:
  case Service::RestoreStack: return Handling::Inline;
  default: return Handling::Interpreted;
  }
}

Handling handlingOf(const machine::Program& program, const Plan& plan, const machine::Step& step) {
  if (!plan.isCompiled[step.function])
    return Handling::Interpreted;
  switch (step.action) {
  case Action::Call: return handlingOfCall(program, plan, step);
  case Action::Math: return mathOf(program, step) ? Handling::Inline : Handling::Interpreted;
  case Action::VaArg:
  case Action::Control:
  case Action::Refuse: return Handling::Interpreted;
  default: return Handling::Inline;
  }
}

/// For each step, the most that the way to the next entry can take. `order` has callees before the functions
/// that they are inlined in.
template <typename Amount>
std::vector<Amount> longestWays(const machine::Code& code, const Plan& plan, std::span<const uint32_t> order,
                                const auto& addStep, const auto& ofEdge, const auto& greater) {
  std::vector<Amount> ahead(code.steps.size());
  const auto beyond = [&](Pc pc) { return plan.isEntry[pc] ? Amount{} : ahead[pc]; };
  for (const uint32_t function : order) {
    // Steps are in reverse postorder, so every edge that is not to an entry leads forward.
    for (Pc pc = code.functions[function].end; pc-- > code.functions[function].entry;) {
      const machine::Step& step = code.steps[pc];
      if (plan.handling[pc] == Handling::Interpreted)
        continue;
      Amount rest = step.instruction->isTerminator() ? Amount{} : beyond(pc + 1);
      for (size_t edge = step.detail; edge < step.detail + step.instruction->blocks.size(); ++edge)
        rest = greater(rest, ofEdge(edge) + beyond(code.edges[edge].target));
      if (plan.handling[pc] == Handling::InlinedCall)
        rest += ahead[code.functions[code.directCallee(code.steps[pc])].entry];
      ahead[pc] = addStep(pc, rest);
    }
  }
  return ahead;
}

std::vector<PackedPrice> dearestWays(const machine::Program& program, const Plan& plan,
                                     std::span<const uint32_t> order) {
  using machine::Price;
  std::vector<PackedPrice> packed;
  for (const Price price : longestWays<Price>(
           program.code, plan, order, [&](Pc pc, Price rest) { return *ceilingOf(program, pc) + rest; },
           [&](size_t edge) { return program.tariff->edges[edge]; },
           [](Price a, Price b) {
             return Price{std::max(a.ticks, b.ticks), std::max(a.picojoules, b.picojoules)};
           }))
    packed.push_back(pack(price));
  return packed;
}

} // namespace

bool movesStackPointer(const machine::Code& code, const machine::FunctionCode& function) {
  for (Pc pc = function.entry; pc < function.end; ++pc)
    if (code.steps[pc].action == Action::Allocate ||
        code.steps[pc].instruction->intrinsic == ir::Intrinsic::Stackrestore ||
        std::ranges::binary_search(code.setJumps, pc))
      return true;
  return false;
}

semantics::MathFunction mathOf(const machine::Program& program, const machine::Step& step) {
  const ir::Instruction& call = *step.instruction;
  if (step.action == Action::Math)
    return semantics::findMath(call.intrinsic, *call.subject);
  const uint32_t callee = program.code.calls[step.detail].callee;
  return call.subject == program.module->functions[callee].type ? program.callees[callee].math : nullptr;
}

Plan::Plan(const machine::Program& program, std::span<const Pc> extraEntries, uint32_t wantedReach)
    : isEntry(program.code.steps.size() + 1) {
  const machine::Code& code = program.code;
  for (const Pc pc : extraEntries)
    isEntry[pc] = true;
  for (const machine::FunctionCode& function : code.functions) {
    isCompiled.push_back(isWorthCompiling(code, function));
    sizes.push_back(function.end - function.entry);
    signatures_.emplace(function.function->type, signatures_.size());
  }
  handling.reserve(code.steps.size());
  for (Pc pc = 0; pc < code.steps.size(); ++pc) {
    const machine::Step& step = code.steps[pc];
    const machine::FunctionCode& function = code.functions[step.function];
    const bool canPrice = !program.tariff || ceilingOf(program, pc);
    handling.push_back(canPrice ? handlingOf(program, *this, step) : Handling::Interpreted);
    if (pc == function.entry ||
        (pc == function.blockStarts[step.block] && function.flow->isLoopHead[step.block]))
      isEntry[pc] = true;
  }
  const std::vector<uint32_t> order = findShortFunctions(code);
  for (Pc pc = 0; pc < code.steps.size(); ++pc)
    if (handling[pc] != Handling::Inline && handling[pc] != Handling::InlinedCall &&
        !code.steps[pc].instruction->isTerminator())
      isEntry[pc + 1] = true;

  const auto addStep = [&](Pc pc, uint32_t rest) {
    if (rest + 1 >= wantedReach && !isShort[code.steps[pc].function])
      isEntry[pc] = true;
    return rest + 1;
  };
  reach = longestWays<uint32_t>(code, *this, order, addStep, [](size_t) { return 0U; }, std::ranges::max);
  findStretches(code);
  for (Pc pc = 0; pc < code.steps.size(); ++pc) {
    reach[pc] = isEntry[pc] ? reach[pc] : 0;
    longestReach = std::max(longestReach, reach[pc]);
  }
  if (program.tariff)
    priceReach = dearestWays(program, *this, order);
}

bool Plan::mayHandOver(const machine::Code& code, Pc pc) const {
  return handling[pc] == Handling::Interpreted || handling[pc] == Handling::IndirectCall ||
         code.steps[pc].instruction->isVolatile;
}

uint32_t Plan::signatureOf(const ir::Type& prototype) const {
  const auto found = signatures_.find(&prototype);
  return found == signatures_.end() ? signatures_.size() : found->second;
}

/// Returns all functions, each short one before its callers.
std::vector<uint32_t> Plan::findShortFunctions(const machine::Code& code) {
  const auto isShortNow = [&](const machine::FunctionCode& function) {
    const uint32_t index = function.function->index;
    if (isShort[index] || !isCompiled[index] || sizes[index] > maxShortSize)
      return false;
    for (Pc pc = function.entry; pc < function.end; ++pc)
      if ((handling[pc] != Handling::Inline && handling[pc] != Handling::InlinedCall) ||
          mayHandOver(code, pc) || (isEntry[pc] && pc != function.entry))
        return false;
    return !movesStackPointer(code, function);
  };
  std::vector<uint32_t> order;
  isShort.resize(code.functions.size());
  for (int depth = 0; depth < maxInliningDepth; ++depth) {
    for (const machine::FunctionCode& function : code.functions)
      if (isShortNow(function))
        isShort[order.emplace_back(function.function->index)] = true;
    for (Pc pc = 0; pc < code.steps.size(); ++pc) {
      if (handling[pc] != Handling::DirectCall || !isShort[code.directCallee(code.steps[pc])])
        continue;
      handling[pc] = Handling::InlinedCall;
      sizes[code.steps[pc].function] += sizes[code.directCallee(code.steps[pc])];
    }
  }
  for (uint32_t function = 0; function < code.functions.size(); ++function)
    if (!isShort[function])
      order.push_back(function);
  return order;
}

void Plan::findStretches(const machine::Code& code) {
  stretch.assign(code.steps.size(), ir::none);
  for (Pc pc = 0; pc < code.steps.size(); ++pc) {
    const machine::Step& step = code.steps[pc];
    if (isEntry[pc])
      stretch[pc] = pc;
    if (!step.instruction->isTerminator())
      stretch[pc + 1] = stretch[pc];
    for (size_t i = 0; i < step.instruction->blocks.size(); ++i) {
      const Pc target = code.edges[step.detail + i].target;
      stretch[target] = stretch[target] == ir::none || stretch[target] == stretch[pc] ? stretch[pc] : target;
    }
  }
}

} // namespace brownout::jit
