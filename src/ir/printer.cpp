#include "ir/printer.h"

#include "ir/names.h"
#include "ir/value_printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace brownout::ir {
namespace {

constexpr std::string_view constructorList = "llvm.global_ctors";

/// The section, partition, comdat, alignment and options, in the order that LLVM wants for a function.
std::string spellProperties(const Symbol& symbol, std::string_view separator) {
  return joinPresent({symbol.section.empty() ? "" : fmt::format("section {}", quote(symbol.section)),
                      symbol.partition, symbol.comdat,
                      symbol.alignment == 0 ? "" : fmt::format("align {}", symbol.alignment), symbol.options},
                     separator);
}

class ModulePrinter {
public:
  explicit ModulePrinter(const Module& module) : module_(module) {}

  std::string run() {
    line(fmt::format("target datalayout = {}", quote(module_.dataLayout)));
    if (!module_.triple.empty())
      line(fmt::format("target triple = {}", quote(module_.triple)));
    for (const std::string& text : module_.preamble)
      line(text);
    for (const Type* type : module_.types.namedStructures())
      line(fmt::format("{} = type {}", toString(*type), spellBody(*type)));
    line("");
    printVariables();
    for (const Alias& alias : module_.aliases)
      printGlobal(alias, alias.linkage,
                  fmt::format("alias {}, {}", toString(*alias.type), values_.typed(*alias.target)));
    for (const Function& function : module_.functions)
      printFunction(function);
    line("");
    for (size_t i = 0; i < module_.attributeGroups.size(); ++i)
      if (!module_.attributeGroups[i].empty())
        line(fmt::format("attributes #{} = {{ {} }}", i, module_.attributeGroups[i]));
    for (const std::string_view definition : module_.metadata)
      line(definition);
    return std::move(text_);
  }

private:
  /// A block's text in three parts, since the phis of later blocks may add instructions before its
  /// terminator.
  struct BlockText {
    std::string body;
    std::string forPhis;
    std::string terminator;
  };

  void line(std::string_view text) { text_.append(text) += '\n'; }

  void printGlobal(const Symbol& symbol, std::string_view linkage, std::string_view definition) {
    const std::string head = joinPresent({spellSymbol(symbol), "=", linkage, symbol.qualifiers, definition});
    line(joinPresent(
        {joinPresent({head, spellProperties(symbol, ", "), symbol.attachments}, ", "), symbol.attributes}));
  }

  /// LLVM 22 cannot have a retired expression in an initialiser, so a constructor that runs first stores it.
  void printVariables() {
    const Variable* constructors = nullptr;
    for (const Variable& variable : module_.variables) {
      if (variable.name == constructorList)
        constructors = &variable;
      else
        printVariable(variable);
    }
    if (!lateStores_.empty())
      printLateStores(constructors);
    else if (constructors)
      printVariable(*constructors);
  }

  void printVariable(const Variable& variable) {
    const bool isStoredLate = variable.initializer && isRetired(*variable.initializer);
    printGlobal(
        variable, variable.initializer || !variable.linkage.empty() ? variable.linkage : "external",
        joinPresent({variable.isConstant && !isStoredLate ? "constant" : "global", toString(*variable.type),
                     variable.initializer ? values_.value(*withoutRetired(*variable.initializer, variable, 0))
                                          : ""}));
  }

  const Constant* withoutRetired(const Constant& constant, const Variable& variable, uint64_t offset) {
    if (!isRetired(constant))
      return &constant;
    Constant& standIn = standIns_.emplace_back();
    standIn.type = constant.type;
    if (constant.kind == ConstantKind::Aggregate && !constant.type->isVector()) {
      standIn.kind = ConstantKind::Aggregate;
      for (size_t i = 0; i < constant.elements.size(); ++i)
        standIn.elements.push_back(
            withoutRetired(*constant.elements[i], variable, offset + constant.type->byteOffset(i)));
      return &standIn;
    }
    values_.expandInto(&lateStores_);
    const std::string stored = values_.typed(constant);
    values_.expandInto(nullptr);
    lateStores_ += fmt::format("  store {}, ptr getelementptr (i8, ptr {}, i64 {}), align 1\n", stored,
                               spellSymbol(variable), offset);
    return &standIn;
  }

