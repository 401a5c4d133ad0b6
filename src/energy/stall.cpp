#include "energy/stall.h"

#include "energy/pricing.h"
#include "machine/diagnosis.h"
#include "machine/power.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace brownout::energy {
namespace {

using machine::State;

/// A program that only keeps changing NVM is given this many times the steps after which a run hangs.
constexpr uint64_t stepLimitsWithoutSave = 10;

/// For rounding, on the energy that a capacitor must hold.
constexpr double margin = 1.01;

/// Up to two significant digits.
double roundedUp(double value) {
  const double scale = std::pow(10, 1 - std::floor(std::log10(value)));
  return std::ceil(value * scale) / scale;
}

struct Region {
  Price price;
  machine::Pc from = 0;
  machine::Pc to = 0;
};

/// An interrupt can come anywhere but inside a call of a peripheral.
Region dearestCall(const State& state) {
  const machine::Program& program = *state.program;
  Region dearest{.from = userPc(state), .to = userPc(state)};
  for (machine::Pc pc = 0; pc < program.code.steps.size(); ++pc) {
    const machine::Step& step = program.code.steps[pc];
    const uint32_t callee = program.code.directCallee(step);
    const Price price = program.tariff->steps[pc].fixed;
    if (callee != ir::none && usesPeripheral(program.callees[callee]) &&
        price.picojoules > dearest.price.picojoules)
      dearest = {price, pc, pc};
  }
  return dearest;
}

} // namespace

bool StallDetector::hasStalled(const Board& board) {
  if (board.setbacks() == std::exchange(setbacks_, board.setbacks()))
    return false;
  const State& state = board.state;
  bool progressed = board.savedTicks() != std::exchange(savedTicks_, board.savedTicks());
  if (progressed) {
    stepAtSave_ = state.clock.step;
    if (!nvmSinceSave_.empty())
      nvmSinceSave_ = {};
  } else if (state.clock.step - stepAtSave_ <=
             llvm::SaturatingMultiply(board.setup.golden.stepLimit, stepLimitsWithoutSave)) {
    // A task-based program keeps its progress in NVM.
    progressed = nvmSinceSave_.insert(digestOfNvm(state)).second;
  }
  if (progressed) {
    setbacksAtProgress_ = setbacks_;
    secondsAtProgress_ = board.circuit.now();
  }
  return setbacks_ - setbacksAtProgress_ >=
             (patienceSeconds_ > 0 ? maxSetbacksOnVaryingSource : maxSetbacks) &&
         board.circuit.now() - secondsAtProgress_ >= patienceSeconds_;
}

Obstacle findObstacle(Board& board, const Firing& firing) {
  const Circuit& circuit = board.circuit;
  if (circuit.end())
    return {.kind = Obstacle::Kind::WeakSupply, .awaitedVolts = circuit.awaitedVolts()};

  const faults::Golden& golden = board.setup.golden;
  State state = board.state;
  state.gauge.reset();
  Saver& saver = board.saver;
  Demand demand;
  const auto noteCheckpoint = [&] {
    demand.save = std::max(demand.save, circuit.drainOf(saver.fullSave(state).price));
    demand.start = std::max(demand.start,
                            circuit.drainOf(saver.checkpoint(state).restore.price + saver.log(state).price));
    saver.noteRestored(state);
  };
  noteCheckpoint();
  Region longest;
  if (board.setup.strategy.sites == strategies::Sites::Anywhere) {
    longest = dearestCall(state);
  } else {
    faults::Watchdog watchdog(golden.program, golden.engine);
    watchdog.start(state, golden.stepLimit);
    while (state.isRunning()) {
      const Price start = state.spent;
      const machine::Pc from = userPc(state);
      watchdog.run(state, {.checkpoints = state.checkpoints + 1});
      state.output.clear();
      if (const Price price = state.spent - start; price.picojoules > longest.price.picojoules)
        longest = {price, from, state.isRunning() ? userPc(state) : ir::none};
      if (state.isRunning())
        noteCheckpoint();
    }
  }

  const supply::Device& device = circuit.device;
  demand.start += circuit.drainOf(circuit.rates.of(device.boot));
  demand.region = circuit.drainOf(longest.price);
  const double perFarad = (device.onVolts * device.onVolts - device.offVolts * device.offVolts) / 2;
  demand.rest = circuit.drainOf(state.spent - board.state.spent);
  const double charge = circuit.charge();
  const double needed = margin * firing.joulesNeeded(demand);
  const bool isEndless = state.status == machine::Status::StepLimit;
  const bool isLate = firing.canRun() && margin * firing.Firing::joulesNeeded(demand) <= charge;
  return {.kind = isEndless ? Obstacle::Kind::EndlessRegion
                  : isLate  ? Obstacle::Kind::LateTrigger
                            : Obstacle::Kind::LongRegion,
          .from = placeOf(golden.program, longest.from),
          .to = longest.to == ir::none ? faults::SourcePlace{} : placeOf(golden.program, longest.to),
          .cycles = cyclesIn(longest.price.ticks),
          .joules = joulesOf(longest.price),
          .overheadJoules = demand.start + demand.save,
          .neededFarads = isEndless || needed <= charge ? 0 : roundedUp(needed / perFarad)};
}

} // namespace brownout::energy
