#include "html/voltage_plot.h"

#include "html/canvas.h"

#include <algorithm>
#include <ranges>

namespace brownout::html {
namespace {

using energy::SimulationResult;
using energy::Slice;

constexpr size_t maxColumns = 1024;
constexpr size_t maxBars = 256;
constexpr uint64_t maxClearCycles = 40;
constexpr uint64_t zoomedCycles = 8;
/// With fewer slices than this, a zoomed plot shows no shape.
constexpr size_t minZoomedSlices = 60;

/// Slices from `begin` seconds on.
struct Window {
  double begin;
  std::span<const Slice> slices;

  /// Visits at most so many equal groups of slices, each with the time at which it begins.
  void forGroups(size_t limit, const auto& visit) const {
    const size_t size = (slices.size() + limit - 1) / limit;
    for (size_t i = 0; i < slices.size(); i += size)
      visit(i == 0 ? begin : slices[i - 1].seconds, slices.subspan(i, std::min(size, slices.size() - i)));
  }
};

/// Goes along the highest voltages and back along the lowest, so that no dip is lost to thinning.
std::vector<Position> envelopeOf(const Window& window, const Axis& time, const Axis& volts) {
  std::vector<Position> outline;
  std::vector<Position> floor;
  window.forGroups(maxColumns, [&](double begin, std::span<const Slice> group) {
    const double x = time((begin + group.back().seconds) / 2);
    outline.push_back({x, volts(std::ranges::max(group | std::views::transform(&Slice::highestVolts)))});
    floor.push_back({x, volts(std::ranges::min(group | std::views::transform(&Slice::lowestVolts)))});
  });
  outline.insert(outline.end(), floor.rbegin(), floor.rend());
  return outline;
}

std::vector<Bin> binsOf(const Window& window, uint64_t Slice::* events) {
  std::vector<Bin> bins;
  const auto add = [&](double begin, std::span<const Slice> group) {
    uint64_t count = 0;
    for (const Slice& slice : group)
      count += slice.*events;
    if (count > 0)
      bins.push_back({begin, group.back().seconds, count});
  };
  window.forGroups(window.slices.size(), add);
  if (!isDrawnAsShapes(bins)) {
    bins.clear();
    window.forGroups(maxBars, add);
  }
  return bins;
}

void drawThresholds(Canvas& canvas, const SimulationResult& run, const Axis& time, const Axis& volts) {
  std::vector<std::pair<double, std::string_view>> levels{{run.offVolts, "off"}, {run.onVolts, "on"}};
  if (run.thresholdVolts)
    levels.emplace_back(*run.thresholdVolts, "save");
  std::ranges::sort(levels);
  double labelY = volts.from + 14;
  for (const auto& [level, name] : levels) {
    const double y = volts(level);
    labelY = std::min(y, labelY - 14);
    canvas.line({time.from, y}, {time.to, y}, colours::ink, 0.9, name == "save" ? "1.5 3" : "6 4");
    canvas.line({time.to, y}, {time.to + 7, labelY}, colours::muted, 0.7);
    canvas.text({time.to + 9, labelY}, fmt::format("{} {}", name, quantity(level, Unit::Volt)));
  }
}

Markup figureOf(const SimulationResult& run, const Window& window, const std::string& name,
                std::string_view caption) {
  constexpr double plotBottom = 230;
  constexpr double lanePitch = 26;
  double lowest = run.offVolts;
  double highest = std::max(run.onVolts, run.thresholdVolts.value_or(0));
  for (const Slice& slice : window.slices) {
    lowest = std::min(lowest, slice.lowestVolts);
    highest = std::max(highest, slice.highestVolts);
  }
  const double margin = (highest - lowest) * 0.07;
  const Axis time = Axis::linear(window.begin, window.slices.back().seconds, "Time", Unit::Second)
                        .between(72, Canvas::width - 92);
  const Axis volts =
      Axis::linear(std::max(lowest - margin, 0.0), highest + margin, "Capacitor voltage", Unit::Volt)
          .between(plotBottom, 12);
  const std::array<Lane, 3> lanes{
      {{"saves", colours::blue, Shape::Down, binsOf(window, &Slice::saves)},
       {"failures", colours::red, Shape::Cross, binsOf(window, &Slice::failures)},
       {"restores", colours::green, Shape::Up, binsOf(window, &Slice::restores)}}};

  Canvas canvas(name, "Capacitor voltage over time");
  const double height = canvas.horizontalAxis(time, volts.to, plotBottom + 8 + lanes.size() * lanePitch);
  canvas.verticalAxis(volts, time);
  canvas.area(envelopeOf(window, time, volts), colours::blue);
  drawThresholds(canvas, run, time, volts);
  for (size_t i = 0; i < lanes.size(); ++i)
    canvas.lane(lanes[i], time, plotBottom + 12 + i * lanePitch, plotBottom + 4 + (i + 1) * lanePitch);
  const bool hasBars = !std::ranges::all_of(lanes, isDrawnAsShapes, &Lane::bins);
  return canvas.figure(
      height,
      fmt::format("{}{}", caption,
                  hasBars ? " Where events crowd, bars count them, up to the figure on the right." : ""));
}

/// From just before the device first does something.
Window firstCycles(std::span<const Slice> slices) {
  const auto first =
      std::ranges::find_if(slices, [](const Slice& slice) { return slice.saves + slice.failures > 0; });
  auto end = first;
  for (uint64_t failures = 0; end != slices.end() && failures < zoomedCycles; ++end)
    failures += end->failures;
  const auto margin = (end - first) / 16;
  const auto begin = first - std::min(margin, first - slices.begin());
  return {begin == slices.begin() ? 0 : std::prev(begin)->seconds,
          {begin, end + std::min(margin, slices.end() - end)}};
}

} // namespace

Markup voltageFigures(const SimulationResult& run) {
  if (run.waveform.empty())
    return {};
  Markup figures =
      figureOf(run, {0, run.waveform}, "voltage",
               "The whole run. Where the voltage moves faster than can be drawn, a band spans its range.");
  if (const Window zoomed = firstCycles(run.waveform);
      run.failures > maxClearCycles && zoomed.slices.size() >= minZoomedSlices)
    figures +=
        figureOf(run, zoomed, "voltage-start",
                 "The first power cycles. The band spans the voltages of each recorded slice of time.");
  return figures;
}

} // namespace brownout::html
