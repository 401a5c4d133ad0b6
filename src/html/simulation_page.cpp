#include "html/axis.h"
#include "html/energy_bars.h"
#include "html/energy_pages.h"
#include "html/verdict_details.h"
#include "html/voltage_plot.h"
#include "report/energy.h"
#include "report/prose.h"

namespace brownout::html {
namespace {

using energy::SimulationResult;
using report::grouped;

constexpr size_t maxOutput = 4000;

Markup obstacleListing(const energy::Obstacle& obstacle, Sources& sources) {
  if (obstacle.from.line == 0 && obstacle.to.line == 0)
    return {};
  if (obstacle.from.file == obstacle.to.file && obstacle.from.line == obstacle.to.line)
    return sources.listing({"region"}, {{obstacle.from, 1, {markup("here")}}});
  std::vector<MarkedLine> lines{{obstacle.from, 1, {markup("from")}}};
  if (obstacle.to.line != 0)
    lines.push_back({obstacle.to, 1, {markup("to")}});
  return sources.listing({"region"}, std::move(lines));
}

Markup runTable(const SimulationResult& run) {
  Table table({"Setting", "Value"});
  table.addRow("", "Strategy", run.strategy);
  table.addRow("", "Device", run.device);
  table.addRow("", "Source", run.source);
  table.addRow("", "Capacitor", quantity(run.farads, Unit::Farad));
  Table counts({"Count", ">Value"});
  // A runtime in the device does not say how much it saves.
  if (run.checkpointBytes > 0)
    counts.addRow("", "Bytes saved", grouped(run.checkpointBytes));
  counts.addRow("", "Saves cut short", grouped(run.savesCutShort));
  counts.addRow("", "Restores", grouped(run.restores));
  counts.addRow("", "Time awake", quantity(run.activeSeconds, Unit::Second));
  counts.addRow("", "Cycles", grouped(run.cycles));
  counts.addRow("", "Cycles re-executed", grouped(run.reexecutedCycles));
  return markup("<div class=beside>{}{}</div>\n", table.html(), counts.html());
}

Markup outputBlock(const std::vector<faults::OutputCall>& output) {
  std::string text;
  // A character takes at most four bytes.
  for (auto call = output.begin(); call != output.end() && text.size() <= 4 * maxOutput; ++call)
    text += report::printed(*call);
  return text.empty() ? Markup{}
                      : folded("With the repeats that failures caused",
                               markup("<pre>\n{}</pre>", shortened(text, maxOutput)));
}

} // namespace

std::string page(const SimulationResult& run, const report::Invocation& invocation) {
  const bool isCompleted = run.progress == energy::Progress::Completed;
  Sources sources(invocation.arguments);
  Page page{"simulate", invocation.arguments,
            run.isGood()                  ? Tone::Good
            : isCompleted && !run.verdict ? Tone::Doubtful
                                          : Tone::Bad};
  if (run.obstacle)
    page.addSection("What stops it", obstacleListing(*run.obstacle, sources));
  if (run.verdict && !run.isGood())
    page.addSection("What went wrong", verdictDetails(*run.verdict, run.stepLimit, sources));
  page.headline = sources.inText(report::headline(run));

  page.facts = {{"Strategy", run.strategy},
                {"Capacitor", quantity(run.farads, Unit::Farad)},
                {isCompleted ? "Time" : "Stopped after", quantity(run.seconds, Unit::Second)},
                {"Power failures", grouped(run.failures)},
                {"Saves", grouped(run.checkpoints)}};
  page.addSetting(run.golden);

  const EnergyBar bar{shortened(run.strategy, 24), run.energy};
  // Some runs are seen to be hopeless before they start.
  if (run.seconds > 0) {
    page.addSection("Voltage", voltageFigures(run));
    page.addSection(
        "Energy", energyFigure({&bar, 1}, isCompleted ? "Where the energy went."
                                                      : "Where the energy went until the run was stopped.") +
                      energyTable(run.energy));
  }
  page.addSection("The run", runTable(run));
  page.addSection("Output", outputBlock(run.output));
  return page.html();
}

} // namespace brownout::html
