// A backward data flow over the whole program. A task may go into calls, out of the function that it began in
// to any caller, through a `longjmp` or a dispatch, into an interrupt handler, and on into the exit handlers.
#include "strategies/task_writes.h"

#include "ir/control_flow.h"
#include "machine/memory_map.h"
#include "strategies/accesses.h"
#include "strategies/points_to.h"

#include <ranges>

namespace brownout::strategies {
namespace {

using machine::Service;

/// What lies between a point and the next checkpoint, up to the function's return.
struct Ahead {
  Objects writes;
  bool returns = false;

  /// Returns whether it grew.
  bool join(const Ahead& other) {
    const bool grew = writes |= other.writes;
    return (other.returns && !std::exchange(returns, true)) || grew;
  }
};

class Analysis {
public:
  Analysis(const ir::Module& module, const machine::Options& options)
      : graph_(module, options), pointsTo_(module, graph_), blocks_(module.functions.size()),
        afterReturn_(module.functions.size()) {
    for (const ir::Variable& variable : module.variables)
      globals_.set(variable.index);
    for (const ir::Function& function : module.functions)
      blocks_[function.index].resize(function.blocks.size());
    // Writes flow up to callers, and what follows a return flows down to callees, so rounds go each way in
    // turn.
    for (std::vector<uint32_t> order = graph_.bottomUp(); std::exchange(grew_, false);
         std::ranges::reverse(order)) {
      for (const uint32_t function : order)
        visit(module.functions[function]);
      for (const uint32_t function : graph_.shutDown)
        grew_ |= atExit_ |= blocks_[function][0].writes;
      for (const std::vector<uint32_t>* stages : {&graph_.startUp, &graph_.shutDown})
        for (const uint32_t function : *stages)
          grew_ |= afterReturn_[function] |= atExit_;
      for (const machine::Interrupt& interrupt : options.interrupts) {
        const uint32_t handler = machine::requireFunction(module, interrupt.function, "--interrupt").index;
        if (!graph_.runs(handler))
          continue;
        // It can come in any task, and go back to any.
        grew_ |= afterReturn_[handler] |= pointsTo_.everything() & globals_;
        grew_ |= byHandlers_ |= blocks_[handler][0].writes;
      }
    }
  }

  [[nodiscard]] std::optional<uint32_t> heap() const { return pointsTo_.heap(); }

  std::map<const ir::Instruction*, Objects> tasks;

private:
  void visit(const ir::Function& function) {
    const ir::ControlFlow flow(function);
    for (const ir::BlockId block : std::views::reverse(flow.order)) {
      const std::vector<ir::Instruction>& instructions = function.blocks[block].instructions;
      Ahead ahead{.returns = instructions.back().opcode == ir::Opcode::Ret};
      for (const ir::BlockId successor : instructions.back().blocks)
        ahead.join(blocks_[function.index][successor]);
      for (const ir::Instruction& instruction : std::views::reverse(instructions)) {
        if (!graph_.targets(instruction).empty())
          ahead = beforeCall(function, instruction, ahead);
        for (const Access access : accessesOf(instruction, graph_))
          if (access.isWrite)
            ahead.writes |= pointsTo_.of(function, access.pointer) & globals_;
      }
      grew_ |= blocks_[function.index][block].join(ahead);
    }
  }

  [[nodiscard]] Objects fromEntryOf(uint32_t function) const {
    const Ahead& ahead = blocks_[function][0];
    return ahead.returns ? ahead.writes | afterReturn_[function] : ahead.writes;
  }

  Ahead beforeCall(const ir::Function& function, const ir::Instruction& call, const Ahead& after) {
    const Objects rest = after.returns ? after.writes | afterReturn_[function.index] : after.writes;
    Ahead before;
    for (const uint32_t target : graph_.targets(call)) {
      switch (graph_.callee(target).service) {
      case Service::Checkpoint: tasks[&call] = rest | byHandlers_; break;
      case Service::Body:
        grew_ |= afterReturn_[target] |= rest;
        before.writes |= blocks_[target][0].writes;
        if (blocks_[target][0].returns)
          before.join(after);
        break;
      case Service::Exit: before.writes |= atExit_; break;
      case Service::Dispatch:
        for (const uint32_t task : graph_.taken()) {
          if (!graph_.runs(task))
            continue;
          grew_ |= afterReturn_[task] |= atExit_;
          before.writes |= fromEntryOf(task);
        }
        break;
      case Service::LongJump: before.writes |= afterSetJump_; break;
      case Service::SetJump: grew_ |= afterSetJump_ |= rest; [[fallthrough]];
      default: before.join(after);
      }
    }
    return before;
  }

  CallGraph graph_;
  PointsTo pointsTo_;
  Objects globals_;
  std::vector<std::vector<Ahead>> blocks_; ///< By function, from the start of each block.
  std::vector<Objects> afterReturn_;
  Objects afterSetJump_;
  Objects atExit_;
  Objects byHandlers_;
  bool grew_ = true;
};

} // namespace

std::map<const ir::Instruction*, machine::Versions> findTaskWrites(const ir::Module& module,
                                                                   const machine::Options& options) {
  const Analysis analysis(module, options);
  const machine::MemoryMap map(module, options);
  // A region that the user named is restored either whole or not at all.
  const bool takesGlobals = !options.strategy.restoresNvmGlobals.has_value();
  const bool takesHeap = options.heapInNvm && !options.strategy.restoresHeap.has_value();
  std::map<const ir::Instruction*, machine::Versions> found;
  for (const auto& [call, writes] : analysis.tasks) {
    machine::Versions& versions = found[call];
    for (const uint32_t variable : writes) {
      const uint64_t offset = map.addressOf(module.variables[variable]) - map.origin;
      if (variable == analysis.heap() || map.allocator.contains(offset))
        versions.heap = takesHeap;
      else if (takesGlobals && map.nvmGlobals.contains(offset))
        versions.variables.push_back(variable);
    }
  }
  return found;
}

} // namespace brownout::strategies
