// Where a branch goes, and what it takes there.
#pragma once

#include "machine/operands.h"

#include <optional>

namespace brownout::machine {

size_t caseTaken(const Step& step, Operands operands);
std::optional<size_t> labelTaken(const Program& program, const Step& step, Address address);

/// Which of its targets a step branches to. None if it is no branch, or one to a stray address.
inline std::optional<size_t> successorTaken(const Program& program, const Step& step, Operands operands) {
  switch (step.action) {
  case Action::Jump: return 0;
  case Action::Branch: return *operands[0] != 0 ? 0 : 1;
  case Action::Switch: return caseTaken(step, operands);
  case Action::IndirectBranch: return labelTaken(program, step, *operands[0]);
  default: return std::nullopt;
  }
}

void assignPhis(const Code& code, const Edge& edge, Word* registers);

/// Gives the phis of one of a branch's successors their values, and returns its first step.
inline Pc follow(const Code& code, const Step& step, size_t successor, Word* registers) {
  const Edge& edge = code.edges[step.detail + successor];
  if (!edge.moves.empty())
    assignPhis(code, edge, registers);
  return edge.target;
}

} // namespace brownout::machine
