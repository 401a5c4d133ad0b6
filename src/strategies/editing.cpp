#include "strategies/editing.h"

#include "transform/builder.h"
#include "transform/symbols.h"

#include <algorithm>
#include <map>

namespace brownout::strategies {
namespace {

bool hasLine(const ir::Module& module, const ir::Instruction& instruction) {
  return instruction.location != ir::none && module.locations[instruction.location].line != 0;
}

/// A site takes its place in the source from the nearest instruction that has one, looking forward first.
const ir::Instruction* neighbourOf(const ir::Module& module, const ir::Function& function,
                                   Position position) {
  constexpr uint32_t reach = 16;
  const std::vector<ir::Instruction>& near = function.blocks[position.first].instructions;
  for (uint32_t distance = 0; distance < reach; ++distance)
    for (const uint32_t index : {position.second + distance, position.second - 1 - distance})
      if (index < near.size() && hasLine(module, near[index]))
        return &near[index];
  return nullptr;
}

/// For the sites that have no such neighbour. Null if there is none.
const ir::Instruction* firstWithLine(const ir::Module& module, const ir::Function& function) {
  for (const ir::Block& block : function.blocks)
    for (const ir::Instruction& instruction : block.instructions)
      if (hasLine(module, instruction))
        return &instruction;
  return nullptr;
}

const ir::Function& emptyCopyOf(ir::Module& module, const ir::Function& original) {
  ir::Function& copy =
      transform::declareWithType(module, module.freeName(original.name + ".ignored"), original.type);
  copy.linkage = "internal";
  transform::startBody(copy);
  ir::Instruction exit{.opcode = ir::Opcode::Ret};
  if (const ir::Type& result = copy.type->result(); result.kind != ir::TypeKind::Void)
    exit.operands = {transform::zero(module, &result)};
  transform::Builder(module, copy, copy.blocks[0].instructions).add(std::move(exit));
  return copy;
}

/// Debug records belong to the instruction that follows them.
void passRecordsOn(ir::Module& module, const ir::Instruction& from, ir::Instruction& to) {
  if (!from.annotations || from.annotations->records.empty())
    return;
  ir::Annotations& joined =
      module.annotations.emplace_back(to.annotations ? *to.annotations : ir::Annotations{});
  joined.records.insert(joined.records.begin(), from.annotations->records.begin(),
                        from.annotations->records.end());
  to.annotations = &joined;
}

} // namespace

Position startOf(const ir::Function& function) {
  const std::vector<ir::Instruction>& entry = function.blocks[0].instructions;
  return {0, std::ranges::find_if(entry, [](const ir::Instruction& each) {
               return each.opcode != ir::Opcode::Alloca;
             }) - entry.begin()};
}

void insertSites(ir::Module& module, ir::Function& function, const std::set<Position>& positions) {
  if (positions.empty())
    return;
  const ir::Type* nothing = module.types.simple(ir::TypeKind::Void);
  const ir::Operand checkpoint =
      functionOperand(module, "checkpoint", module.types.function(nothing, {}, false));
  const ir::Instruction* first = function.inLibrary ? nullptr : firstWithLine(module, function);
  // A copy, since its block may be replaced.
  const ir::Instruction fallback = first ? *first : ir::Instruction{};

  for (auto next = positions.begin(); next != positions.end();) {
    const ir::BlockId block = next->first;
    const std::vector<ir::Instruction>& old = function.blocks[block].instructions;
    std::vector<ir::Instruction> instructions;
    for (uint32_t index = 0; index < old.size(); ++index) {
      if (next != positions.end() && *next == Position{block, index}) {
        if (index > 0)
          instructions.back().flags &= ~maskOf(ir::Flag::Musttail);
        const ir::Instruction* neighbour = neighbourOf(module, function, *next++);
        transform::Builder(module, function, instructions, neighbour ? neighbour : &fallback)
            .call(checkpoint, nothing);
      }
      instructions.push_back(old[index]);
    }
    function.blocks[block].instructions = std::move(instructions);
  }
}

void silenceOwnCalls(ir::Module& module, const machine::Options& options) {
  const std::vector<std::string> names = checkpointFunctions(options);
  const auto canGo = [&](const ir::Instruction& each) {
    return each.result == ir::none && transform::callsOneOf(each, names);
  };
  for (ir::Function& function : module.functions) {
    for (ir::Block& block : function.blocks) {
      for (size_t i = 0; i < block.instructions.size(); ++i)
        if (canGo(block.instructions[i]))
          passRecordsOn(module, block.instructions[i], block.instructions[i + 1]);
      std::erase_if(block.instructions, canGo);
    }
  }
  std::map<const ir::Symbol*, const ir::Symbol*> copies;
  for (const std::string& name : names)
    if (const ir::Function* function = transform::findFunction(module, name))
      copies[function] = &emptyCopyOf(module, *function);
  transform::redirect(module, copies);
}

ir::Operand functionOperand(ir::Module& module, const std::string& name, const ir::Type* type) {
  if (ir::Symbol* other = module.find(name); other && other->kind != ir::SymbolKind::Function) {
    if (other->kind == ir::SymbolKind::Variable && module.variables[other->index].source.name.empty())
      module.variables[other->index].source.name = name;
    module.rename(*other, module.freeName(name));
  }
  return transform::addressOf(module, transform::declareWithType(module, name, type));
}

} // namespace brownout::strategies
