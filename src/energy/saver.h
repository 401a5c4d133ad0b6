// What a strategy's saves and restores copy, and so what they cost.
#pragma once

#include "energy/rates.h"
#include "machine/state.h"
#include "strategies/strategy.h"

#include <vector>

namespace brownout::energy {

struct Transfer {
  uint64_t bytes = 0;
  Price price;
};

class Saver {
public:
  Saver(const machine::Program& program, const supply::Device& device, const strategies::Strategy& strategy);

  struct Copies {
    Transfer save;
    Transfer restore; ///< Apart from undoing the log.
  };

  /// A state is saved just after a site or, by an interrupt, anywhere.
  [[nodiscard]] Copies checkpoint(const machine::State& state);
  /// With nothing to spare for what has not changed.
  [[nodiscard]] Transfer fullSave(const machine::State& state);
  /// What the undo log holds. Its entries cost as much to undo as to make.
  [[nodiscard]] Transfer log(const machine::State& state) const;

  /// These two start afresh on what the write barrier notes.
  void noteSaved(machine::State& state);
  void noteRestored(machine::State& state) const;

private:
  struct Words {
    uint64_t registers = 0;
    uint64_t sram = 0;
    uint64_t nvm = 0;

    [[nodiscard]] uint64_t total() const { return registers + sram + nvm; }
  };

  Words wordsOf(const machine::State& state);
  [[nodiscard]] Transfer saveOf(Words words) const;
  [[nodiscard]] Transfer differentialSave(const machine::State& state, Words words) const;
  [[nodiscard]] Transfer restoreOf(Words words) const;
  uint32_t liveWords(machine::Pc pc);
  [[nodiscard]] uint64_t changedWords(const machine::State& state, machine::Range range) const;

  const machine::Program& program_;
  const machine::MemoryMap& map_;
  const supply::Device& device_;
  const strategies::Strategy& strategy_;
  struct {
    Price frame, saveRegister, restoreRegister, saveSram, restoreSram, copyNvm, scanMarks, logEntry;
  } prices_;
  machine::Range volatileGlobals_; ///< Without the slack after them.
  std::vector<uint32_t> liveWords_;
  /// A differential save fills the older of two buffers, so it also owes what changed before the last save.
  std::vector<uint8_t> writtenBefore_;
  uint64_t saves_ = 0;
};

} // namespace brownout::energy
