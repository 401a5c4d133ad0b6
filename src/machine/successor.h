// Where a branch goes, and what it takes there.
#pragma once

#include "machine/operands.h"
#include "machine/program.h"

namespace brownout::machine {

uint32_t caseTaken(const Code& code, const Step& step, const Word* registers);
uint32_t labelTaken(const Program& program, const Step& step, Address address);

/// Which of its targets a step branches to. `none` if it is no branch, or one to a stray address.
inline uint32_t successorTaken(const Program& program, const Step& step, const Word* registers) {
  const Operands operands(program.code, step, registers);
  switch (step.action) {
  case Action::Jump: return 0;
  case Action::Branch: return *operands[0] != 0 ? 0 : 1;
  case Action::Switch: return caseTaken(program.code, step, registers);
  case Action::IndirectBranch: return labelTaken(program, step, *operands[0]);
  default: return ir::none;
  }
}

void assignPhis(const Code& code, const Edge& edge, Word* registers);

/// Gives the phis of one of a branch's successors their values, and returns its first step.
inline Pc follow(const Code& code, const Step& step, uint32_t successor, Word* registers) {
  const Edge& edge = code.edges[step.detail + successor];
  if (!edge.moves.empty())
    assignPhis(code, edge, registers);
  return edge.target;
}

} // namespace brownout::machine
