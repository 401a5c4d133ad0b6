#pragma once

#include "machine/state.h"
#include "machine/trace.h"

#include <cstring>
#include <optional>
#include <span>
#include <string>

namespace brownout::machine {

/// What happened between one point and the next.
struct Effects {
  std::optional<Offset> wroteNvm;
  bool changedNvm = false;
  bool changedOutsideStack = false;
  /// It touched memory that a checkpoint here would not restore, or moved the stack pointer.
  bool dependsOnCheckpoint = false;
  bool usedIo = false;
  bool checkpointed = false;
};

/// A step's way to memory and the outside: checks, tears and traces each access. Methods throw Trap.
class Bus {
public:
  /// With `effects`, a wide write is left pending, to be made a word at a time.
  Bus(State& state, Tracer* tracer, Effects* effects = nullptr)
      : state(state), map(state.program->map), tracer_(tracer), effects_(effects) {}

  State& state;
  const MemoryMap& map;
  Pc pc = 0;                       ///< The step under way.
  bool writesSeveralTimes = false; ///< Set by a step that does, so that it can be stopped between them.

  const uint8_t* read(Address address, uint64_t size, bool isPrivate = false) {
    const Offset offset = check(address, size, false);
    if (tracer_ || effects_)
      observe(offset, size, nullptr, isPrivate);
    return state.memory.data() + offset;
  }
  /// An integer of the pointer's width.
  Word readWord(Address address);
  /// The bytes before the first zero byte, and no more than `maxLength`.
  std::string readString(Address address, uint64_t maxLength);

  /// `bytes` may lie in the state's memory.
  void write(Address address, std::span<const uint8_t> bytes, bool isPrivate = false);
  void copy(Address to, Address from, uint64_t size);
  void fill(Address to, uint8_t byte, uint64_t size);
  /// A write that is known to be permitted and that cannot tear.
  void writeWhole(Offset offset, std::span<const uint8_t> bytes, bool isPrivate = false);
  void writeNextPendingWord();

  /// Nothing is touched, or checked, when the size is zero.
  [[nodiscard]] Offset check(Address address, uint64_t size, bool isWrite) const {
    if (size == 0)
      return 0;
    if (!map.permits(address, size, isWrite))
      throw Trap{isWrite ? TrapKind::BadWrite : TrapKind::BadRead, address};
    return address - map.origin;
  }

  void note(TraceEvent::Kind kind, uint32_t subject);
  /// The step has booted the device.
  void noteReset() {
    if (effects_)
      effects_->changedOutsideStack = true;
  }
  void emit(uint32_t channel, std::string text);

  /// Reports an access that is about to be made. `written` is null for a read.
  void observe(Offset offset, uint64_t size, const uint8_t* written, bool isPrivate);

private:
  void noteEffects(Offset offset, uint64_t size, const uint8_t* written);

  Tracer* tracer_;
  Effects* effects_;
};

} // namespace brownout::machine
