#include "html/run_plots.h"

#include "html/canvas.h"
#include "html/page.h"
#include "report/names.h"
#include "report/prose.h"

#include <algorithm>

namespace brownout::html {
namespace {

using faults::Outcome;
using faults::StepCounts;

constexpr double checkpointsTop = 10;
constexpr double checkpointsBottom = 30;
constexpr size_t maxFindings = 20;
constexpr double minMarkGap = 11;

/// In the slices that the whole run falls into.
StepCounts overRun(StepCounts counts, uint64_t steps) {
  counts.reach(std::max<uint64_t>(steps, 1) - 1);
  return counts;
}

std::vector<Bin> binsOf(const StepCounts& given, uint64_t steps) {
  const StepCounts counts = overRun(given, steps);
  std::vector<Bin> bins;
  for (uint64_t i = 0, length = counts.sliceSteps(); i < counts.counts.size(); ++i)
    bins.push_back({1.0 * i * length, 1.0 * std::min((i + 1) * length, steps), counts.counts[i]});
  return bins;
}

void drawCheckpoints(Canvas& canvas, const Axis& axis, const faults::RunResult& golden) {
  canvas.lane({"checkpoints", colours::blue, Shape::Down, binsOf(golden.checkpointSteps, golden.steps)}, axis,
              checkpointsTop, checkpointsBottom);
}

/// A memory flip belongs to the part that next touches its byte, so a part is no stretch of the timeline.
bool partsAreStretches(const faults::SweepResult& sweep) {
  return sweep.faults != faults::FaultKind::Memory || sweep.population;
}

std::string captionOf(const faults::SweepResult& sweep) {
  std::string caption =
      fmt::format("{} that end badly, by {}. Each row has its own scale.",
                  sweep.faults == faults::FaultKind::Power ? "Failure points" : "Bit flips",
                  sweep.faults == faults::FaultKind::Power ? "the step of their first failure"
                                                           : "the step at which they strike");
  if (!sweep.unfinished.empty())
    caption += partsAreStretches(sweep) ? " The hatched stretches were not swept to their end."
                                        : " Only a part of the flips was tried.";
  return caption;
}

struct Mark {
  uint64_t step;
  Shape shape;
  Colour colour;
  double x = 0;
};

/// In the order of their steps. A window is often narrower than one mark, so they are moved apart.
std::vector<Mark> marksOf(const anomalies::Finding& finding, const Axis& axis) {
  const Colour colour = finding.isBug() ? colours::red : colours::grey;
  std::vector<Mark> marks;
  if (finding.checkpoint)
    marks.push_back({finding.checkpoint->step, Shape::Down, colours::blue});
  marks.push_back({finding.first.step, Shape::Ring, colour});
  marks.push_back({finding.second.step, Shape::Square, colour});
  if (!finding.scenario.failures.empty())
    marks.push_back({finding.scenario.failures.front().step, Shape::Cross, colours::ink});
  std::ranges::stable_sort(marks, {}, &Mark::step);
  double least = axis.from;
  for (size_t i = 0; i < marks.size(); ++i) {
    const double most = axis.to - (marks.size() - 1 - i) * minMarkGap;
    marks[i].x = std::min(std::max(axis(marks[i].step), least), most);
    least = marks[i].x + minMarkGap;
  }
  return marks;
}

} // namespace

Markup timelineFigure(const faults::SweepResult& sweep) {
  constexpr std::array palette{colours::orange, colours::red, colours::purple, colours::ink};
  constexpr double laneHeight = 44;
  constexpr double laneGap = 12;
  const faults::RunResult& golden = sweep.golden;
  std::vector<Lane> lanes;
  bool isWhole = golden.checkpointSteps.total() == golden.checkpoints;
  for (size_t i = 0; i < palette.size(); ++i) {
    const Outcome outcome = faults::allOutcomes[i + 1];
    const StepCounts& counts = sweep.timeline.harmful[i];
    isWhole &= counts.total() == sweep.pointsWith(outcome);
    if (counts.total() > 0)
      lanes.push_back({std::string(report::nameOf(outcome)), palette[i], {}, binsOf(counts, golden.steps)});
  }
  if (!isWhole)
    return note("The campaign folder does not record at which steps its faults fall. A new sweep does.");
  if (lanes.empty())
    lanes.push_back({"bad endings", colours::red});

  Canvas canvas("timeline", "Checkpoints and outcomes along the run");
  Axis axis = Axis::steps(golden.steps).between(88, Canvas::width - 84);
  axis.title += fmt::format("; a bar counts the points in {}",
                            report::counted(overRun({}, golden.steps).sliceSteps(), "step"));
  const double bottom = checkpointsBottom + lanes.size() * (laneHeight + laneGap);
  if (partsAreStretches(sweep))
    for (const faults::Stretch& part : sweep.unfinished)
      canvas.box({axis(part.begin), checkpointsBottom + 4}, {axis(part.end), bottom}, colours::rule,
                 Texture::Rising);
  const double height = canvas.horizontalAxis(axis, checkpointsTop, bottom);
  drawCheckpoints(canvas, axis, golden);
  for (size_t i = 0; i < lanes.size(); ++i) {
    const double top = checkpointsBottom + laneGap + i * (laneHeight + laneGap);
    canvas.lane(lanes[i], axis, top, top + laneHeight);
  }
  return canvas.figure(height, captionOf(sweep));
}

Markup timelineFigure(const faults::RunResult& golden, std::span<const anomalies::Finding> findings) {
  constexpr double rowHeight = 22;
  const size_t rows = std::min(findings.size(), maxFindings);
  Canvas canvas("timeline", "Checkpoints and findings along the run");
  const Axis axis = Axis::steps(golden.steps).between(156, Canvas::width - 84);
  double height = canvas.horizontalAxis(axis, checkpointsTop, checkpointsBottom + 8 + rows * rowHeight);
  drawCheckpoints(canvas, axis, golden);
  for (size_t i = 0; i < rows; ++i) {
    const anomalies::Finding& finding = findings[i];
    const double y = checkpointsBottom + 4 + (i + 0.5) * rowHeight;
    canvas.text({axis.from - 10, y},
                fmt::format("{}. {}", i + 1, shortened(finding.variable + finding.member, 18)), Anchor::End);
    const std::vector<Mark> marks = marksOf(finding, axis);
    canvas.line({finding.checkpoint ? marks.front().x : axis.from, y}, {marks.back().x, y}, colours::grey);
    for (const Mark& mark : marks)
      canvas.mark({mark.x, y}, mark.shape, mark.colour);
    canvas.text({axis.to + 10, y}, resultOf(finding));
  }
  if (rows == 0)
    return canvas.figure(height, "Where the run reaches its checkpoints.");

  double x = axis.from;
  for (const auto& [shape, colour, label] : {std::tuple{Shape::Down, colours::blue, "checkpoint restored"},
                                             {Shape::Ring, colours::red, "first access"},
                                             {Shape::Square, colours::red, "second access"},
                                             {Shape::Cross, colours::ink, "power failure"}}) {
    canvas.mark({x, height + 8}, shape, colour);
    canvas.text({x + 10, height + 8}, label);
    x += widthOf(label) + 24;
  }
  height += 20;
  return canvas.figure(
      height, fmt::format("One occurrence of {}, with the failure that its replay makes and the result. "
                          "Marks that would overlap are moved apart, in their order.",
                          rows < findings.size() ? fmt::format("each of the first {} findings", rows)
                                                 : "each finding"));
}

std::string_view resultOf(const anomalies::Finding& finding) {
  return finding.harmless       ? "harmless"
         : finding.tolerated    ? "tolerated"
         : finding.endedBadly() ? report::nameOf(finding.verdict->outcome)
                                : "error";
}

} // namespace brownout::html
