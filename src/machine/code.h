// The model laid out for execution: steps numbered across the program, and values given places in a frame.
#pragma once

#include "ir/control_flow.h"
#include "ir/liveness.h"
#include "ir/module.h"
#include "machine/callee.h"
#include "machine/control.h"
#include "machine/memory_map.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace brownout::machine {

using ir::Word;
using Pc = uint32_t; ///< Index into Code::steps.

/// The index of a value's first word in its frame's registers or, with `constantFlag`, in Code::constants.
using Slot = uint32_t;
inline constexpr Slot constantFlag = 1U << 31;

enum class Action : uint8_t {
  Pure,
  Math, ///< An intrinsic of the Math family.
  Nothing,
  Assembly, ///< Harmless assembly that has a result.
  Jump,
  Branch,
  Switch,
  IndirectBranch,
  Return,
  Unreachable,
  Local,    ///< An alloca with a fixed place in the frame.
  Allocate, ///< Any other alloca.
  Load,
  Store,
  Modify,
  CompareExchange,
  VaArg,
  Call,
  Control, ///< Assembly that masks interrupts or sleeps.
  Refuse,
};

struct Step {
  const ir::Instruction* instruction = nullptr;
  Action action = Action::Refuse;
  /// A load or store of a local that is always written before it is read and whose address goes nowhere else.
  bool isPrivate = false;
  Slot result = 0;
  uint32_t operands = 0; ///< Index of the first in Code::operands.
  /// Branches: the first of their Code::edges. Calls: the Code::calls entry. Local: its distance below the
  /// base. Control: the Code::controls entry.
  uint32_t detail = 0;
  uint32_t function = 0;
  ir::BlockId block = 0;
};

/// The way to a successor, with what its phis receive. All the moves read before any writes.
struct Edge {
  struct Move {
    Slot from;
    Slot to;
    uint32_t words;
  };
  Pc target = 0;
  std::vector<Move> moves;
};

/// What a call pushes: from low to high, the return address, the variadic arguments and the `byval` copies.
/// The callee's base is the return address's offset, and its locals lie below that.
struct CallArea {
  struct Item {
    uint32_t argument;
    uint32_t offset; ///< From the base.
    uint32_t size;
    bool isCopy;                ///< The bytes that the argument points to, rather than the argument itself.
    bool redirects;             ///< The callee's parameter points here.
    uint32_t pointerOffset = 0; ///< If not 0, the variadic argument is a pointer to this, and lies there.
  };
  uint64_t size = 0;
  std::vector<Item> items;
};

struct CallSite {
  uint32_t callee = ir::none; ///< `none` if it is only known at run time.
  uint32_t fixedArguments = 0;
  CallArea area;
};

struct LocalVariable {
  ir::ValueId value;
  uint32_t below; ///< Its offset is the frame's base less this.
  uint32_t size;
  const ir::Type* type;
};

struct FunctionCode {
  const ir::Function* function = nullptr;
  std::optional<ir::ControlFlow> flow; ///< Like all that follows, only for a function whose body runs.
  std::optional<ir::Liveness> liveness;
  Pc entry = 0;
  Pc end = 0;
  std::vector<Pc> blockStarts;
  std::vector<Slot> slots; ///< By value.
  uint32_t registerWords = 0;
  uint64_t localsSize = 0;
  std::vector<LocalVariable> locals;
  /// What a `longjmp` back into this function needs. These start as zero and are live everywhere.
  std::vector<ir::ValueId> keptForLongJump;
};

struct Code {
  Code(const ir::Module& module, const MemoryMap& map, const std::vector<Callee>& callees);

  std::vector<FunctionCode> functions;
  std::vector<Step> steps;
  std::vector<Slot> operands;
  std::vector<Word> constants;
  std::vector<Edge> edges;
  std::vector<CallSite> calls;
  std::vector<std::vector<Control>> controls;
  std::vector<Pc> setJumps;

  [[nodiscard]] const Word* at(Slot slot, const Word* registers) const {
    return (slot & constantFlag) != 0 ? constants.data() + (slot ^ constantFlag) : registers + slot;
  }
  [[nodiscard]] const FunctionCode& functionAt(Pc pc) const { return functions[steps[pc].function]; }
  /// The function that a step calls by name. `none` for any other step.
  [[nodiscard]] uint32_t directCallee(const Step& step) const {
    return step.action == Action::Call ? calls[step.detail].callee : ir::none;
  }
  /// The values that may be read from this step on. Locals' addresses follow from the base and are left out.
  [[nodiscard]] std::vector<ir::ValueId> liveValues(Pc pc) const;
};

/// Lays out a call whose first `fixedArguments` arguments go to named parameters.
CallArea layOutCall(const ir::Instruction& call, size_t fixedArguments, const MemoryMap& map);

/// Where the next variadic argument of this alignment lies, at or after `cursor`.
Address alignVariadic(Address cursor, uint64_t alignment, const MemoryMap& map);

} // namespace brownout::machine
