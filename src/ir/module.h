// The SSA model of a whole program.
#pragma once

#include "ir/instruction.h"
#include "ir/source.h"
#include "ir/target.h"
#include "ir/type.h"

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace brownout::ir {

enum class SymbolKind : uint8_t { Function, Variable, Alias };

struct Symbol {
  SymbolKind kind;
  uint32_t index = 0;  ///< In the module's list of its kind.
  std::string name;    ///< Decoded, without the `@`.
  std::string linkage; ///< As LLVM spells it; empty for an external definition.
  std::string section;
  uint64_t alignment = 0; ///< 0 if not given.
  bool inLibrary = false; ///< From the guest C library rather than the user's files.

  // Only for printing, as LLVM 22 spells them.
  std::string qualifiers;  ///< What follows the linkage, such as `dso_local unnamed_addr`.
  std::string attributes;  ///< Of a function or variable, such as `nounwind #0`.
  std::string partition;   ///< With its keyword.
  std::string comdat;      ///< With its keyword.
  std::string options;     ///< A function's `gc`; a variable's code model and sanitizer marks.
  std::string attachments; ///< Such as `!dbg !7`.

  [[nodiscard]] bool hasLocalLinkage() const { return linkage == "private" || linkage == "internal"; }
};

struct Variable : Symbol {
  const Type* type = nullptr;
  const Constant* initializer = nullptr; ///< Null for a declaration.
  bool isConstant = false;
  SourceVariable source;
};

struct Alias : Symbol {
  const Constant* target = nullptr;
  const Type* type = nullptr; ///< Of what it names.
};

struct Value {
  const Type* type = nullptr;
  std::string name;
};

/// Phis come first and a terminator last.
struct Block {
  std::string name;
  std::vector<Instruction> instructions;
};

struct Function : Symbol {
  const Type* type = nullptr;
  Intrinsic intrinsic = Intrinsic::None;
  std::vector<ParameterAttributes> parameters;
  std::vector<Value> values; ///< The parameters, then the results of instructions.
  std::vector<Block> blocks; ///< The entry first; none for a declaration.
  /// The C variables that live in memory, by the alloca or `byval` parameter that holds each.
  std::unordered_map<ValueId, SourceVariable> variables;
  LocationId declared = none;
  const Constant* prefix = nullptr;
  const Constant* prologue = nullptr;
  const Constant* personality = nullptr;
  const Constant* resolver = nullptr; ///< Of an `ifunc`, which is otherwise a declaration.

  [[nodiscard]] bool isDefined() const { return !blocks.empty(); }
};

/// Everything points into the module's own deques, so a module stays where it was made.
struct Module {
  /// An empty `dataLayout` means the one that clang gives the triple. Throws Error if the two disagree.
  Module(std::string triple, std::string dataLayout);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  std::string triple;
  Architecture architecture;
  std::string dataLayout;
  TypeTable types;
  std::deque<Function> functions;
  std::deque<Variable> variables;
  std::deque<Alias> aliases;
  std::deque<Constant> constants;
  std::vector<Location> locations;
  std::deque<SourceType> sourceTypes;

  // Only for printing, as LLVM 22 spells them.
  std::deque<Annotations> annotations;
  std::vector<std::string> preamble;        ///< `source_filename`, `module asm` and comdat lines.
  std::vector<std::string> attributeGroups; ///< What `#0`, `#1` and so on stand for.
  std::vector<std::string_view> metadata;   ///< Whole definitions, named and numbered.

  /// Null if there is none.
  [[nodiscard]] const Symbol* find(std::string_view name) const;
  [[nodiscard]] Symbol* find(std::string_view name);

  /// Adds an empty symbol to the list of its kind. The name must be free.
  Symbol& add(SymbolKind kind, std::string name);
  /// `name` if it is free, or else `name` with a suffix.
  [[nodiscard]] std::string freeName(std::string_view name) const;
  void rename(Symbol& symbol, std::string name);

  /// Holds text for as long as the module lives.
  std::string_view keep(std::string text);

private:
  std::unordered_map<std::string_view, Symbol*> symbols_;
  std::deque<std::string> texts_;
};

} // namespace brownout::ir
