// Checkpoints and power failures.
#pragma once

#include "machine/state.h"

#include <cstdint>
#include <vector>

namespace brownout::machine {

/// The registers and the volatile memory in use: globals, the heap, and the stack down to the stack pointer.
class Checkpoint {
public:
  /// Takes the place of what was saved before.
  void save(const State& state);
  [[nodiscard]] bool exists() const { return !processor_.frames.empty(); }
  void clear() { processor_.frames.clear(); }

  /// Cuts the power, then restores this checkpoint or, if none was saved, boots again.
  void failAndRecover(State& state) const;

private:
  Processor processor_;
  std::vector<Range> ranges_;
  std::vector<uint8_t> bytes_;
};

} // namespace brownout::machine
