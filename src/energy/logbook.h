#pragma once

#include "energy/circuit.h"
#include "energy/witness.h"

#include <unordered_map>

namespace brownout::energy {

/// Counts and lists what happens in a run on a supply.
class Logbook {
public:
  Logbook(Circuit& circuit, const machine::State& state, bool recordsEvents)
      : circuit_(circuit), state_(state), recordsEvents_(recordsEvents) {}

  SimulationResult result;
  Witness witness;

  void note(Event::Kind kind, uint64_t bytes = 0);

  // For a runtime in the device, which saves and restores for itself.
  /// It has saved the registers. The save is whole once the program goes on.
  Witness::Mark beginGuestSave();
  void endGuestSave(bool isWhole) {
    if (std::exchange(isInGuestSave_, false))
      note(isWhole ? Event::Kind::Save : Event::Kind::SaveCutShort);
  }
  void noteGuestRestore(std::optional<Witness::Mark> mark);

private:
  Circuit& circuit_;
  const machine::State& state_;
  bool recordsEvents_;
  bool isInGuestSave_ = false;
  std::unordered_map<machine::Pc, uint32_t> placeOfPc_;
};

} // namespace brownout::energy
