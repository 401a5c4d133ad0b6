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

std::string variableNameAt(const State& state, Offset offset) {
  const MemoryMap& map = state.program->map;
  if (map.heap.contains(offset))
    return "heap";
  const std::optional<VariableView> variable = variableAt(state, offset);
  return variable && !variable->name.starts_with('%') ? variable->name
         : map.stack.contains(offset)                 ? "stack"
                                                      : "";
}

std::string contentsText(const State& state, const VariableView& variable) {
  constexpr size_t maxMembers = 128;
  const std::span<const uint8_t> bytes = state.memory.bytes(variable.range);
  const std::vector<uint8_t> isData = dataBits(variable.shape, bytes.size());
  std::string text;
  size_t members = 0;
  for (uint64_t bit = 0; bit < bytes.size() * 8;) {
    if ((isData[bit / 8] >> bit % 8 & 1) == 0) {
      ++bit;
      continue;
    }
    const Member member = memberAt(variable.shape, bit);
    if (member.path.empty())
      return member.text(bytes);
    if (++members > maxMembers)
      return "{" + text + ", ...}";
    text += (text.empty() ? "" : ", ") + member.path + " = " + member.text(bytes);
    bit = member.bitOffset + member.bitSize;
  }
  return "{" + text + "}";
}

} // namespace brownout::machine
