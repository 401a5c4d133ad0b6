#pragma once

#include "faults/worker.h"

#include <unordered_map>

namespace brownout::faults {

/// Flips each bit of each value that the golden run produces.
class RegisterWorker final : public Worker {
public:
  /// A value that the filters let through.
  struct Value {
    const machine::Step* producer = nullptr; ///< Null if there is none.
    uint64_t step = 0;
    uint64_t bits = 0;
    machine::Pc userPc = 0;
    std::optional<machine::Offset> loadedFrom;
  };

  explicit RegisterWorker(Campaign& campaign);

  void sweep(Stretch part, Tally& tally) override;

  Follower& follower() { return follower_; }
  Value takeStep();
  /// Tries bits of the value that the last step gave.
  void tryBits(const Value& value, uint64_t begin, uint64_t end, Tally& tally);

private:
  [[nodiscard]] std::string variableOf(const Value& value) const;

  Campaign& campaign_;
  Injector injector_;
  Follower follower_;
  std::unordered_map<const machine::Step*, bool> isEverRead_;
};

} // namespace brownout::faults
