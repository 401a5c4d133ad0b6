#include "strategies/single_steps.h"

#include "strategies/accesses.h"
#include "strategies/editing.h"
#include "strategies/points_to.h"
#include "transform/builder.h"
#include "transform/symbols.h"

#include <llvm/ADT/StringSwitch.h>

#include <map>

namespace brownout::strategies {
namespace {

using ir::Opcode;

/// Empty if it needs none.
std::string bufferedFormOf(const ir::Function& function, const CallGraph& graph) {
  const machine::Service service = graph.callee(function.index).service;
  if (service != machine::Service::Copy && service != machine::Service::Print)
    return "";
  if (function.intrinsic == ir::Intrinsic::Memmove)
    return "__brownout_buffered_memmove";
  return llvm::StringSwitch<std::string>(function.name)
      .Cases({"memmove", "sprintf", "snprintf", "vsprintf", "vsnprintf"},
             "__brownout_buffered_" + function.name)
      .Default("");
}

bool mayOverlap(const ir::Function& function, const ir::Instruction& call, const CallGraph& graph,
                const PointsTo& pointsTo) {
  Objects read;
  Objects written;
  for (const Access access : accessesOf(call, graph))
    (access.isWrite ? written : read) |= pointsTo.of(function, access.pointer);
  return read.intersects(written);
}

/// Returns whether it changed anything.
bool useBufferedForms(ir::Module& module, const machine::Options& options) {
  const CallGraph graph(module, options);
  const PointsTo pointsTo(module, graph);
  std::vector<std::pair<ir::Instruction*, std::string>> calls;
  for (const uint32_t index : graph.bottomUp())
    for (ir::Block& block : module.functions[index].blocks)
      for (ir::Instruction& instruction : block.instructions)
        if (const std::span<const uint32_t> targets = graph.targets(instruction);
            targets.size() == 1 && !graph.isTaken(targets[0]))
          if (std::string name = bufferedFormOf(module.functions[targets[0]], graph);
              !name.empty() && mayOverlap(module.functions[index], instruction, graph, pointsTo))
            calls.emplace_back(&instruction, std::move(name));

  // Nothing is known of the operands that a function gets through a pointer.
  std::map<const ir::Symbol*, const ir::Symbol*> replaced;
  for (uint32_t index = 0, count = module.functions.size(); index < count; ++index)
    if (const std::string name = bufferedFormOf(module.functions[index], graph);
        !name.empty() && graph.isTaken(index))
      replaced[&module.functions[index]] =
          functionOperand(module, name, module.functions[index].type).constant->symbol;
  transform::redirect(module, replaced);

  for (const auto& [call, name] : calls) {
    if (std::exchange(call->intrinsic, ir::Intrinsic::None) == ir::Intrinsic::Memmove) {
      call->operands.resize(4);
      call->arguments.assign(3, {});
      call->subject = module.types.function(
          call->type, {call->operands[0].type, call->operands[1].type, call->operands[2].type}, false);
    }
    call->operands.back() = functionOperand(module, name, call->subject);
  }
  return !calls.empty() || !replaced.empty();
}

/// Null if the instruction does not update memory in place.
const ir::Type* typeUpdatedBy(const ir::Instruction& instruction, ir::Module& module) {
  constexpr uint32_t x86ListBits = 192;
  if (instruction.opcode == Opcode::VaArg)
    return module.architecture == ir::Architecture::X86_64 ? module.types.integer(x86ListBits)
                                                           : module.types.pointer();
  return instruction.opcode == Opcode::AtomicRmw || instruction.opcode == Opcode::CmpXchg
             ? instruction.operands[1].type
             : nullptr;
}

void rewriteBeforeUpdates(ir::Module& module, ir::Function& function) {
  transform::rewriteInstructions(module, function,
                                 [&](const ir::Instruction& update, transform::Builder& builder) {
                                   if (const ir::Type* type = typeUpdatedBy(update, module)) {
                                     // Volatile, or a back end would drop the pair.
                                     const ir::Operand old = builder.add({.opcode = Opcode::Load,
                                                                          .isVolatile = true,
                                                                          .type = type,
                                                                          .alignment = update.alignment,
                                                                          .operands = {update.operands[0]}});
                                     builder.add({.opcode = Opcode::Store,
                                                  .isVolatile = true,
                                                  .alignment = update.alignment,
                                                  .operands = {old, update.operands[0]}});
                                   }
                                   return false;
                                 });
}

} // namespace

void splitSingleSteps(const Subject& subject) {
  if (useBufferedForms(subject.module, subject.options))
    subject.linkLibrary();
  for (ir::Function& function : subject.module.functions)
    rewriteBeforeUpdates(subject.module, function);
}

} // namespace brownout::strategies
