#include "machine/ignored_output.h"

#include "machine/source_place.h"
#include "support/error.h"

#include <cctype>
#include <ranges>

namespace brownout::machine {
namespace {

/// A call belongs to its callee, to the function that holds it, and to each place that it was inlined from.
bool belongsTo(const Program& program, const Step& call, const std::string& name) {
  const ir::Module& module = *program.module;
  const uint32_t callee = program.code.directCallee(call);
  if (module.functions[call.function].name == name ||
      (callee != ir::none && module.functions[callee].name == name))
    return true;
  const bool isLine = name.find(':') != std::string::npos || std::isdigit(static_cast<uint8_t>(name[0])) != 0;
  for (ir::LocationId at = call.instruction->location; at != ir::none; at = module.locations[at].inlinedAt)
    if (isLine ? isOnLine(placeOf(module, at), name, "--ignore-output")
               : module.locations[at].function == name)
      return true;
  return false;
}

} // namespace

std::vector<bool> findSilentSteps(const Program& program) {
  const std::vector<Step>& steps = program.code.steps;
  std::vector<bool> silent(program.options.ignoredOutput.empty() ? 0 : steps.size());
  for (const std::string& name : program.options.ignoredOutput) {
    bool matched = false;
    for (Pc pc = 0; pc < steps.size() && !name.empty(); ++pc)
      if (steps[pc].action == Action::Call && belongsTo(program, steps[pc], name))
        matched = silent[pc] = true;
    if (!matched)
      throw Error("--ignore-output {}: the program has no call in such a function or on such a line; give "
                  "FUNCTION or FILE:LINE",
                  name);
  }
  return silent;
}

bool isSilent(const State& state) {
  const std::vector<bool>& silent = state.program->silentSteps;
  if (silent.empty())
    return false;
  for (const Frame& frame : std::views::reverse(state.processor.frames)) {
    // A handler is no part of the code that it interrupts.
    if (frame.interruption != Interruption::None)
      return false;
    if (silent[frame.pc])
      return true;
  }
  return false;
}

} // namespace brownout::machine
