// What a run does to the stack and to NVM, as batches of events. Both engines give the same events.
#pragma once

#include "machine/code.h"

#include <cstdint>
#include <span>
#include <vector>

namespace brownout::machine {

/// Compiled code writes these directly.
struct TraceEvent {
  enum class Kind : uint8_t {
    Read,
    Write,
    StackPointer, ///< It moved to `offset`.
    Checkpoint,
    Input,  ///< `offset` says which.
    Output, ///< `offset` is the channel.
  };
  static constexpr uint32_t maxSize = 16; ///< A longer access is several events.

  Offset offset;
  Pc pc;
  uint32_t countdown; ///< Steps from this one to its batch's horizon.
  Kind kind;
  uint8_t size;
  uint16_t changed; ///< A bit for each byte that a write altered.

  [[nodiscard]] uint64_t step(uint64_t horizon) const { return horizon - static_cast<int32_t>(countdown); }
};

/// Sees the accesses that end at or above the bottom of the stack, apart from the private ones of a volatile
/// stack: its return addresses and the steps marked `isPrivate`.
class Tracer {
public:
  Tracer() { reserve(0); }
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  virtual ~Tracer() = default;

  void record(TraceEvent event, uint64_t step) {
    event.countdown = horizon - step;
    *next++ = event;
    if (next >= events_.data() + batchSize)
      flush();
  }
  void flush() {
    if (next != events_.data())
      observe({events_.data(), next});
    next = events_.data();
  }
  /// Lets compiled code add this many events with no check for room.
  void reserve(size_t count) {
    flush();
    events_.resize(std::max(events_.size(), batchSize + count));
    next = events_.data();
  }

  TraceEvent* next = nullptr;
  /// Within 2^31 steps of every event not yet flushed. Flush before changing it.
  uint64_t horizon = 0;
  /// Points that lie inside writes, in any memory.
  uint64_t tornPoints = 0;

protected:
  virtual void observe(std::span<const TraceEvent> events) = 0;

private:
  static constexpr size_t batchSize = 1024;
  std::vector<TraceEvent> events_;
};

} // namespace brownout::machine
