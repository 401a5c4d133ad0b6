#pragma once

#include "ir/module.h"

#include <algorithm>

namespace brownout::transform {

inline bool callsOneOf(const ir::Instruction& instruction, const auto& names) {
  if (instruction.opcode != ir::Opcode::Call)
    return false;
  const ir::Constant* callee = instruction.callee().constant;
  return callee && callee->kind == ir::ConstantKind::Symbol &&
         std::ranges::find(names, callee->symbol->name) != std::end(names);
}

} // namespace brownout::transform
