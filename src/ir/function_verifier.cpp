// The rules that span a function: its blocks, its phis, and definitions before uses.
#include "ir/dominators.h"
#include "ir/names.h"
#include "ir/typing.h"
#include "ir/verifier.h"

#include <algorithm>
#include <set>

namespace brownout::ir {
namespace {

bool areEqual(const Constant* a, const Constant* b);

bool areSameValue(const Operand& a, const Operand& b) {
  return a.isLocal() || b.isLocal() ? a.value == b.value : areEqual(a.constant, b.constant);
}

bool areEqual(const Constant* a, const Constant* b) {
  if (a == b)
    return true;
  if (a->kind != b->kind || a->type != b->type)
    return false;
  if (a->kind != ConstantKind::Expression)
    return a->bits == b->bits && a->text == b->text && a->symbol == b->symbol && a->block == b->block &&
           std::ranges::equal(a->elements, b->elements, areEqual);
  const Instruction& first = *a->expression;
  const Instruction& second = *b->expression;
  return first.opcode == second.opcode && first.predicate == second.predicate &&
         first.subject == second.subject && first.indices == second.indices &&
         std::ranges::equal(first.operands, second.operands, areSameValue);
}

std::string mention(const std::string& name) {
  return fmt::format("%{}", isNumber(name) ? name : spellName(name));
}

Intrinsic intrinsicAt(const Operand& operand) {
  const Constant* constant = operand.constant;
  if (!constant || constant->kind != ConstantKind::Symbol || constant->symbol->kind != SymbolKind::Function)
    return Intrinsic::None;
  return static_cast<const Function*>(constant->symbol)->intrinsic;
}

class FunctionVerifier {
public:
  FunctionVerifier(TypeTable& types, const Function& function)
      : types_(types), function_(function), definitions_(function.values.size()),
        predecessors_(function.blocks.size()) {}

  void run() {
    checkSignature();
    forEachInstruction([&](const Instruction& instruction) { checkPlacement(instruction); });
    const Dominators dominators(function_);
    forEachInstruction([&](const Instruction& instruction) {
      checkTypes(instruction);
      checkUses(instruction, dominators);
      if (instruction.opcode == Opcode::Phi)
        checkIncoming(instruction);
      else if (instruction.opcode == Opcode::Switch)
        checkCases(instruction);
    });
  }

private:
  struct Place {
    BlockId block = none;
    uint32_t index = 0;
  };

  template <typename Check>
  void forEachInstruction(Check check) {
    try {
      for (here_.block = 0; here_.block < function_.blocks.size(); ++here_.block) {
        const Block& block = function_.blocks[here_.block];
        here_.index = 0;
        if (block.instructions.empty())
          throw Defect("the block {} is empty", mention(block.name));
        for (; here_.index < block.instructions.size(); ++here_.index)
          check(block.instructions[here_.index]);
      }
    } catch (Defect& defect) {
      defect.block = here_.block;
      defect.instruction = here_.index;
      throw;
    }
  }

  [[nodiscard]] bool isParameter(ValueId value) const { return value < function_.parameters.size(); }

  void checkSignature() const {
    if (function_.intrinsic != Intrinsic::None)
      throw Defect("an intrinsic cannot be defined");
    const auto parameters = function_.type->parameters();
    for (size_t i = 0; i < parameters.size(); ++i) {
      checkValueType(*parameters[i]);
      checkParameter(*parameters[i], function_.parameters.at(i));
    }
    if (function_.type->result().kind != TypeKind::Void)
      checkValueType(function_.type->result());
  }

  void checkPlacement(const Instruction& instruction) {
    const std::vector<Instruction>& siblings = function_.blocks[here_.block].instructions;
    if (instruction.isTerminator() != (here_.index + 1 == siblings.size()))
      throw Defect("a block must end with a terminator, such as br or ret, and have no other");
    if (instruction.opcode == Opcode::Phi && here_.block == 0)
      throw Defect("the entry block cannot have a phi");
    if (instruction.opcode == Opcode::Phi && here_.index > 0 &&
        siblings[here_.index - 1].opcode != Opcode::Phi)
      throw Defect("a phi must come before the other instructions of its block");
    for (const BlockId target : instruction.blocks) {
      if (target >= function_.blocks.size())
        throw Defect("this refers to a block that does not exist");
      if (instruction.isTerminator() && target == 0)
        throw Defect("nothing may branch to the entry block");
      if (instruction.isTerminator())
        predecessors_[target].push_back(here_.block);
    }
    if (instruction.result == none)
      return;
    if (isParameter(instruction.result) || definitions_.at(instruction.result).block != none)
      throw Defect("{} is defined twice", mention(function_.values[instruction.result].name));
    definitions_[instruction.result] = here_;
  }