  void printLateStores(const Variable* constructors) {
    const std::string name = module_.freeName("store.initialisers");
    const Type* known = constructors ? &constructors->type->member(0) : nullptr;
    const std::string entryType = known ? toString(*known) : "{ i32, ptr, ptr }";
    std::string entries = fmt::format("{} {{ i32 0, ptr @{}{} }}", entryType, name,
                                      known && known->count == 2 ? "" : ", ptr null");
    size_t count = 1;
    if (constructors && constructors->initializer) {
      for (const Constant* entry : constructors->initializer->elements)
        entries.append(", ") += values_.typed(*entry);
      count += constructors->initializer->elements.size();
    }
    line(fmt::format("@{} = appending global [{} x {}] [{}]", constructorList, count, entryType, entries));
    line(fmt::format("\ndefine internal void @{}() {{\n{}  ret void\n}}", name, lateStores_));
  }

  std::string spellSignature(const Function& function, const LocalSpellings* locals) {
    std::string parameters;
    for (size_t i = 0; i < function.parameters.size(); ++i)
      parameters.append(i == 0 ? "" : ", ") +=
          joinPresent({toString(*function.type->parameters()[i]), function.parameters[i].text,
                       locals ? fmt::format("%{}", locals->values[i]) : ""});
    const auto labelled = [&](std::string_view label, const Constant* constant) {
      return constant ? fmt::format("{} {}", label, values_.typed(*constant)) : "";
    };
    return joinPresent({function.linkage, function.qualifiers, toString(function.type->result()),
                        fmt::format("{}({})", spellSymbol(function),
                                    joinPresent({parameters, function.type->variadic ? "..." : ""}, ", ")),
                        function.attributes, spellProperties(function, " "),
                        labelled("prefix", function.prefix), labelled("prologue", function.prologue),
                        labelled("personality", function.personality)});
  }

  void printFunction(const Function& function) {
    line("");
    if (function.resolver) {
      printGlobal(function, function.linkage,
                  fmt::format("ifunc {}, {}", toString(*function.type), values_.typed(*function.resolver)));
      return;
    }
    if (!function.isDefined()) {
      line(joinPresent({"declare", function.attachments, spellSignature(function, nullptr)}));
      return;
    }
    const LocalSpellings* locals = values_.enter(&function);
    line(joinPresent({"define", spellSignature(function, locals), function.attachments, "{"}));
    std::vector<BlockText> blocks(function.blocks.size());
    for (size_t i = 0; i < blocks.size(); ++i)
      for (const Instruction& instruction : function.blocks[i].instructions)
        printInstruction(instruction, instruction.isTerminator() ? blocks[i].terminator : blocks[i].body,
                         blocks, *locals);
    for (size_t i = 0; i < blocks.size(); ++i)
      text_ += fmt::format("{}:\n{}{}{}", locals->blocks[i], blocks[i].body, blocks[i].forPhis,
                           blocks[i].terminator);
    line("}");
  }

  void printInstruction(const Instruction& instruction, std::string& code, std::vector<BlockText>& blocks,
                        const LocalSpellings& locals) {
    if (instruction.annotations)
      for (const DebugRecord& record : instruction.annotations->records)
        code += fmt::format("    {}\n", values_.record(record));
    values_.expandInto(&code);
    const std::string text =
        instruction.opcode == Opcode::Phi
            ? fmt::format("%{} = {}", locals.values[instruction.result], spellPhi(instruction, blocks))
            : values_.instruction(instruction);
    values_.expandInto(nullptr);
    code += fmt::format("  {}\n", joinPresent({text, instruction.attachments}, ", "));
  }

  std::string spellPhi(const Instruction& phi, std::vector<BlockText>& blocks) {
    // Two edges from one block must bring the very same value.
    std::map<BlockId, std::string> byBlock;
    std::vector<std::string> incoming;
    for (size_t i = 0; i < phi.operands.size(); ++i) {
      values_.expandInto(&blocks[phi.blocks[i]].forPhis);
      std::string& value = byBlock[phi.blocks[i]];
      if (value.empty())
        value = values_.value(phi.operands[i]);
      incoming.push_back(value);
    }
    return values_.phi(phi, incoming);
  }

  const Module& module_;
  ValuePrinter values_{true};
  std::string text_;
  std::string lateStores_;
  std::deque<Constant> standIns_;
};

} // namespace

std::string print(const Module& module) {
  return ModulePrinter(module).run();
}

std::string print(const Module& /*module*/, const Function& function, const Instruction& instruction) {
  ValuePrinter printer(false);
  printer.enter(&function);
  return printer.instruction(instruction);
}

} // namespace brownout::ir
