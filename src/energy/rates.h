// Between a device's figures and the meter's whole numbers.
#pragma once

#include "costs/costs.h"
#include "machine/tariff.h"
#include "supply/device.h"

#include <cmath>

namespace brownout::energy {

using machine::cyclesIn;
using machine::joulesOf;
using machine::picojoulesPerJoule;
using machine::Price;

inline uint64_t ticksIn(double cycles) {
  return std::llround(std::max(cycles, 0.0) * machine::ticksPerCycle);
}

class Rates {
public:
  explicit Rates(const supply::Device& device) : device_(&device) {}

  /// Of instructions that also touch so many words of NVM.
  [[nodiscard]] Price of(const costs::Cost& cost, double nvmReads = 0, double nvmWrites = 0) const {
    const double cycles = cost.cycles + cost.instructions * device_->fetchWaits +
                          nvmReads * device_->nvmReadWaits + nvmWrites * device_->nvmWriteWaits;
    return priceOf(cycles, cycles * device_->cycleJoules + nvmReads * device_->nvmReadJoules +
                               nvmWrites * device_->nvmWriteJoules);
  }
  [[nodiscard]] Price of(supply::Activity activity) const {
    return priceOf(activity.seconds * device_->clockHertz, activity.joules);
  }

  [[nodiscard]] double ticksPerSecond() const { return device_->clockHertz * machine::ticksPerCycle; }
  [[nodiscard]] double secondsOf(Price price) const {
    return static_cast<double>(price.ticks) / ticksPerSecond();
  }
  /// With data in SRAM.
  [[nodiscard]] double activeWatts() const { return device_->cycleJoules * device_->clockHertz; }

private:
  /// Energy takes time, or its power would have no bound.
  static Price priceOf(double cycles, double joules) {
    const auto picojoules = static_cast<uint64_t>(std::llround(std::max(joules, 0.0) * picojoulesPerJoule));
    return {std::max<uint64_t>(ticksIn(cycles), picojoules > 0 ? 1 : 0), picojoules};
  }

  const supply::Device* device_;
};

} // namespace brownout::energy
