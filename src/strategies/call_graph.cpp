#include "strategies/call_graph.h"

#include "transform/symbols.h"

#include <algorithm>

namespace brownout::strategies {

CallGraph::CallGraph(const ir::Module& module, const machine::Options& options)
    : module_(module), callees_(classifyCallees(module, options)), rank_(module.functions.size(), ir::none) {
  findTakenAddresses(module);
  order(module);
  const auto addTo = [&](std::vector<uint32_t>& list, std::string_view name) {
    const auto add = [&](const ir::Symbol& symbol) {
      if (symbol.kind == ir::SymbolKind::Function && runs(symbol.index))
        list.push_back(symbol.index);
    };
    const ir::Symbol* symbol = module.find(name);
    if (symbol && symbol->kind == ir::SymbolKind::Variable && module.variables[symbol->index].initializer)
      forEachSymbol(*module.variables[symbol->index].initializer, add);
    else if (symbol)
      add(*symbol);
  };
  addTo(startUp, "llvm.global_ctors");
  addTo(startUp, "main");
  addTo(shutDown, "__brownout_run_atexit");
  addTo(shutDown, "llvm.global_dtors");
}

void CallGraph::findTakenAddresses(const ir::Module& module) {
  const auto take = [&](const ir::Symbol& symbol) {
    if (symbol.kind == ir::SymbolKind::Function)
      taken_.push_back(symbol.index);
  };
  for (const ir::Variable& variable : module.variables)
    if (variable.initializer && !variable.name.starts_with("llvm."))
      forEachSymbol(*variable.initializer, take);
  for (const ir::Function& function : module.functions)
    for (const ir::Block& block : function.blocks)
      for (const ir::Instruction& instruction : block.instructions)
        for (const ir::Operand& operand : instruction.operands)
          if (operand.constant &&
              (&operand != &instruction.callee() || !transform::calledFunction(instruction)))
            forEachSymbol(*operand.constant, take);
  std::ranges::sort(taken_);
  taken_.erase(std::ranges::unique(taken_).begin(), taken_.end());
}

void CallGraph::order(const ir::Module& module) {
  struct Visit {
    uint32_t function;
    std::vector<uint32_t> left;
  };
  std::vector<bool> seen(module.functions.size());
  std::vector<Visit> path;
  const auto enter = [&](uint32_t function) {
    if (seen[function] || !runs(function))
      return;
    seen[function] = true;
    Visit& visit = path.emplace_back(Visit{function});
    for (const ir::Block& block : module.functions[function].blocks)
      for (const ir::Instruction& instruction : block.instructions)
        std::ranges::copy(targets(instruction), std::back_inserter(visit.left));
  };
  for (const ir::Function& root : module.functions) {
    for (enter(root.index); !path.empty();) {
      if (std::vector<uint32_t>& left = path.back().left; !left.empty()) {
        const uint32_t next = left.back();
        left.pop_back();
        enter(next);
        continue;
      }
      rank_[path.back().function] = bottomUp_.size();
      bottomUp_.push_back(path.back().function);
      path.pop_back();
    }
  }
}

std::span<const uint32_t> CallGraph::targets(const ir::Instruction& instruction) const {
  if (const ir::Symbol* symbol = transform::calledFunction(instruction))
    return {&symbol->index, 1};
  if (instruction.opcode != ir::Opcode::Call ||
      (instruction.callee().constant && instruction.callee().constant->kind == ir::ConstantKind::Assembly))
    return {};
  return taken_;
}

bool CallGraph::mayCall(const ir::Instruction& instruction, machine::Service service) const {
  return std::ranges::any_of(targets(instruction),
                             [&](uint32_t each) { return callee(each).service == service; });
}

bool CallGraph::mayRecurse(uint32_t caller, const ir::Instruction& instruction) const {
  return std::ranges::any_of(targets(instruction),
                             [&](uint32_t each) { return runs(each) && rank_[each] >= rank_[caller]; });
}

} // namespace brownout::strategies
