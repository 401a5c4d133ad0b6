#include "machine/variables.h"

namespace brownout::machine {

VariableView viewOf(const PlacedVariable& global) {
  const ir::Variable& variable = *global.variable;
  return {variable.source.name.empty() ? variable.name : variable.source.name,
          global.range,
          {variable.source.type, variable.type},
          variable.source.declared};
}

std::optional<VariableView> variableAt(const State& state, Offset offset) {
  if (const PlacedVariable* global = state.program->map.variableAt(offset))
    return viewOf(*global);
  for (const Frame& frame : state.processor.frames) {
    if (offset < frame.stackPointer || offset >= frame.base)
      continue;
    const FunctionCode& code = state.program->code.functionAt(frame.pc);
    for (const LocalVariable& local : code.locals) {
      const Range range{frame.base - local.below, frame.base - local.below + local.size};
      if (!range.contains(offset) || local.size != local.type->allocSize)
        continue;
      const auto found = code.function->variables.find(local.value);
      if (found == code.function->variables.end())
        return VariableView{"%" + code.function->values[local.value].name, range, {nullptr, local.type}};
      return VariableView{
          found->second.name, range, {found->second.type, local.type}, found->second.declared};
    }
  }
  return std::nullopt;
}

} // namespace brownout::machine
