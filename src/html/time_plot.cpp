#include "html/time_plot.h"

#include "html/canvas.h"

#include <algorithm>
#include <cmath>

namespace brownout::html {
namespace {

using Kind = Trial::Kind;

constexpr double plotTop = 12;
constexpr double plotBottom = 300;
constexpr double rowPitch = 19;
constexpr double minMarkGap = 10;
constexpr double minTickGap = 52;
constexpr size_t maxName = 20;

struct Style {
  Colour colour;
  Shape shape;
  std::string_view dashes;
};

/// No two of the first 30 have the same shape and dashes.
Style styleOf(size_t series) {
  constexpr std::array palette{colours::blue, colours::orange, colours::green, colours::purple,
                               colours::ink,  colours::sky,    colours::red};
  constexpr std::array shapes{Shape::Circle, Shape::Square, Shape::Up, Shape::Diamond, Shape::Down};
  constexpr std::array<std::string_view, 6> dashes{"", "7 3", "2 3", "8 3 2 3", "12 4", "4 5"};
  return {palette[series % palette.size()], shapes[series % shapes.size()],
          dashes[series / shapes.size() % dashes.size()]};
}

Style styleOf(Kind flaw) {
  return flaw == Kind::Wrong        ? Style{colours::red, Shape::Cross}
         : flaw == Kind::Unfinished ? Style{colours::muted, Shape::Ring}
                                    : Style{colours::muted, Shape::Plus};
}

/// Its ticks are the sizes that were tried, if there is room for them. The trials are in order of size.
Axis capacitorAxis(const std::vector<Trial>& trials) {
  Axis axis = Axis::logarithmic(trials.front().farads, trials.back().farads, "Capacitor", Unit::Farad)
                  .between(84, Canvas::width - 176);
  std::vector<Axis::Tick> ticks;
  for (const Trial& trial : trials) {
    if (!ticks.empty() && ticks.back().value == trial.farads)
      continue;
    if (!ticks.empty() && axis(trial.farads) - axis(ticks.back().value) < minTickGap)
      return axis;
    ticks.push_back({trial.farads, quantity(trial.farads, Unit::Farad)});
  }
  axis.ticks = std::move(ticks);
  return axis;
}

/// The line is broken wherever a trial is not good.
void drawSeries(Canvas& canvas, const std::vector<Trial>& trials, const Style& style, const Axis& across,
                const Axis& up) {
  for (auto next = trials.begin(); next != trials.end();) {
    std::vector<Position> points;
    for (; next != trials.end() && next->kind == Kind::Good; ++next)
      points.push_back({across(next->farads), up(next->seconds)});
    next = std::ranges::find(next, trials.end(), Kind::Good, &Trial::kind);
    if (points.size() > 1)
      canvas.line(points, style.colour, 1.5, style.dashes);
    double marked = -Canvas::width;
    for (const Position point : points)
      if (point.x - marked >= 3 * minMarkGap || points.size() <= 20) {
        canvas.mark(point, style.shape, style.colour);
        marked = point.x;
      }
  }
}

void drawFlaws(Canvas& canvas, const std::vector<Trial>& trials, const Axis& across, double y) {
  Kind last = Kind::Good;
  double marked = 0;
  for (const Trial& trial : trials) {
    const double x = across(trial.farads);
    if (trial.kind != Kind::Good && (trial.kind != last || x - marked >= minMarkGap)) {
      canvas.mark({x, y}, styleOf(trial.kind).shape, styleOf(trial.kind).colour);
      marked = x;
    }
    last = trial.kind;
  }
}

double drawFlawKey(Canvas& canvas, const std::vector<Trial>& trials, Position at) {
  for (const auto& [flaw, label] : {std::pair{Kind::Wrong, "wrong result"},
                                    {Kind::Unfinished, "did not finish"},
                                    {Kind::Undecided, "no verdict"}})
    if (std::ranges::count(trials, flaw, &Trial::kind) > 0) {
      canvas.mark(at, styleOf(flaw).shape, styleOf(flaw).colour);
      canvas.text({at.x + 10, at.y}, label);
      at.x += widthOf(label) + 28;
    }
  return at.y + 12;
}

} // namespace

Markup timeFigure(const std::string& name, std::vector<Trial> trials,
                  const std::vector<std::string>& strategies, std::string_view caption) {
  std::erase_if(trials, [](const Trial& trial) { return trial.farads <= 0; });
  if (trials.empty())
    return {};
  std::ranges::sort(trials, {}, &Trial::farads);
  std::vector<std::vector<Trial>> series(strategies.size());
  std::vector<double> times;
  for (const Trial& trial : trials) {
    series[std::ranges::find(strategies, trial.strategy) - strategies.begin()].push_back(trial);
    if (trial.kind == Kind::Good)
      times.push_back(trial.seconds);
  }
  const auto isGood = [](const Trial& trial) { return trial.kind == Kind::Good; };
  const auto hasFlaw = [&](const std::vector<Trial>& each) { return !std::ranges::all_of(each, isGood); };
  const size_t flawed = std::ranges::count_if(series, hasFlaw);

  Canvas canvas(name, "Completion time against capacitor size");
  const Axis across = capacitorAxis(trials);
  const double bottom =
      times.empty() ? plotTop : std::max(plotBottom, plotTop + rowPitch * strategies.size());
  double height = canvas.horizontalAxis(across, plotTop, bottom + (flawed > 0 ? 10 + flawed * rowPitch : 0));
  if (!times.empty()) {
    const auto [least, most] = std::ranges::minmax(times);
    const Axis up = Axis::logarithmic(least, most, "Completion time", Unit::Second).between(bottom, plotTop);
    canvas.verticalAxis(up, across);
    double y = plotTop + 6;
    for (size_t i = 0; i < series.size(); ++i) {
      if (std::ranges::none_of(series[i], isGood))
        continue;
      const Style style = styleOf(i);
      drawSeries(canvas, series[i], style, across, up);
      canvas.line({across.to + 12, y}, {across.to + 44, y}, style.colour, 1.5, style.dashes);
      canvas.mark({across.to + 28, y}, style.shape, style.colour);
      canvas.text({across.to + 50, y}, shortened(strategies[i], maxName));
      y += rowPitch;
    }
  }
  if (flawed == 0)
    return canvas.figure(height, caption);

  canvas.line({across.from, bottom}, {across.to, bottom}, colours::muted);
  canvas.text({across.from - 8, bottom + 5 + flawed * rowPitch / 2}, "no time", Anchor::End, colours::muted);
  double y = bottom + 5 + rowPitch / 2;
  for (size_t i = 0; i < series.size(); ++i)
    if (hasFlaw(series[i])) {
      canvas.line({across.from, y}, {across.to + 8, y}, colours::rule, 0.7);
      drawFlaws(canvas, series[i], across, y);
      canvas.text({across.to + 12, y}, shortened(strategies[i], maxName), Anchor::Start, colours::muted);
      y += rowPitch;
    }
  height = drawFlawKey(canvas, trials, {across.from + 4, height + 8});
  return canvas.figure(
      height,
      fmt::format("{} What is wrong or unfinished has no time, and is marked in the rows below the curves.",
                  caption));
}

} // namespace brownout::html
