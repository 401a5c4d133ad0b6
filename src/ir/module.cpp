#include "ir/module.h"

#include "support/error.h"

#include <utility>

namespace brownout::ir {
namespace {

template <typename List>
Symbol& append(List& list) {
  Symbol& symbol = list.emplace_back();
  symbol.index = static_cast<uint32_t>(list.size() - 1);
  return symbol;
}

} // namespace

Module::Module(std::string targetTriple, std::string layout)
    : triple(std::move(targetTriple)), architecture(architectureOf(triple)),
      dataLayout(layout.empty() ? std::string(defaultDataLayout(architecture)) : std::move(layout)),
      types(dataLayout) {
  const uint32_t expected = TypeTable(defaultDataLayout(architecture)).pointerBits();
  if (types.pointerBits() != expected)
    throw Error("the data layout has {}-bit pointers, but {} has {}-bit pointers", types.pointerBits(),
                triple.empty() ? "x86_64, the target of IR with no triple," : triple, expected);
}

const Symbol* Module::find(std::string_view name) const {
  const auto found = symbols_.find(name);
  return found == symbols_.end() ? nullptr : found->second;
}

Symbol* Module::find(std::string_view name) {
  return const_cast<Symbol*>(std::as_const(*this).find(name));
}

Symbol& Module::add(SymbolKind kind, std::string name) {
  Symbol& symbol = kind == SymbolKind::Function   ? append(functions)
                   : kind == SymbolKind::Variable ? append(variables)
                                                  : append(aliases);
  symbol.kind = kind;
  symbol.name = std::move(name);
  symbols_.emplace(symbol.name, &symbol);
  if (kind == SymbolKind::Function)
    functions.back().intrinsic = intrinsicNamed(symbol.name);
  return symbol;
}

std::string Module::freeName(std::string_view name) const {
  std::string candidate(name);
  for (size_t suffix = symbols_.size(); symbols_.contains(candidate); ++suffix)
    candidate = fmt::format("{}.{}", name, suffix);
  return candidate;
}

void Module::rename(Symbol& symbol, std::string name) {
  symbols_.erase(symbol.name);
  symbol.name = std::move(name);
  symbols_.emplace(symbol.name, &symbol);
}

std::string_view Module::keep(std::string text) {
  return texts_.emplace_back(std::move(text));
}

} // namespace brownout::ir
