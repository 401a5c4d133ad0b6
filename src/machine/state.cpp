#include "machine/state.h"

#include "machine/stages.h"
#include "support/error.h"

#include <llvm/ADT/StringRef.h>

namespace brownout::machine {

std::string toString(Point point) {
  return point.position == 0 ? fmt::format("{}", point.step)
                             : fmt::format("{}.{}", point.step, point.position);
}

Point parsePoint(std::string_view text, std::string_view option) {
  const auto [step, position] = llvm::StringRef(text).trim().split('.');
  Point point;
  if (step.getAsInteger(10, point.step) ||
      (text.find('.') != std::string_view::npos && position.getAsInteger(10, point.position)))
    throw Error("{} {}: a point is a step, such as 120, or a step and a word of its write, such as 120.1",
                option, text);
  return point;
}

State::State(const Program& program)
    : program(&program), memory(program), nextSamples(program.samples.size()),
      fixedSamples(program.samples.size()), outputStates(program.options.outputs.size()) {
  if (program.tariff && program.tariff->barrier)
    writtenBlocks.resize(program.tariff->barrier->blocksIn(program.map.size) + 1);
  interruptsTaken.resize(program.handlers.size());
  inputsRead.resize(program.samples.size());
  boot(*this);
}

} // namespace brownout::machine
