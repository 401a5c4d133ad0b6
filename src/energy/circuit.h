// The device's supply: the capacitor, its thresholds, and the account of where the energy goes.
#pragma once

#include "energy/options.h"
#include "energy/rates.h"
#include "energy/waveform.h"

#include <limits>

namespace brownout::energy {

inline constexpr double forEver = std::numeric_limits<double>::infinity();

class Circuit {
public:
  /// Throws Error for figures that make no sense together.
  Circuit(const supply::Device& device, const SimulationOptions& options);

  const supply::Device& device;
  const Rates rates;
  EnergyAccount account;
  double activeSeconds = 0;
  std::optional<Waveform> waveform;

  [[nodiscard]] double now() const { return reservoir_.now(); }
  [[nodiscard]] double volts() const { return reservoir_.volts(); }
  /// What the capacitor gives in falling from one voltage to another.
  [[nodiscard]] double joulesBetween(double high, double low) const {
    return capacitor_.farads / 2 * (high * high - low * low);
  }
  /// What it gives between the device's two voltages.
  [[nodiscard]] double charge() const { return joulesBetween(device.onVolts, device.offVolts); }
  /// From where so much can be drawn before the device dies.
  [[nodiscard]] double voltsHolding(double joules) const {
    return std::sqrt(device.offVolts * device.offVolts + 2 * joules / capacitor_.farads);
  }
  /// What something takes from the capacitor at worst: with no harvest, and the most leakage.
  [[nodiscard]] double drainOf(Price price) const {
    return joulesOf(price) + leakWatts_ * rates.secondsOf(price);
  }
  /// What can be spent, at any pace, before the voltage could be down to `floor`.
  [[nodiscard]] Price allowance(double floor) const;

  /// Returns the share of it that was drawn before the voltage was down to `floor`, or time ran out.
  double draw(Price price, Use use, double floor);
  /// Waits for a voltage, asleep or off. Returns whether it came in time, and before the device died.
  bool sleepUntil(double volts, double seconds = forEver);
  /// Returns how long it slept before the voltage was down to `floor`, or time ran out.
  double sleepFor(double seconds, double floor);
  bool chargeUntilOn();

  /// Set once time has run out: the trace has ended, or an awaited voltage will never come.
  [[nodiscard]] std::optional<Progress> end() const { return end_; }
  [[nodiscard]] double awaitedVolts() const { return awaitedVolts_; }
  [[nodiscard]] bool isAlive() const { return !end_ && isOn_; }

  /// Completes the account, and gives the waveform.
  std::vector<Slice> close();

private:
  supply::Reservoir::Event advance(double watts, double seconds, double low, double high, Use use);

  supply::Capacitor capacitor_;
  supply::Reservoir reservoir_;
  double startJoules_;
  double leakWatts_;
  bool isOn_ = false;
  std::optional<Progress> end_;
  double awaitedVolts_ = 0;
};

} // namespace brownout::energy
