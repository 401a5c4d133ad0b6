#include "html/axis.h"

#include "report/prose.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace brownout::html {
namespace {

constexpr double maxTicks = 8;
constexpr std::string_view micro = "µ";

/// The multiples of 1, 2 or 5 times a power of ten.
std::vector<double> roundValues(double low, double high, double leastGap = 0) {
  const double least = std::max((high - low) / maxTicks, leastGap);
  const double decade = std::pow(10, std::floor(std::log10(least)));
  const double gap = decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
  std::vector<double> values;
  for (int64_t i = std::llround(std::ceil(low / gap)); i * gap <= high + gap * 1e-9; ++i)
    values.push_back(i * gap);
  return values;
}

/// `factor` is what one of the labels' unit stands for.
Axis evenAxis(double low, double high, std::string title, double factor) {
  Axis axis{low, high, false, std::move(title)};
  for (const double value : roundValues(low, high))
    axis.ticks.push_back({value, fmt::format("{:.6g}", value / factor)});
  return axis;
}

} // namespace

Axis Axis::linear(double low, double high, std::string_view name, Unit unit) {
  high = high > low ? high : low + 1;
  const auto [exponent, symbol] = supply::unitFor(high, unit, micro);
  return evenAxis(low, high, fmt::format("{} ({})", name, symbol), std::pow(10, exponent));
}

Axis Axis::shares(std::string_view name) {
  return evenAxis(0, 100, fmt::format("{} (%)", name), 1);
}

Axis Axis::logarithmic(double low, double high, std::string_view name, Unit unit) {
  const double margin = std::max(std::pow(high / low, 0.06), 1.05);
  Axis axis{low / margin, high * margin, true, std::string(name)};
  const int first = std::floor(std::log10(axis.low));
  const int last = std::floor(std::log10(axis.high));
  std::vector<double> values;
  for (int power = first; power <= last; power += 1 + (last - first) / 10)
    for (const double digit : {1, 2, 5})
      if (const double value = digit * std::pow(10, power);
          value >= axis.low && value <= axis.high && (digit == 1 || axis.high < 2000 * axis.low))
        values.push_back(value);
  if (values.size() < 3)
    values = roundValues(axis.low, axis.high);
  for (const double value : values)
    axis.ticks.push_back({value, quantity(value, unit)});
  return axis;
}

Axis Axis::steps(uint64_t count) {
  const bool inMillions = count >= 10'000'000;
  Axis axis{0, std::max<double>(count, 1), false,
            fmt::format("Step of the run without faults{}", inMillions ? " (millions)" : "")};
  for (const double value : roundValues(0, axis.high, 1))
    axis.ticks.push_back({value, report::grouped(std::llround(inMillions ? value / 1e6 : value))});
  return axis;
}

Axis Axis::between(double lowAt, double highAt) const {
  Axis placed = *this;
  placed.from = lowAt;
  placed.to = highAt;
  return placed;
}

double Axis::operator()(double value) const {
  const double share =
      isLogarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
  return from + share * (to - from);
}

std::string quantity(double value, Unit unit) {
  return supply::formatQuantity(value, unit, micro);
}

} // namespace brownout::html
