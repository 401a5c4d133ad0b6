#pragma once

#include "frontend/diagnostic.h"
#include "frontend/scanner.h"
#include "ir/module.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <string_view>
#include <vector>

namespace brownout::frontend {

/// The arrays in initialisers whose parse trees would be large: from each opening bracket to its closing one.
using LongArrays = llvm::DenseMap<Position, Position>;

/// What a text defines, and where, from a pass over its tokens. Anything at the top level may be used before
/// its definition, so this is known before parsing starts.
struct Outline {
  struct Symbol {
    std::string_view name; ///< The token.
    ir::SymbolKind kind = ir::SymbolKind::Function;
    bool isDefinition = true;
    bool isLocal = false;
  };
  struct Metadata {
    std::string_view body; ///< What follows the `=`. Null if the node is only used.
    std::string_view firstUse;
  };

  /// Throws TextFault for stray characters, duplicate definitions, and nesting too deep for the parser's
  /// stack.
  Outline(Scanner& scanner, std::string_view text);

  /// What follows the `=` in the definition of `!N`. Throws TextFault if there is none.
  [[nodiscard]] std::string_view metadataBody(std::string_view id) const;
  /// Throws TextFault if a node is used and never defined.
  void checkMetadataUses() const;

  std::vector<Symbol> symbols;
  llvm::StringMap<std::string_view> types;       ///< By decoded name: the text from the definition on.
  std::vector<std::string_view> attributeGroups; ///< The `#N` of each definition.
  llvm::DenseMap<uint64_t, Metadata> metadata;
  /// The bodies that may be cut short: the last, and those whose brackets do not balance.
  std::vector<std::string_view> suspectMetadata;
  LongArrays longArrays;
};

/// For a use of something that the text does not define, as happens when it is cut off between definitions.
[[noreturn]] void failUndefined(std::string_view name);
[[noreturn]] void failDuplicate(std::string_view name);

} // namespace brownout::frontend
