#include "frontend/scope.h"

#include "frontend/literals.h"

namespace brownout::frontend {
namespace {

bool isDefined(const ir::Symbol& symbol) {
  switch (symbol.kind) {
  case ir::SymbolKind::Function: {
    const auto& function = static_cast<const ir::Function&>(symbol);
    return function.isDefined() || function.resolver;
  }
  case ir::SymbolKind::Variable: return static_cast<const ir::Variable&>(symbol).initializer != nullptr;
  case ir::SymbolKind::Alias: break;
  }
  return true;
}

/// The rules of linking, for a name that the module may already have.
Scope::Binding bind(ir::Module& module, const Outline::Symbol& ours, const std::string& name) {
  ir::Symbol* existing = module.find(name);
  if (!existing)
    return {&module.add(ours.kind, name)};
  if (ours.isLocal || (ours.isDefinition && existing->hasLocalLinkage()))
    return {&module.add(ours.kind, module.freeName(name))};
  if (!existing->hasLocalLinkage()) {
    if (!ours.isDefinition || isDefined(*existing))
      return {existing, false};
    if (existing->kind == ours.kind)
      return {existing};
  }
  // What has the name is a local symbol, or a declaration of another kind than its definition.
  module.rename(*existing, module.freeName(name));
  ir::Symbol& added = module.add(ours.kind, name);
  if (!existing->hasLocalLinkage())
    for (ir::Constant& constant : module.constants)
      if (constant.symbol == existing)
        constant.symbol = &added;
  return {&added};
}

} // namespace

Scope::Scope(ir::Module& into, const Outline& textOutline, Scanner& textScanner, Syntax& sideSyntax,
             bool library)
    : module(into), outline(textOutline), scanner(textScanner), side(sideSyntax), isLibrary(library) {
  // Local symbols come last, so that the name one is given on a collision cannot be one that is still to
  // come.
  std::vector<Outline::Symbol> ordered = outline.symbols;
  if (isLibrary)
    std::ranges::stable_partition(ordered, [](const Outline::Symbol& symbol) { return !symbol.isLocal; });
  for (const Outline::Symbol& symbol : ordered) {
    const std::string name = decodeName(symbol.name);
    if (name.empty() || name.find('\0') != std::string::npos)
      fail(at(symbol.name), "a name cannot be empty or hold a zero byte");
    if (symbols.contains(name))
      failDuplicate(symbol.name);
    symbols[name] = bind(module, symbol, name);
  }
  for (const std::string_view group : outline.attributeGroups)
    if (attributeGroups.try_emplace(group, module.attributeGroups.size()).second)
      module.attributeGroups.emplace_back();
}

Scope::Binding Scope::bindingOf(std::string_view name) const {
  const auto found = symbols.find(decodeName(name));
  if (found == symbols.end())
    failUndefined(name);
  return found->second;
}

} // namespace brownout::frontend
