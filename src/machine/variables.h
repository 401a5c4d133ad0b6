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

} // namespace brownout::machine
