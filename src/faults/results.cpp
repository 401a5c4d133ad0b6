#include "faults/results.h"

#include <cmath>

namespace brownout::faults {

std::vector<std::string> replayArguments(const Scenario& scenario, Status status,
                                         std::optional<uint64_t> ownStepLimit) {
  std::vector<std::string> arguments;
  const auto add = [&](const char* option, const std::vector<Point>& points) {
    std::string list;
    for (const Point point : points)
      list += (list.empty() ? "" : ",") + toString(point);
    if (!points.empty())
      arguments.insert(arguments.end(), {option, list});
  };
  add("--checkpoint-at", scenario.checkpoints);
  add("--fail-at", scenario.failures);
  if (scenario.flip)
    arguments.insert(arguments.end(), {"--flip", toString(*scenario.flip)});
  if (status == Status::StepLimit && ownStepLimit)
    arguments.insert(arguments.end(), {"--max-steps", std::to_string(*ownStepLimit)});
  return arguments;
}

uint64_t SweepResult::pointsWith(Outcome outcome) const {
  uint64_t sum = 0;
  for (const SweepEnding& ending : endings)
    sum += ending.verdict.outcome == outcome ? ending.points : 0;
  return sum;
}

std::pair<double, double> SweepResult::confidenceInterval(Outcome outcome) const {
  if (points == 0)
    return {0, 1};
  const double count = points;
  const double rate = pointsWith(outcome) / count;
  if (!population || points == *population)
    return {rate, rate};
  constexpr double z = 1.959964;
  const double centre = rate + z * z / (2 * count);
  const double spread = z * std::sqrt(rate * (1 - rate) / count + z * z / (4 * count * count));
  const double scale = 1 + z * z / count;
  return {rate == 0 ? 0 : (centre - spread) / scale, rate == 1 ? 1 : (centre + spread) / scale};
}

} // namespace brownout::faults
