// What a run does to the stack and to NVM, as batches of events. Both engines give the same events.
#pragma once

#include "machine/code.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace brownout::machine {

/// Compiled code writes these directly.
struct TraceEvent {
  enum class Kind : uint16_t {
    Read,
    Write,
    Tear,         ///< The step has `offset` more points, inside its writes.
    StackPointer, ///< It moved to `offset`.
    Checkpoint,
    Input,  ///< `offset` says which.
    Output, ///< `offset` is the channel.
    Script,
    // `offset` is the address of a peripheral register. Only the interpreter takes these steps.
    ClearRegisterRead,
    SetRegisterRead, ///< It read something that a failure would have cleared.
    RegisterWrite,
  };
  static constexpr uint32_t maxSize = 8; ///< A longer access is several events.

  Offset offset;
  Pc pc;
  uint32_t countdown; ///< Steps from this one to its batch's horizon.
  Kind kind;
  uint16_t size;
  uint64_t flipped; ///< The bits that a write altered. Other events leave it unset.

  [[nodiscard]] bool isOfRegister() const {
    return kind >= Kind::ClearRegisterRead && kind <= Kind::RegisterWrite;
  }
  [[nodiscard]] uint64_t step(uint64_t horizon) const { return horizon - static_cast<int32_t>(countdown); }
};

/// What a tracer that looks for hazards knows of each byte, by offset. Compiled code keeps it up to date
/// itself, and reports only the accesses that may be hazards. See jit/emit_sieve.cpp.
struct Sieve {
  static constexpr uint32_t maxAccess = 256; ///< In bytes. A longer one is always reported.

  // Above the stack, a byte is stamped with the number of the window.
  uint16_t* readIn;
  uint16_t* writtenFirstIn;
  uint16_t window;
  /// 1 for each byte of the stack that has been written since it was last out of use, and 0 up to `maxAccess`
  /// past its end.
  uint8_t* stackWritten;
};

/// Sees the accesses that end above MemoryMap::watchedBegin, apart from those of a private stack to its
/// return addresses and by the steps marked `isPrivate`.
class Tracer {
public:
  /// One that `seesAll` misses no access, and makes any engine interpret.
  explicit Tracer(bool seesAll = false) : seesAll(seesAll) { reserve(0); }
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  virtual ~Tracer() = default;

  void record(TraceEvent event, uint64_t step) {
    *next++ = {event.offset, event.pc,   static_cast<uint32_t>(horizon - step),
               event.kind,   event.size, event.flipped};
    if (next >= events_.get() + batchSize)
      flush();
  }
  void flush() {
    if (next != events_.get())
      observe({events_.get(), next});
    next = events_.get();
  }
  /// Lets compiled code add this many events with no check for room.
  void reserve(size_t count) {
    flush();
    if (batchSize + count > capacity_) {
      capacity_ = batchSize + count;
      events_ = std::make_unique_for_overwrite<TraceEvent[]>(capacity_);
    }
    next = events_.get();
  }

  TraceEvent* next = nullptr;
  /// Within 2^31 steps of every event not yet flushed. Flush before changing it.
  uint64_t horizon = 0;
  const bool seesAll;
  /// Whether the events not yet flushed have been through the sieve. Flush before changing it.
  bool isSieved = false;

  /// Holds until the next flush. None if the tracer needs every access.
  [[nodiscard]] virtual std::optional<Sieve> sieve() const { return std::nullopt; }

protected:
  virtual void observe(std::span<const TraceEvent> events) = 0;

private:
  static constexpr size_t batchSize = 1024;
  std::unique_ptr<TraceEvent[]> events_; ///< Not cleared, since most of the room is never touched.
  size_t capacity_ = 0;
};

} // namespace brownout::machine
