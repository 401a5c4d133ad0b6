// A program running on a circuit: the things that a strategy can do, each of which takes time and energy and
// can be cut short.
#pragma once

#include "energy/circuit.h"
#include "energy/logbook.h"
#include "energy/saver.h"
#include "energy/setup.h"
#include "energy/stand_in.h"
#include "faults/recovery.h"
#include "faults/watchdog.h"

namespace brownout::energy {

class Board {
public:
  Board(const Setup& setup, const SimulationOptions& options);

  const Setup& setup;
  Circuit circuit;
  Saver saver;
  machine::State state;
  StandIn standIn;
  Logbook logbook;

  /// What to run up to: whichever comes first.
  struct Goal {
    double volts = 0; ///< The voltage is down to this.
    uint64_t ticks = machine::never;
    bool isSite = false; ///< Just after the next one.
  };

  // Each of these returns whether it was done with the power still on and the program still running.
  bool runUntil(const Goal& goal);
  bool spend(Price price, Use use);
  /// With one buffer, a save that is cut short loses the one before.
  bool save(bool hasOneBuffer = false);
  /// Runs `wait`, which sleeps on the circuit, and then wakes.
  bool sleep(const std::function<void()>& wait);
  /// Waits for the voltage, boots, and restores the checkpoint if there is one.
  bool powerUp();

  /// Call it once the voltage is gone. The state is then the one that the next boot goes on from.
  void fail();

  /// Enters the hook of a runtime in the device.
  void interruptAtThreshold();

  [[nodiscard]] bool hasCheckpoint() const { return recovery_.hasCheckpoint(); }
  [[nodiscard]] bool hasUnsavedWork() const { return unsaved_.ticks > 0; }
  /// The time that saved work has taken. It grows exactly when a checkpoint makes progress.
  [[nodiscard]] uint64_t savedTicks() const { return savedTicks_; }
  [[nodiscard]] uint64_t checkpoints() const { return logbook.result.checkpoints; }
  [[nodiscard]] uint64_t setbacks() const { return logbook.result.failures + sleeps_; }

  SimulationResult finish(Progress progress) &&;

private:
  /// Since the last checkpoint or recovery.
  struct Work {
    uint64_t steps = 0;
    uint64_t ticks = 0;
    double joules = 0;
  };

  machine::Stop runStretch(machine::Limits limits);
  double payForWork(Price price, double floor);
  void moveFromWork(Price price, Use use);
  void sleepUntilInterrupt(double floor);
  void findHalt(const machine::State& before, uint64_t limit);
  [[nodiscard]] bool isNearGoldenHalt() const;
  bool payForNextPoint(Price price, double floor);
  void loseWorkSince(Work kept);
  Transfer moveLogToSaving();

  Price sitePrice_;
  faults::Recovery recovery_;
  faults::Watchdog watchdog_;
  std::optional<machine::State> beforeStretch_; ///< Only if the program ends by halting.
  std::vector<machine::Pc> haltedAt_;

  /// What has been drawn for the next point. A long step, such as a division in software, can be interrupted.
  Price prepaid_;
  Price savedPrepaid_;
  /// What is left of a sleep that the program has asked for, and that the machine has already skipped.
  double sleepOwed_ = 0;
  double savedSleepOwed_ = 0;
  Transfer restore_;
  Transfer undo_;
  Work unsaved_;
  uint64_t savedSteps_ = 0;
  uint64_t savedTicks_ = 0;
  uint64_t lostTicks_ = 0;
  uint64_t sleeps_ = 0;
  bool bootedAgain_ = false;
};

} // namespace brownout::energy
