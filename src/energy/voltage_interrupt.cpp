// Hibernus, Hibernus++ and QuickRecall: save when the voltage falls through a threshold, and sleep.
#include "energy/firing.h"

#include <algorithm>

namespace brownout::energy {
namespace {

class VoltageInterrupt : public Firing {
public:
  /// A designer's margin on the energy of a save.
  static constexpr double margin = 1.1;

  VoltageInterrupt(Board& board, const SimulationOptions& options, double ownMargin = margin)
      : circuit_(board.circuit), saveJoules_(circuit_.drainOf(board.saver.fullSave(board.state).price)),
        saveVolts_(options.thresholdVolts.value_or(circuit_.voltsHolding(ownMargin * saveJoules_))) {
    if (options.thresholdVolts)
      givenShare_ = circuit_.joulesBetween(saveVolts_, device().offVolts) / circuit_.charge();
  }

  void serve(Board& board) override {
    if (!board.runUntil({.volts = saveVolts_}))
      return;
    if (board.hasUnsavedWork() && !board.save(/*hasOneBuffer=*/true))
      onFailedSave();
    else
      board.sleep([&] { recharge(); });
  }

  [[nodiscard]] bool canRun() const override {
    return circuit_.joulesBetween(highestWakingVolts(), saveVolts_) >
           circuit_.drainOf(circuit_.rates.of(device().wake));
  }
  [[nodiscard]] std::optional<double> thresholdVolts() const override { return saveVolts_; }
  [[nodiscard]] double joulesNeeded(const Demand& demand) const override {
    const double above = demand.start + device().wake.joules + demand.region;
    return givenShare_ ? std::max(demand.save / *givenShare_, above / (1 - *givenShare_))
                       : above + margin * demand.save;
  }

protected:
  virtual void recharge() { circuit_.sleepUntil(device().onVolts); }
  virtual void onFailedSave() {}
  [[nodiscard]] virtual double highestWakingVolts() const { return device().onVolts; }
  [[nodiscard]] const supply::Device& device() const { return circuit_.device; }

  Circuit& circuit_;
  double saveJoules_;
  double saveVolts_;
  std::optional<double> givenShare_;
};

/// Measures a save rather than allowing for one, and lets the source decide when to wake.
class CalibratedInterrupt final : public VoltageInterrupt {
public:
  CalibratedInterrupt(Board& board, const SimulationOptions& options)
      : VoltageInterrupt(board, options, /*ownMargin=*/1.01) {}

private:
  static constexpr unsigned rungs = 8;
  /// The voltage still climbs if each rung takes at most this many times as long as the one before.
  static constexpr double patience = 2;

  void start(Board& board) override {
    if (!isCalibrated_)
      isCalibrated_ = board.spend(board.saver.fullSave(board.state).price, Use::Saving);
  }

  void recharge() override {
    const double rung = circuit_.joulesBetween(device().maxVolts, saveVolts_) / rungs;
    const double base = circuit_.joulesBetween(saveVolts_, device().offVolts);
    double seconds = forEver;
    for (unsigned i = 1; i <= rungs; ++i) {
      const double start = circuit_.now();
      const bool mustClimb = seconds == forEver && circuit_.volts() < device().onVolts;
      const double top = mustClimb ? device().onVolts : device().maxVolts;
      if (!circuit_.sleepUntil(std::min(circuit_.voltsHolding(base + i * rung), top), seconds))
        return;
      const double taken = circuit_.now() - start;
      // It is not worth waking for less than the next save will take, or for what got it nowhere last time.
      if (circuit_.volts() < device().onVolts && (i * rung < saveJoules_ || !madeProgress_))
        continue;
      if (rung >= circuit_.rates.activeWatts() * taken)
        return;
      seconds = patience * taken;
    }
  }

  void serve(Board& board) override {
    madeProgress_ =
        board.state.clock != std::exchange(lastPoint_, board.state.clock) || board.setbacks() == 0;
    VoltageInterrupt::serve(board);
  }

  void onFailedSave() override {
    saveVolts_ = circuit_.voltsHolding(margin * circuit_.joulesBetween(saveVolts_, device().offVolts));
  }
  [[nodiscard]] double highestWakingVolts() const override { return device().maxVolts; }

  bool isCalibrated_ = false;
  bool madeProgress_ = true;
  machine::Point lastPoint_;
};

} // namespace

std::unique_ptr<Firing> makeVoltageInterrupt(Board& board, const SimulationOptions& options,
                                             bool calibrates) {
  if (calibrates)
    return std::make_unique<CalibratedInterrupt>(board, options);
  return std::make_unique<VoltageInterrupt>(board, options);
}

} // namespace brownout::energy
