#pragma once

#include "supply/units.h"

#include <cstdint>
#include <string>
#include <vector>

namespace brownout::html {

using supply::Unit;

/// Maps values to a stretch of the canvas.
struct Axis {
  struct Tick {
    double value;
    std::string label;
  };

  /// Both give the unit a prefix that keeps the numbers short, as in "Time (ms)".
  static Axis linear(double low, double high, std::string_view name, Unit unit);
  /// With a margin round the values, which must be above zero.
  static Axis logarithmic(double low, double high, std::string_view name, Unit unit);
  static Axis shares(std::string_view name);
  static Axis steps(uint64_t count);

  /// From where `low` is drawn to where `high` is.
  [[nodiscard]] Axis between(double lowAt, double highAt) const;
  double operator()(double value) const;

  double low = 0;
  double high = 1;
  bool isLogarithmic = false;
  std::string title;
  std::vector<Tick> ticks;
  double from = 0;
  double to = 1;
};

/// To four digits, as in "4.7 µF".
std::string quantity(double value, Unit unit);

} // namespace brownout::html
