// The fast engine.
#pragma once

#include "machine/engine.h"
#include "machine/program.h"

#include <memory>

namespace brownout::jit {

struct Options {
  /// Whether states will be copied, hashed or checkpointed often. Noting what it writes slows the code a
  /// little and makes those cheap.
  bool marksWrites = false;
  /// Interpret each function until that has cost about as much as compiling it would.
  bool waitsUntilItPays = false;
  uint64_t maxSteps = machine::never; ///< What it need not expect a run to outlast.
  /// Steps at which compiled code itself can stop, where the interpreter would otherwise walk up to them.
  std::vector<machine::Pc> extraEntries;
};

/// The program must outlive the engine. Compiles a function on first use, and once more for runs with a
/// tracer.
std::unique_ptr<machine::Engine> makeEngine(const machine::Program& program, const Options& options);

} // namespace brownout::jit
