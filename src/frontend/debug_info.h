#pragma once

#include "frontend/scope.h"

#include <llvm/ADT/DenseMap.h>

#include <unordered_map>

namespace brownout::frontend {

/// Reads the metadata that describes the C source, each node when it is first needed. Every method takes a
/// piece of the text being read: `!N`, or a node written in place. Anything else stands for a node with no
/// fields.
class DebugInfo {
public:
  explicit DebugInfo(Scope& scope) : scope_(scope) {}

  /// Of a DILocation.
  ir::LocationId location(std::string_view reference);
  /// Of a DISubprogram or a variable.
  ir::LocationId declaration(std::string_view reference);
  /// Takes a DIGlobalVariableExpression.
  ir::SourceVariable globalVariable(std::string_view reference);
  /// `isWhole` says that the memory holds the variable as C declares it.
  ir::SourceVariable variable(std::string_view reference, bool isWhole);
  /// Whether a tuple lists a DILocation that is neither in the named function nor inlined into it.
  bool liesOutside(std::string_view tuple, std::string_view function);
  /// The operators and operands of a DIExpression.
  std::vector<std::string_view> operations(std::string_view reference);

private:
  struct Node {
    std::string_view kind;
    std::vector<std::pair<std::string_view, std::string_view>> fields;

    [[nodiscard]] std::string_view operator[](std::string_view name) const;
    [[nodiscard]] uint64_t number(std::string_view name) const;
  };

  [[nodiscard]] std::string_view bodyOf(std::string_view reference) const;
  Node parse(std::string_view body);
  const Node& node(std::string_view reference);
  /// The file and function of a scope or a declaration.
  ir::Location placeOf(std::string_view reference);
  std::string_view keepString(std::string_view literal);
  ir::LocationId add(const ir::Location& location);
  const ir::SourceType* add(ir::SourceType type);
  const ir::SourceType* type(std::string_view reference);
  const ir::SourceType* readType(const Node& description);
  const ir::SourceType* readBasicType(const Node& description);
  const ir::SourceType* readArray(const Node& description);
  const ir::SourceType* readRecord(const Node& description, ir::SourceType::Kind kind);

  /// Remembers what `read` makes of a node, and bounds the recursion, which a cycle would make endless.
  template <typename Value, typename Read>
  Value once(llvm::DenseMap<Position, Value>& known, std::string_view reference, Read read);

  Scope& scope_;
  uint32_t depth_ = 0;
  std::unordered_map<Position, Node> nodes_;
  llvm::DenseMap<Position, ir::LocationId> locations_;
  llvm::DenseMap<Position, ir::Location> places_;
  llvm::DenseMap<Position, const ir::SourceType*> types_;
  llvm::DenseMap<const ir::SourceType*, uint32_t> typeDepths_;
  llvm::DenseMap<Position, std::string_view> strings_;
};

} // namespace brownout::frontend
