#include "jit/compiled_program.h"

#include "jit/emitter.h"

#include <algorithm>

namespace brownout::jit {
namespace {

/// Compiling a unit takes about as long as interpreting this many steps, and so many more for each
/// instruction.
constexpr uint64_t stepsToCompileUnit = 1'200'000;
constexpr uint64_t stepsToCompileInstruction = 22'000;

} // namespace

CompiledProgram::CompiledProgram(const machine::Program& program, const Plan& plan, Mode mode)
    : program_(program), plan_(plan), mode_(mode), functions_(program.code.functions.size()),
      callTable_(functions_.size()) {
  for (uint32_t i = 0; i < callTable_.size(); ++i) {
    const machine::FunctionCode& code = program.code.functions[i];
    const bool isCallable = plan.isCompiled[i] && !program.callees[i].endsRun;
    callTable_[i].signature = isCallable ? plan.signatureOf(*code.function->type) : ir::none;
    callTable_[i].localsSize = code.localsSize;
    wholeCost_ += plan.isCompiled[i] ? stepsToCompileUnit + costOf(i) : 0;
  }
}

const CompiledFunction& CompiledProgram::require(uint32_t function) {
  const std::lock_guard lock(compiling_);
  if (!find(function))
    compile(withCompanions(function, UINT64_MAX, 1), true);
  return *find(function);
}

void CompiledProgram::noteInterpreted(uint32_t function, uint64_t steps, uint64_t clock, uint64_t ahead) {
  std::atomic<uint64_t>& interpreted = functions_[function].interpreted;
  interpreted += steps;
  const auto haste = [&] { return find(function) ? 1 : hasteOf(clock, ahead); };
  const auto pays = [&] {
    return haste() * static_cast<double>(interpreted) >=
           static_cast<double>(stepsToCompileUnit + costOf(function));
  };
  if (!pays())
    return;
  const std::lock_guard lock(compiling_);
  if (!pays())
    return;
  if (const CompiledFunction* code = find(function); !code)
    compile(withCompanions(function, 4 * stepsToCompileUnit, haste()), true);
  else if (code->speculates)
    compile({function}, false);
}

uint64_t CompiledProgram::costOf(uint32_t function) const {
  // Traced code takes longer to compile, and a priced step longer to interpret.
  return stepsToCompileInstruction * plan_.sizes[function] * (mode_ >= Mode::Tracing ? 2 : 1) /
         (program_.tariff ? 2 : 1);
}

double CompiledProgram::hasteOf(uint64_t clock, uint64_t ahead) const {
  // Once a run is this long the interpreter is the slower engine, and waiting only spares rare functions.
  const double unforeseen = clock > wholeCost_ ? 8 : 1;
  // The bounds limit what a wrong forecast costs.
  return ahead == 0
             ? unforeseen
             : std::clamp(static_cast<double>(ahead) / static_cast<double>(clock + 1), unforeseen / 2, 64.0);
}

/// Adds the callees that are well on their way to being compiled, or are cheaper than a unit of their own.
/// `allowance` limits the cost of those that interpreting has not yet paid for.
std::vector<uint32_t> CompiledProgram::withCompanions(uint32_t function, uint64_t allowance,
                                                      double haste) const {
  const machine::Code& code = program_.code;
  std::vector<uint32_t> unit{function};
  for (size_t i = 0; i < unit.size(); ++i) {
    for (Pc pc = code.functions[unit[i]].entry; pc < code.functions[unit[i]].end; ++pc) {
      if (plan_.handling[pc] != Handling::DirectCall)
        continue;
      const uint32_t callee = code.calls[code.steps[pc].detail].callee;
      const uint64_t unearned =
          costOf(callee) -
          std::min(costOf(callee),
                   static_cast<uint64_t>(4 * haste * static_cast<double>(functions_[callee].interpreted)));
      if (find(callee) || unearned > std::min(allowance, stepsToCompileUnit) ||
          std::ranges::find(unit, callee) != unit.end())
        continue;
      allowance -= unearned;
      unit.push_back(callee);
    }
  }
  return unit;
}

void CompiledProgram::compile(const std::vector<uint32_t>& functions, bool speculates) {
  codegen::HostCompiler compiler;
  ModuleEmitter emitter(program_, plan_, mode_, callTable_, speculates, compiler.module());
  emitter.emit(functions);

  Unit& unit = units_.emplace_back();
  unit.exits = std::move(emitter.exits);
  std::vector<codegen::RuntimeSymbol> symbols = routines();
  symbols.insert(symbols.end(), {{exitTableName, unit.exits.data()}, {callTableName, callTable_.data()}});
  compiler.compile(symbols);
  unit.code = compiler.code();

  const auto* entries = static_cast<const EntryRow*>(compiler.address(entryTableName));
  for (size_t i = 0; i < functions.size(); ++i) {
    const uint32_t function = functions[i];
    callTable_[function].code = entries[i].function;
    functions_[function].interpreted = 0;
    functions_[function].code = &unit.functions.emplace_back(
        CompiledFunction{entries[i], speculates, emitter.planOf(function).resumptions});
  }
}

} // namespace brownout::jit
