#pragma once

#include "machine/state.h"
#include "machine/value_text.h"

#include <optional>
#include <string>

namespace brownout::machine {

/// A global, or a local of a live frame.
struct VariableView {
  std::string name;
  Range range;
  VariableShape shape;
  ir::LocationId declared = ir::none;
};

VariableView viewOf(const PlacedVariable& global);
std::optional<VariableView> variableAt(const State& state, Offset offset);
/// Or else "stack" or "heap", or nothing.
std::string variableNameAt(const State& state, Offset offset);

/// Such as `3` or `{[0] = 1, [1] = 2}`. Long ones are cut.
std::string contentsText(const State& state, const VariableView& variable);

} // namespace brownout::machine
