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
  uint32_t index = 0;     ///< In the module's list of its kind.
  std::string name;       ///< Decoded, without the `@`.
  std::string linkage;    ///< As LLVM spells it; empty for an external definition.
  std::string section;
  uint64_t alignment = 0; ///< 0 if not given.
  bool inLibrary = false; ///< From the guest C library rather than the user's files.
};

struct Variable : Symbol {
  const Type* type = nullptr;
  const Constant* initializer = nullptr; ///< Null for a declaration.
  bool isConstant = false;
  SourceVariable source;
};

struct Alias : Symbol {
  const Constant* target = nullptr;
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

  [[nodiscard]] bool isDefined() const { return !blocks.empty(); }
};

/// Everything points into the module's own deques, so a module stays where it was made.
struct Module {
  /// An empty `dataLayout` means the one that clang gives the triple.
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

  /// Null if there is none.
  [[nodiscard]] const Symbol* find(std::string_view name) const;
};

} // namespace brownout::ir
