// The one traced run: notes each distinct hazard and where it first shows. Explaining it comes later.
#pragma once

#include "anomalies/findings.h"
#include "faults/hazard_tracer.h"

#include <map>
#include <set>
#include <vector>

namespace brownout::anomalies {

/// What makes two hazards the same, however often a loop runs.
struct HazardKey {
  Kind kind;
  machine::Pc pc;         ///< The user's step that overwrites, repeats or reads.
  machine::Offset target; ///< Where the global, or else the region, begins.

  auto operator<=>(const HazardKey&) const = default;
};

struct Occurrence {
  faults::Point checkpoint; ///< Where a replay would start.
  uint64_t step = 0;
  machine::Offset offset = 0; ///< Of a byte concerned, or an output's channel.
  bool isRegister = false;    ///< Then `offset` is the address of a peripheral register.
};

struct Hazard {
  Occurrence first; ///< The first that changed the value, or else the first.
  bool changed = false;
  uint64_t occurrences = 0;
  uint64_t lastStep = 0; ///< Of the last one counted; in the library, of the user's call.
};

class HazardCollector final : public faults::HazardTracer {
public:
  /// With `asOneWindow`, a dynamic strategy's checkpoint is taken to be at `start` and nowhere else.
  explicit HazardCollector(const machine::State& start, bool asOneWindow = false);

  std::map<HazardKey, Hazard> hazards;
  bool readLeftovers = false; ///< That a failure would have lost.

private:
  struct Call {
    machine::Pc pc;
    machine::Offset callerStackPointer;
    uint64_t step;
  };
  struct StepFacts {
    bool isCall;
    bool inLibrary;
    std::optional<Kind> allocator; ///< What it means if this call leaves the heap changed.
  };
  /// The hazard that a step last met, which it nearly always meets again.
  struct Recent {
    Kind kind = Kind::DataAccess;
    machine::Pc userPc = ir::none;
    machine::Range target;
    Hazard* hazard = nullptr;
  };

  void onOverwrite(const machine::TraceEvent& write, uint64_t step,
                   const faults::Overwritten& overwritten) override;
  void onLeftoverRead(const machine::TraceEvent& read, uint64_t step, uint8_t bytes) override;
  void onLostRead(const machine::TraceEvent& read, uint64_t step) override;
  void onStackPointer(const machine::TraceEvent& move, uint64_t step) override;
  void onEvent(const machine::TraceEvent& event, uint64_t step) override;

  /// The user's last call, and those that the library has made within it. There must be a call.
  [[nodiscard]] std::span<const Call> sinceUserCall() const;
  [[nodiscard]] machine::Pc userPcOf(machine::Pc pc) const;
  [[nodiscard]] Kind kindOf(machine::Offset offset, uint64_t checkpointStep) const;
  [[nodiscard]] faults::Point checkpointBefore(uint64_t step) const {
    return anywhere_ ? faults::Point{step, 0} : windowStart_;
  }
  [[nodiscard]] bool isWithinDepth(uint64_t failure) const;
  /// Whether a failure before this step can go back to a checkpoint rather than boot again.
  [[nodiscard]] bool followsCheckpoint(uint64_t step) const;
  void note(Kind kind, machine::Pc pc, const Occurrence& occurrence, bool changed);

  bool anywhere_;
  std::set<machine::Offset> registersWritten_; ///< In this window.
  faults::Point windowStart_;
  machine::Offset stackPointer_;
  std::vector<Call> calls_;
  std::vector<Recent> recent_; ///< By step.
  std::vector<StepFacts> steps_;
};

/// What a call to this function does to the heap, if it is one of the library's that do anything.
std::optional<Kind> allocatorKind(const ir::Function* function);

} // namespace brownout::anomalies
