// Checkpoints and power failures.
#pragma once

#include "machine/state.h"

#include <cstdint>
#include <string>
#include <vector>

namespace brownout::machine {

/// Loses volatile memory. Registers are lost too: the state must boot or be restored before it runs again.
void cutPower(State& state);

/// The registers, and the regions that the strategy restores: of the stack, the part down to the stack
/// pointer.
class Checkpoint {
public:
  /// Takes the place of what was saved before.
  void save(const State& state);
  [[nodiscard]] bool exists() const { return !processor_.frames.empty(); }
  [[nodiscard]] Offset stackPointer() const { return processor_.frames.back().stackPointer; }

  /// If none was saved, boots again.
  void restore(State& state) const;

private:
  Processor processor_;
  std::vector<Range> ranges_;
  std::vector<uint8_t> bytes_;
  std::vector<std::string> outputStates_;
};

} // namespace brownout::machine
