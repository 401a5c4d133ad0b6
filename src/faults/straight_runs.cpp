#include "faults/straight_runs.h"

#include "machine/stint.h"

#include <llvm/ADT/STLExtras.h>

namespace brownout::faults {

std::vector<uint32_t> straightRunLengths(const machine::Program& program) {
  using enum machine::Action;
  const std::vector<machine::Step>& steps = program.code.steps;
  std::vector<uint32_t> lengths(steps.size());
  if (machine::Stint::isNeededBy(program))
    return lengths;
  // Each block ends in a step of another kind.
  for (size_t pc = steps.size(); pc-- > 0;)
    if (llvm::is_contained({Pure, Math, Nothing, Local, Load, Store}, steps[pc].action))
      lengths[pc] = lengths[pc + 1] + 1;
  return lengths;
}

} // namespace brownout::faults
