#pragma once

#include "codegen/host_compiler.h"
#include "jit/plan.h"
#include "jit/runtime.h"

#include <vector>

namespace brownout::jit {

/// A program's machine code in one mode. It holds no state, so threads share it.
class CompiledProgram {
public:
  CompiledProgram(const machine::Program& program, const Plan& plan, Mode mode);

  [[nodiscard]] const EntryRow& entry(uint32_t function) const { return entries_[function]; }
  [[nodiscard]] std::span<const Exit> exits() const { return exits_; }

private:
  codegen::HostCompiler compiler_;
  std::vector<Exit> exits_;
  const EntryRow* entries_;
};

} // namespace brownout::jit
