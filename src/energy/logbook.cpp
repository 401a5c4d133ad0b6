#include "energy/logbook.h"

#include "machine/diagnosis.h"
#include "support/error.h"

namespace brownout::energy {
namespace {

constexpr size_t maxEvents = 5'000'000;

} // namespace

void Logbook::note(Event::Kind kind, uint64_t bytes) {
  switch (kind) {
  case Event::Kind::Save:
    ++result.checkpoints;
    result.checkpointBytes += bytes;
    break;
  case Event::Kind::SaveCutShort: ++result.savesCutShort; break;
  case Event::Kind::Failure: ++result.failures; break;
  case Event::Kind::Restore: ++result.restores; break;
  default: break;
  }
  if (circuit_.waveform)
    circuit_.waveform->count(kind);
  if (!recordsEvents_)
    return;
  if (result.events.size() == maxEvents)
    throw Error("the run has more than the limit of {} events; list them for a shorter one", maxEvents);
  const auto [place, isNew] = placeOfPc_.try_emplace(userPc(state_), result.places.size());
  if (isNew)
    result.places.push_back(placeOf(*state_.program, place->first));
  result.events.push_back({circuit_.now(), static_cast<float>(circuit_.volts()), static_cast<uint32_t>(bytes),
                           place->second, kind});
}

Witness::Mark Logbook::beginGuestSave() {
  endGuestSave(/*isWhole=*/true);
  isInGuestSave_ = true;
  return witness.mark();
}

void Logbook::noteGuestRestore(std::optional<Witness::Mark> mark) {
  witness.noteRestore(mark);
  note(Event::Kind::Restore);
}

} // namespace brownout::energy
