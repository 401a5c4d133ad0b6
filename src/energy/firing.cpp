#include "energy/firing.h"

#include "energy/routines.h"

#include <algorithm>

namespace brownout::energy {
namespace {

/// Mementos checks for 2.7 V on a device that runs from 3.0 V down to 1.8 V, which leaves this much of a
/// charge.
constexpr double shareBelowThreshold = 0.7;
constexpr double mementosTimerCycles = 20'000;
constexpr double firstAdaptiveCycles = 10'000;
/// Accesses to NVM make a stretch of time dearer than its cycles suggest, but not by more than this.
constexpr double intervalMargin = 4;

std::optional<uint64_t> givenInterval(const Board& board, const SimulationOptions& options) {
  if (!options.intervalSeconds)
    return std::nullopt;
  return ticksIn(std::min(*options.intervalSeconds * board.setup.device.clockHertz, 1e17));
}

double joulesInInterval(const Board& board, uint64_t ticks) {
  return intervalMargin * board.circuit.rates.secondsOf({ticks}) * board.circuit.rates.activeWatts();
}

void saveAtSiteAfter(uint64_t ticks, Board& board) {
  if (board.runUntil({.ticks = ticks}) && board.runUntil({.isSite = true}))
    board.save();
}

class Always final : public Firing {
  void serve(Board& board) override {
    if (board.runUntil({.isSite = true}))
      board.save();
  }
};

class LowVoltage final : public Firing {
public:
  LowVoltage(const Board& board, const SimulationOptions& options, std::optional<uint64_t> timerTicks)
      : timerTicks_(timerTicks), timerJoules_(joulesInInterval(board, timerTicks.value_or(0))) {
    const Circuit& circuit = board.circuit;
    const double charge = circuit.charge();
    volts_ = options.thresholdVolts.value_or(circuit.voltsHolding(shareBelowThreshold * charge));
    share_ = circuit.joulesBetween(volts_, circuit.device.offVolts) / charge;
    if (timerTicks)
      reading_ = circuit.rates.of(routine::callAndCompare) + circuit.rates.of(circuit.device.voltageReading);
  }

private:
  void serve(Board& board) override {
    // Sites above the threshold pay for their readings without stopping the engine.
    const Board::Goal chance =
        timerTicks_ ? Board::Goal{.ticks = *timerTicks_} : Board::Goal{.volts = volts_};
    if (board.runUntil(chance) && board.runUntil({.isSite = true}) && board.spend(reading_, Use::Saving) &&
        board.circuit.volts() <= volts_)
      board.save();
  }
  [[nodiscard]] std::optional<double> thresholdVolts() const override { return volts_; }
  [[nodiscard]] double joulesNeeded(const Demand& demand) const override {
    const double afterLastLook =
        std::min(timerJoules_, demand.rest) + demand.region + joulesOf(reading_) + demand.save;
    return std::max(demand.start + afterLastLook, afterLastLook / share_);
  }

  std::optional<uint64_t> timerTicks_;
  double timerJoules_;
  Price reading_;
  double volts_;
  double share_;
};

class Timer final : public Firing {
public:
  Timer(Board& board, std::optional<uint64_t> ticks)
      : ticks_(ticks ? *ticks : bestInterval(board)),
        givenJoules_(ticks ? joulesInInterval(board, *ticks) : 0) {}

private:
  /// Young's sqrt(2cL), for saves of c cycles and charges of L, but short enough to leave room for one.
  static uint64_t bestInterval(Board& board) {
    const Circuit& circuit = board.circuit;
    const supply::Device& device = circuit.device;
    const double save = circuit.drainOf(board.saver.fullSave(board.state).price);
    const double charge = circuit.charge();
    const double spare = charge - device.boot.joules - 2 * save;
    return ticksIn(std::min(std::sqrt(2 * save * charge), spare / (2 * intervalMargin)) / device.cycleJoules);
  }

  void serve(Board& board) override { saveAtSiteAfter(ticks_, board); }
  [[nodiscard]] double joulesNeeded(const Demand& demand) const override {
    const double least = Firing::joulesNeeded(demand);
    return givenJoules_ > 0 ? least + std::min(givenJoules_, demand.rest) : 2 * least;
  }

  uint64_t ticks_;
  double givenJoules_;
};

class AdaptiveTimer final : public Firing {
public:
  explicit AdaptiveTimer(uint64_t ticks) : ticks_(ticks) {}

private:
  static constexpr unsigned fruitlessBootsToHalve = 2;
  static constexpr uint64_t checkpointsToDouble = 4;

  void start(Board& board) override {
    const uint64_t taken = board.checkpoints() - std::exchange(checkpointsAtBoot_, board.checkpoints());
    fruitlessBoots_ = taken == 0 && board.setbacks() > 0 ? fruitlessBoots_ + 1 : 0;
    if (fruitlessBoots_ >= fruitlessBootsToHalve)
      ticks_ /= 2;
    else if (taken >= checkpointsToDouble)
      ticks_ = 2 * ticks_ + machine::ticksPerCycle;
  }
  void serve(Board& board) override { saveAtSiteAfter(ticks_, board); }

  uint64_t ticks_;
  uint64_t checkpointsAtBoot_ = 0;
  unsigned fruitlessBoots_ = 0;
};

} // namespace

std::unique_ptr<Firing> makeFiring(Board& board, const SimulationOptions& options) {
  using enum strategies::Trigger;
  if (board.state.program->runtime)
    return makeGuestFiring(board, options);
  const std::optional<uint64_t> interval = givenInterval(board, options);
  switch (board.setup.strategy.trigger) {
  case Always: break;
  case LowVoltage: return std::make_unique<energy::LowVoltage>(board, options, std::nullopt);
  case TimerAndLowVoltage:
    return std::make_unique<energy::LowVoltage>(board, options,
                                                interval.value_or(ticksIn(mementosTimerCycles)));
  case Timer: return std::make_unique<energy::Timer>(board, interval);
  case AdaptiveTimer:
    return std::make_unique<energy::AdaptiveTimer>(interval.value_or(ticksIn(firstAdaptiveCycles)));
  case VoltageInterrupt: return makeVoltageInterrupt(board, options, false);
  case CalibratedInterrupt: return makeVoltageInterrupt(board, options, true);
  }
  return std::make_unique<energy::Always>();
}

} // namespace brownout::energy
