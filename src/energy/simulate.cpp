#include "energy/simulate.h"

#include "energy/stall.h"

#include <array>

namespace brownout::energy {
namespace {

constexpr std::array<int, 24> e24{10, 11, 12, 13, 15, 16, 18, 20, 22, 24, 27, 30,
                                  33, 36, 39, 43, 47, 51, 56, 62, 68, 75, 82, 91};
constexpr int decades = 8;

double standardFarads(int index) {
  constexpr int perDecade = e24.size();
  return e24[index % perDecade] / std::pow(10.0, 9 - index / perDecade);
}

Progress runToEnd(Board& board, Firing& firing, double sourcePeriod) {
  StallDetector stall(sourcePeriod);
  for (bool isOn = false;;) {
    if (!firing.canRun())
      return Progress::NoProgress;
    if (isOn) {
      firing.serve(board);
    } else if (board.powerUp()) {
      isOn = true;
      firing.start(board);
    }

    if (const std::optional<Progress> end = board.circuit.end())
      return *end;
    if (board.state.isRunning() && !board.circuit.isAlive()) {
      board.fail();
      isOn = false;
    }
    if (!board.state.isRunning())
      return Progress::Completed;
    if (stall.hasStalled(board))
      return Progress::NoProgress;
  }
}

} // namespace

SimulationResult simulate(const Setup& setup, const SimulationOptions& options) {
  Board board(setup, options);
  const bool knewGolden = setup.golden.isKnown();
  const std::unique_ptr<Firing> firing = makeFiring(board, options);
  const Progress progress = runToEnd(board, *firing, options.source->period());
  board.standIn.finish(board.state,
                       setup.strategy.sites == strategies::Sites::Anywhere ? board.checkpoints() : 0);
  if (!knewGolden && setup.golden.run.status == machine::Status::Halted)
    return simulate(setup, options);
  const std::optional<Obstacle> obstacle =
      progress == Progress::NoProgress ? std::optional(findObstacle(board, *firing)) : std::nullopt;

  SimulationResult result = std::move(board).finish(progress);
  result.program = setup.program;
  result.strategy = setup.strategy.name;
  result.device = setup.device.name;
  result.source = options.source->name();
  result.farads = options.farads;
  result.onVolts = setup.device.onVolts;
  result.offVolts = setup.device.offVolts;
  result.thresholdVolts = firing->thresholdVolts();
  result.obstacle = obstacle;
  result.golden = setup.golden.run;
  result.stepLimit = setup.golden.stepLimit;
  return result;
}

void refuseUnusedOptions(const strategies::Strategy& strategy, const SimulationOptions& options) {
  using enum strategies::Trigger;
  const strategies::Trigger trigger = strategy.trigger;
  const bool hasOnlyTimer = trigger == Timer || trigger == AdaptiveTimer;
  if (options.thresholdVolts && (trigger == Always || hasOnlyTimer))
    throw Error("{} has no use for --threshold, as it does not watch the voltage", strategy.name);
  if (options.intervalSeconds && !hasOnlyTimer && trigger != TimerAndLowVoltage)
    throw Error("{} has no use for --interval, as it has no timer", strategy.name);
}

SimulationResult findSmallestCapacitor(const Setup& setup, SimulationOptions options) {
  constexpr int stride = e24.size() / 3;
  const auto tryOne = [&](int index) {
    options.farads = standardFarads(index);
    return simulate(setup, options);
  };
  // Upwards first, since one that is too large may never be charged.
  int high = 0;
  SimulationResult best = tryOne(high);
  while (best.progress != Progress::Completed && high < decades * std::ssize(e24)) {
    SimulationResult next = tryOne(high += stride);
    if (next.obstacle && next.obstacle->kind == Obstacle::Kind::WeakSupply)
      return best;
    best = std::move(next);
  }
  for (int low = std::max(high - stride, 0); best.isGood() && high - low > 1;) {
    const int middle = (low + high) / 2;
    SimulationResult next = tryOne(middle);
    const bool completed = next.progress == Progress::Completed;
    (completed ? high : low) = middle;
    if (completed)
      best = std::move(next);
  }
  return best;
}

} // namespace brownout::energy
