#include "transform/symbols.h"

namespace brownout::transform {
namespace {

const ir::Function* asFunction(const ir::Symbol* symbol) {
  return symbol && symbol->kind == ir::SymbolKind::Function ? static_cast<const ir::Function*>(symbol)
                                                            : nullptr;
}

} // namespace

ir::Function* findFunction(ir::Module& module, std::string_view name) {
  const ir::Function* function = asFunction(module.find(name));
  return function ? &module.functions[function->index] : nullptr;
}

const ir::Function* findDefinition(const ir::Module& module, std::string_view name) {
  const ir::Function* function = asFunction(module.find(name));
  return function && function->isDefined() ? function : nullptr;
}

const ir::Symbol* calledSymbol(const ir::Instruction& instruction) {
  const ir::Constant* callee =
      instruction.opcode == ir::Opcode::Call ? instruction.callee().constant : nullptr;
  return callee && callee->kind == ir::ConstantKind::Symbol ? callee->symbol : nullptr;
}

const ir::Function* calledFunction(const ir::Instruction& instruction) {
  return asFunction(calledSymbol(instruction));
}

ir::Function& declareWithType(ir::Module& module, const std::string& name, const ir::Type* type) {
  if (ir::Function* known = findFunction(module, name))
    return *known;
  ir::Function& function =
      module.functions[module.add(ir::SymbolKind::Function, module.freeName(name)).index];
  function.type = type;
  function.parameters.resize(type->parameters().size());
  return function;
}

ir::Function& declare(ir::Module& module, const std::string& name, const ir::Type* result,
                      const std::vector<const ir::Type*>& parameters) {
  return declareWithType(module, name, module.types.function(result, parameters, false));
}

void redirect(ir::Module& module, const std::map<const ir::Symbol*, const ir::Symbol*>& replacements) {
  for (ir::Constant& constant : module.constants)
    if (const auto found = replacements.find(constant.symbol);
        found != replacements.end() && constant.kind == ir::ConstantKind::Symbol)
      constant.symbol = found->second;
}

} // namespace brownout::transform
