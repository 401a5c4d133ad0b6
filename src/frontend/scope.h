#pragma once

#include "frontend/outline.h"
#include "frontend/syntax.h"
#include "ir/module.h"

#include <llvm/ADT/StringMap.h>

namespace brownout::frontend {

/// What the readers of one text share: the module that it goes into, and what its global names mean there.
struct Scope {
  struct Binding {
    ir::Symbol* symbol = nullptr;
    bool isOurs = true; ///< False if the module's own symbol stands and the text's version is to be skipped.
  };

  /// Gives each symbol and attribute group of the outline its place in the module.
  Scope(ir::Module& into, const Outline& textOutline, Scanner& textScanner, Syntax& sideSyntax, bool library);

  /// Takes a `@name` token. Throws TextFault if the text does not declare it.
  [[nodiscard]] Binding bindingOf(std::string_view name) const;

  ir::Module& module;
  const Outline& outline;
  Scanner& scanner;
  Syntax& side; ///< For parsing a definition out of turn.
  bool isLibrary;
  llvm::StringMap<Binding> symbols;
  llvm::StringMap<size_t> attributeGroups; ///< From `#N` to an index in the module.
};

} // namespace brownout::frontend
