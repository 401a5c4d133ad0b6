// Tracers that sum up all they are told, so that two engines can be compared.
#pragma once

#include "faults/hazard_tracer.h"
#include "support/digest.h"

#include <array>

namespace brownout::faults {

class EventDigest {
public:
  Digest digest;
  uint64_t count = 0;

protected:
  void add(const machine::TraceEvent& event, uint64_t step, uint64_t detail = 0) {
    const std::array<uint64_t, 7> fields{
        event.offset, event.pc,
        step,         static_cast<uint64_t>(event.kind),
        event.size,   event.kind == machine::TraceEvent::Kind::Write ? event.flipped : 0,
        detail};
    digest = digest.then(fields.data(), sizeof fields);
    ++count;
  }
};

class TraceDigest final : public machine::Tracer, public EventDigest {
  void observe(std::span<const machine::TraceEvent> events) override {
    for (const machine::TraceEvent& event : events)
      add(event, event.step(horizon));
  }
};

/// Of what is left once the accesses that are no hazard have gone, whether the tracer or a sieve took them.
class HazardDigest final : public HazardTracer, public EventDigest {
public:
  using HazardTracer::HazardTracer;

private:
  void onOverwrite(const machine::TraceEvent& write, uint64_t step, const Overwritten& overwritten) override {
    add(write, step, overwritten.bytes << 16 | overwritten.changed << 8 | overwritten.example);
  }
  void onLeftoverRead(const machine::TraceEvent& read, uint64_t step, uint8_t bytes) override {
    add(read, step, bytes);
  }
  void onLostRead(const machine::TraceEvent& read, uint64_t step) override { add(read, step); }
  void onStackPointer(const machine::TraceEvent& move, uint64_t step) override { add(move, step); }
  void onEvent(const machine::TraceEvent& event, uint64_t step) override { add(event, step); }
};

} // namespace brownout::faults
