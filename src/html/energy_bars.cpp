#include "html/energy_bars.h"

#include "html/canvas.h"
#include "html/page.h"
#include "report/prose.h"

#include <algorithm>

namespace brownout::html {
namespace {

struct Part {
  std::string_view label;
  Colour colour;
  Texture texture;
};

/// The uses, and then leakage.
constexpr std::array<Part, energy::allUses.size() + 1> parts{{{"useful work", colours::blue, Texture::Solid},
                                                              {"saving", colours::orange, Texture::Rising},
                                                              {"restoring", colours::green, Texture::Dots},
                                                              {"re-execution", colours::red, Texture::Grid},
                                                              {"sleep", colours::purple, Texture::Level},
                                                              {"leakage", colours::grey, Texture::Falling}}};

double joulesOf(const energy::EnergyAccount& account, size_t part) {
  // What is left over from subtracting large sums is no energy.
  const double joules = part < account.uses.size() ? account.uses[part] : account.leaked;
  return joules < 1e-15 ? 0 : joules;
}

} // namespace

Markup energyFigure(std::span<const EnergyBar> bars, std::string_view caption, bool asShares) {
  constexpr double top = 32;
  constexpr double pitch = 30;
  constexpr double halfBar = 10;
  double most = 0;
  double widest = 0;
  for (const EnergyBar& bar : bars) {
    most = std::max(most, bar.flaw.empty() ? bar.account.consumed() : 0);
    widest = std::max(widest, widthOf(bar.label));
  }
  Canvas canvas(asShares ? "energy-shares" : "energy", "Energy consumed, by use");
  const Axis axis =
      (asShares ? Axis::shares("Energy consumed") : Axis::linear(0, most, "Energy consumed", Unit::Joule))
          .between(std::min(widest, 230.0) + 20, Canvas::width - 76);
  const double height = canvas.horizontalAxis(axis, top, top + pitch * bars.size() + 4);

  double x = axis.from;
  for (const Part& part : parts) {
    canvas.box({x, 6}, {x + 18, 19}, part.colour, part.texture);
    canvas.text({x + 23, 12.5}, part.label);
    x += widthOf(part.label) + 32;
  }
  for (size_t i = 0; i < bars.size(); ++i) {
    const EnergyBar& bar = bars[i];
    const double y = top + pitch * (i + 0.5);
    canvas.text({axis.from - 10, y}, bar.label, Anchor::End,
                bar.flaw.empty() ? colours::ink : colours::muted);
    if (!bar.flaw.empty()) {
      canvas.mark({axis.from + 10, y}, Shape::Cross, colours::red);
      canvas.text({axis.from + 22, y}, bar.flaw, Anchor::Start, colours::muted);
      continue;
    }
    const double scale = asShares && bar.account.consumed() > 0 ? 100 / bar.account.consumed() : 1;
    double sum = 0;
    for (size_t part = 0; part < parts.size(); ++part)
      if (const double joules = joulesOf(bar.account, part); joules > 0) {
        canvas.box({axis(sum * scale), y - halfBar}, {axis((sum + joules) * scale), y + halfBar},
                   parts[part].colour, parts[part].texture);
        sum += joules;
      }
    canvas.text({axis(sum * scale) + 6, y}, quantity(sum, Unit::Joule));
  }
  return canvas.figure(height, caption);
}

Markup energyTable(const energy::EnergyAccount& account) {
  Table table({"Use", ">Energy", ">Share"});
  for (size_t part = 0; part < parts.size(); ++part)
    table.addRow("", parts[part].label, quantity(joulesOf(account, part), Unit::Joule),
                 report::percent(joulesOf(account, part), account.consumed()));
  return table.html() +
         note(fmt::format("{} harvested = {} consumed + {} spilled + {} stored.",
                          quantity(account.harvested, Unit::Joule), quantity(account.consumed(), Unit::Joule),
                          quantity(account.spilled, Unit::Joule), quantity(account.stored, Unit::Joule)));
}

} // namespace brownout::html