  void checkTypes(const Instruction& instruction) {
    const Type* result = resultType(types_, instruction);
    const bool isVoid = result->kind == TypeKind::Void;
    if (result != instruction.type || isVoid != (instruction.result == none) ||
        (!isVoid && function_.values[instruction.result].type != result))
      throw Defect("the result of this {} must have the type {}", spelling(instruction.opcode),
                   toString(*result));
    if (!isVoid && !(result->kind == TypeKind::Token && instruction.intrinsic == Intrinsic::Unknown))
      checkValueType(*result);
    if (instruction.opcode == Opcode::Call && instruction.intrinsic != intrinsicAt(instruction.callee()))
      throw Defect("this call is marked as another intrinsic than its callee");
    if (instruction.opcode != Opcode::Ret)
      return;
    const Type* returned = instruction.operands.empty() ? result : instruction.operands[0].type;
    if (returned != &function_.type->result())
      rejectOperand(0, "this function returns {}, not {}", toString(function_.type->result()),
                    toString(*returned));
  }

  void checkUses(const Instruction& instruction, const Dominators& dominators) const {
    const bool isCall = instruction.subject && instruction.subject->kind == TypeKind::Function;
    for (size_t i = 0; i < instruction.operands.size(); ++i) {
      const Operand& operand = instruction.operands[i];
      const bool isSpecial =
          operand.type->kind == TypeKind::Metadata || operand.type->kind == TypeKind::Token;
      if (!isSpecial || instruction.intrinsic == Intrinsic::None)
        checkValueType(*operand.type);
      // A phi reads its operand at the end of the block that it comes from.
      checkUse(operand, i, instruction.opcode == Opcode::Phi ? Place{instruction.blocks[i], none} : here_,
               dominators);
      if (!(isCall && &operand == &instruction.callee()) && !operand.isLocal() &&
          (operand.constant->kind == ConstantKind::Assembly ||
           (operand.constant->kind == ConstantKind::Symbol &&
            operand.constant->symbol->name.starts_with("llvm."))))
        rejectOperand(i, "the address of an intrinsic cannot be taken");
    }
    if (instruction.annotations)
      for (const OperandBundle& bundle : instruction.annotations->bundles)
        for (const Operand& operand : bundle.operands)
          checkUse(operand, none, here_, dominators);
  }

  void checkUse(const Operand& operand, size_t position, Place use, const Dominators& dominators) const {
    const Type* actual = operand.isLocal() ? function_.values.at(operand.value).type : operand.constant->type;
    if (actual != operand.type)
      rejectOperand(position, "{} has the type {}, not {}",
                    operand.isLocal() ? mention(function_.values[operand.value].name) : "this constant",
                    toString(*actual), toString(*operand.type));
    if (!operand.isLocal() || isParameter(operand.value))
      return;
    const Place definition = definitions_[operand.value];
    if (definition.block == none ||
        !(definition.block == use.block ? definition.index < use.index || !dominators.isReachable(use.block)
                                        : dominators.dominates(definition.block, use.block)))
      rejectOperand(position, "{} is not defined on every path to this use",
                    mention(function_.values[operand.value].name));
  }

  void checkIncoming(const Instruction& phi) const {
    std::vector<std::pair<BlockId, size_t>> entries;
    entries.reserve(phi.blocks.size());
    for (size_t i = 0; i < phi.blocks.size(); ++i)
      entries.emplace_back(phi.blocks[i], i);
    std::ranges::sort(entries);
    // Predecessors were gathered in block order, so both lists are sorted.
    const std::vector<BlockId>& edges = predecessors_[here_.block];
    for (size_t i = 0; i < std::max(edges.size(), entries.size()); ++i) {
      if (i == entries.size() || (i < edges.size() && edges[i] < entries[i].first))
        throw Defect("this phi has no value for an edge from {}", mention(function_.blocks[edges[i]].name));
      const auto [block, position] = entries[i];
      if (i == edges.size() || edges[i] != block)
        rejectOperand(position, "this phi has a value for an edge from {} that does not exist",
                      mention(function_.blocks[block].name));
      if (i > 0 && entries[i - 1].first == block &&
          !areSameValue(phi.operands[position], phi.operands[entries[i - 1].second]))
        rejectOperand(position, "this phi has two different values for {}",
                      mention(function_.blocks[block].name));
    }
  }

  static void checkCases(const Instruction& instruction) {
    std::set<std::vector<Word>> seen;
    for (size_t i = 1; i < instruction.operands.size(); ++i) {
      const Constant* value = instruction.operands[i].constant;
      if (!value || value->kind != ConstantKind::Scalar)
        rejectOperand(i, "a case must be an integer literal");
      if (!seen.insert(value->bits).second)
        rejectOperand(i, "this case appears twice");
    }
  }

  TypeTable& types_;
  const Function& function_;
  std::vector<Place> definitions_;
  std::vector<std::vector<BlockId>> predecessors_;
  Place here_;
};

} // namespace

void verifyFunction(TypeTable& types, const Function& function) {
  FunctionVerifier(types, function).run();
}

} // namespace brownout::ir
