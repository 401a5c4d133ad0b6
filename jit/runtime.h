// What compiled code and the engine that calls it share.
//
// A compiled function is `{fuel, result} f(memory, fuel, base, arguments...)`. Negative fuel going in means
// "resume where the context says"; coming out, it means that the stack is unwinding.
#pragma once

#include "codegen/runtime_symbols.h"
#include "jit/meter.h"
#include "machine/state.h"
#include "machine/trace.h"

#include <llvm/ADT/SmallVector.h>

#include <atomic>
#include <cstdint>
#include <vector>

namespace brownout::jit {

/// What compiled code does beyond running the program.
enum class Mode : uint8_t {
  Plain,
  Marking, ///< Marks the pages that it writes, so that states are cheap to copy and hash.
  Tracing, ///< That, and feeds a Tracer.
  Sieving, ///< The same, for one that has a Sieve.
};

/// Steps taken but not yet subtracted from the fuel, and their price.
struct Uncounted {
  uint32_t steps = 0;
  PackedPrice price = 0;
};

/// A place where compiled code can leave.
struct Exit {
  enum class Kind : uint8_t {
    Pause,      ///< Before the step `pc`.
    HandOver,   ///< Before the step `pc`, which the interpreter must take.
    Misjudged,  ///< The same, because a guard failed.
    Uncompiled, ///< At the entry of a function that has no code.
    AfterCall,  ///< The call at `pc` has returned, or its callee is unwinding.
    Trap,
  };
  Kind kind;
  machine::Pc pc;
  Uncounted uncounted;
  machine::TrapKind trap = machine::TrapKind::None;
  machine::Address addressBias = 0; ///< Turns the value that was checked back into the address.
};

inline constexpr size_t maxInlineAccess = 16; ///< In bytes. A routine traces longer ones.
inline constexpr size_t maxInlineEvents = 5;  ///< For one step.

/// How the engine enters a function.
struct EntryRow {
  int64_t (*resume)(void* function, uint8_t* memory, uint64_t base);
  void* function;
};

/// How compiled code calls a function.
struct CallRow {
  std::atomic<void*> code = nullptr;
  uint32_t signature = ir::none; ///< `none` if only the interpreter may call it through a pointer.
  uint32_t localsSize = 0;
};

struct UnwoundFrame {
  const Exit* exit;
  machine::Offset base;
  machine::Offset stackPointer;
  size_t values; ///< Index into Visit::values.
};

/// One stay in compiled code.
struct Visit {
  Visit(machine::State& state, machine::Tracer* tracer, size_t spillWords)
      : state(state), tracer(tracer), spillWords(spillWords) {}

  /// Room for one more frame's values, after the first `used` words.
  machine::Word* spillArea(size_t used) {
    values.resize_for_overwrite(used + spillWords);
    return values.data() + used;
  }

  machine::State& state;
  machine::Tracer* tracer;
  size_t spillWords;                             ///< The most that any frame or result needs.
  llvm::SmallVector<UnwoundFrame, 8> frames;     ///< Innermost first.
  llvm::SmallVector<machine::Word, 2048> values; ///< Only live ones are set.
  machine::Address address = 0;
};

/// Lies just before the state's memory.
struct Context {
  int64_t fuel;     ///< Going in, and after unwinding.
  uint64_t landing; ///< The number of the one to resume at.
  uint64_t resumeStackPointer;
  const machine::Word* resumeRegisters;
  machine::Word*
      spill; ///< Where a leaving frame puts its live values, by slot, and a returning one its result.
  uintptr_t hostStackLimit;
  uint64_t checkpoints;
  uint64_t checkpointLimit;
  machine::TraceEvent* nextEvent;
  PackedPrice budget; ///< What is left of it, at calls and returns.
  uint8_t* writtenBlocks;
  Visit* visit;
  machine::Sieve sieve;
};
static_assert(sizeof(Context) <= machine::Memory::engineSpace);

inline Context* contextOf(uint8_t* memory) {
  return reinterpret_cast<Context*>(memory - sizeof(Context));
}

/// The routines that compiled code calls. Each takes the memory pointer and then 64-bit words.
namespace routine {
inline constexpr const char* leave = "brownout.leave"; ///< exit, fuel, base, stack pointer, address
/// These two trace an access that is too long to trace in line. They take pc, fuel, offset, size, and then:
inline constexpr const char* access = "brownout.access"; ///< the host address of what it will write, or null
inline constexpr const char* fill = "brownout.fill";     ///< the byte
inline constexpr const char* flush = "brownout.flush";   ///< Lets the tracer catch up with its sieve.
} // namespace routine

std::vector<codegen::RuntimeSymbol> routines();

} // namespace brownout::jit
