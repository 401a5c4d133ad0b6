#include "jit/compiled_program.h"

#include "jit/emitter.h"

namespace brownout::jit {

CompiledProgram::CompiledProgram(const machine::Program& program, const Plan& plan, Mode mode) {
  ModuleEmitter emitter(program, plan, mode, compiler_.module());
  emitter.emit();
  exits_ = std::move(emitter.exits);
  compiler_.compile(routines());
  entries_ = static_cast<const EntryRow*>(compiler_.address(entryTableName));
}

} // namespace brownout::jit
