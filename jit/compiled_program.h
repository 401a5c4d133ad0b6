#pragma once

#include "codegen/host_compiler.h"
#include "jit/function_plan.h"
#include "jit/plan.h"
#include "jit/runtime.h"

#include <atomic>
#include <deque>
#include <mutex>
#include <vector>

namespace brownout::jit {

struct CompiledFunction {
  EntryRow entry;
  bool speculates;
  std::unordered_map<Pc, Resumption> resumptions;
};

/// A program's machine code in one mode, which grows as functions prove to be worth compiling. It holds no
/// state of a run, so threads share it.
class CompiledProgram {
public:
  CompiledProgram(const machine::Program& program, const Plan& plan, Mode mode);

  [[nodiscard]] Mode mode() const { return mode_; }
  /// Null if the function has no code yet.
  [[nodiscard]] const CompiledFunction* find(uint32_t function) const {
    return functions_[function].code.load(std::memory_order_acquire);
  }
  /// Compiles the function now, if it has no code.
  const CompiledFunction& require(uint32_t function);
  /// Counts steps that were interpreted for want of code, and compiles the function once that seems to pay.
  /// If it has code already, which must have misjudged, the new code does not speculate. `clock` is how long
  /// the run has been going, and `ahead` how much longer it is expected to, or 0.
  void noteInterpreted(uint32_t function, uint64_t steps, uint64_t clock, uint64_t ahead = 0);

private:
  struct Function {
    std::atomic<const CompiledFunction*> code = nullptr;
    std::atomic<uint64_t> interpreted = 0;
  };
  struct Unit {
    codegen::LinkedCode code;
    std::vector<Exit> exits;
    std::deque<CompiledFunction> functions;
  };

  [[nodiscard]] uint64_t costOf(uint32_t function) const;
  /// The steps that a function is expected to take from now on, for each that it has taken.
  [[nodiscard]] double hasteOf(uint64_t clock, uint64_t ahead) const;
  [[nodiscard]] std::vector<uint32_t> withCompanions(uint32_t function, uint64_t allowance,
                                                     double haste) const;
  void compile(const std::vector<uint32_t>& functions, bool speculates);

  const machine::Program& program_;
  const Plan& plan_;
  Mode mode_;
  std::vector<Function> functions_;
  std::vector<CallRow> callTable_;
  uint64_t wholeCost_ = 0; ///< Of compiling every function, in interpreted steps.
  std::mutex compiling_;
  std::deque<Unit> units_; ///< Code that has been replaced stays, since another thread may be in it.
};

} // namespace brownout::jit
