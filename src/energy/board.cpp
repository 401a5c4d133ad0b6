#include "energy/board.h"

#include "energy/pricing.h"
#include "interp/interpreter.h"
#include "machine/host_call.h"
#include "machine/meter.h"
#include "machine/runtime_call.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace brownout::energy {
namespace {

using machine::Status;
using machine::Stop;

Price shareOf(Price price, double share) {
  const auto part = [&](uint64_t amount) {
    return static_cast<uint64_t>(static_cast<double>(amount) * share);
  };
  return {part(price.ticks), part(price.picojoules)};
}

} // namespace

Board::Board(const Setup& setup, const SimulationOptions& options)
    : setup(setup), circuit(setup.device, options), saver(setup.golden.program, setup.device, setup.strategy),
      state(setup.golden.program), standIn(setup, options), logbook(circuit, state, options.recordsEvents),
      sitePrice_(sitePrice(setup.device, setup.strategy)),
      watchdog_(setup.golden.program, setup.golden.engine) {}

bool Board::runUntil(const Goal& goal) {
  const double floor = std::max(goal.volts, setup.device.offVolts);
  const uint64_t lastTick = llvm::SaturatingAdd(state.spent.ticks, goal.ticks);
  const uint64_t site = goal.isSite ? state.checkpoints + 1 : machine::never;
  while (state.isRunning() && circuit.isAlive() && circuit.volts() > floor) {
    if (sleepOwed_ > 0 && state.top().role == machine::Role::Program) {
      sleepUntilInterrupt(floor);
      continue;
    }
    // Harvest is left out of the allowance, so the stretches shrink towards the floor and never pass it.
    Price limit = state.spent + prepaid_ + circuit.allowance(floor);
    limit.ticks = std::min(limit.ticks, lastTick);
    const machine::Point start = state.clock;
    const Stop stop = runStretch({.checkpoints = site, .samplesRead = state.samplesRead, .spent = limit});
    if (stop == Stop::Checkpoint || stop == Stop::Gauge)
      break;
    if (stop == Stop::Ended || state.clock != start)
      continue;

    const Price next = quoteNext(state, *state.program->tariff).nextPoint();
    if (state.spent.ticks + next.ticks > lastTick)
      break;
    // Before an input, or a point that the allowance does not cover. It happens only once it is paid for.
    if (!payForNextPoint(next, floor))
      break;
    if (stop == Stop::Io)
      logbook.witness.noteSample(state);
    if (runStretch({.clock = {state.clock.step, state.clock.position + 1}, .checkpoints = site}) ==
        Stop::Checkpoint)
      break;
  }
  return state.isRunning() && circuit.isAlive();
}

Stop Board::runStretch(machine::Limits limits) {
  const faults::Golden& golden = setup.golden;
  const uint64_t start = state.clock.step;
  const uint64_t hangsAt = llvm::SaturatingAdd(start, golden.stepLimit - savedSteps_ - unsaved_.steps);
  const Price before = state.spent;
  const uint64_t sites = state.checkpoints;
  const Price saving = state.spentSaving;
  const Price restoring = state.spentRestoring;
  limits.clock = std::min(limits.clock, {hangsAt, 0});
  limits.ticksAsleep = state.ticksAsleep;
  if (golden.run.status == Status::Halted)
    beforeStretch_ = state;
  Stop stop = golden.engine.run(state, limits);
  if (beforeStretch_ && state.isRunning() && isNearGoldenHalt())
    findHalt(*beforeStretch_, state.clock.step);
  standIn.look(state, checkpoints());
  if (state.isRunning() && state.clock.step == hangsAt)
    state.status = Status::StepLimit;

  unsaved_.steps += state.clock.step - start;
  if (const Price price = state.spent - before; price.ticks > 0) {
    // It is within the allowance, so only rounding could take it past a floor.
    payForWork(price - prepaid_, setup.device.offVolts / 2);
    prepaid_ = {};
  }
  moveFromWork(sitePrice_ * (state.checkpoints - sites), Use::Saving);
  moveFromWork(state.spentSaving - saving, Use::Saving);
  moveFromWork(state.spentRestoring - restoring, Use::Restoring);
  if (state.spent - before != state.spentSaving - saving)
    logbook.endGuestSave(/*isWhole=*/true);
  sleepOwed_ += circuit.rates.secondsOf({state.ticksAsleep - limits.ticksAsleep});
  return state.isRunning() ? stop : Stop::Ended;
}

void Board::moveFromWork(Price price, Use use) {
  const double joules = std::min(joulesOf(price), unsaved_.joules);
  unsaved_.joules -= joules;
  circuit.account[Use::Useful] -= joules;
  circuit.account[use] += joules;
}

void Board::sleepUntilInterrupt(double floor) {
  sleepOwed_ -= circuit.sleepFor(sleepOwed_, floor);
  if (sleepOwed_ <= 0)
    spend(circuit.rates.of(setup.device.wake), Use::Sleep);
}

void Board::interruptAtThreshold() {
  // The hook's first step is not the one that was paid for, or served.
  prepaid_ = {};
  state.gauge->isServed = false;
  machine::Bus bus(state, nullptr);
  enterThresholdHook(bus);
}

double Board::payForWork(Price price, double floor) {
  const double before = circuit.account[Use::Useful];
  const double share = circuit.draw(price, Use::Useful, floor);
  unsaved_.ticks += share == 1 ? price.ticks : shareOf(price, share).ticks;
  unsaved_.joules += circuit.account[Use::Useful] - before;
  return share;
}

bool Board::isNearGoldenHalt() const {
  const std::vector<machine::Pc>& place = setup.golden.completion.ending->haltedAt;
  const std::vector<machine::Frame>& frames = state.processor.frames;
  const size_t depth = place.size() - 1;
  return frames.size() > depth && frames[depth].pc >= place.back() &&
         frames[depth].pc < state.program->code.functionAt(place.back()).end &&
         std::ranges::equal(std::span(frames).first(depth), std::span(place).first(depth), {},
                            &machine::Frame::pc);
}

void Board::findHalt(const machine::State& before, uint64_t limit) {
  const std::optional<faults::Spin> spin = watchdog_.findSpin(state);
  if (!spin)
    return;
  haltedAt_ = spin->place;
  state = before;
  setup.golden.engine.run(state, {.clock = {std::min(watchdog_.haltingStep(before, limit), limit), 0}});
  state.status = Status::Halted;
}

bool Board::payForNextPoint(Price price, double floor) {
  const Work before = unsaved_;
  const double share = payForWork(price - prepaid_, floor);
  const ir::Function* callee = calleeAt(state);
  if (share == 1) {
    prepaid_ = price;
  } else if (callee && usesPeripheral(state.program->callees[callee->index])) {
    // It will have to start again.
    loseWorkSince(before);
    prepaid_ = {};
  } else {
    prepaid_ += shareOf(price - prepaid_, share);
  }
  return share == 1;
}

void Board::loseWorkSince(Work kept) {
  circuit.account[Use::Useful] -= unsaved_.joules - kept.joules;
  circuit.account[Use::Reexecution] += unsaved_.joules - kept.joules;
  lostTicks_ += unsaved_.ticks - kept.ticks;
  unsaved_ = kept;
}

bool Board::spend(Price price, Use use) {
  return circuit.draw(price, use, setup.device.offVolts) == 1 && circuit.isAlive();
}

bool Board::save(bool hasOneBuffer) {
  const auto [transfer, restore] = saver.checkpoint(state);
  if (!spend(transfer.price, Use::Saving)) {
    logbook.note(Event::Kind::SaveCutShort);
    if (hasOneBuffer)
      recovery_ = {};
    return false;
  }
  const uint64_t bytes = transfer.bytes + moveLogToSaving().bytes;
  restore_ = restore;
  saver.noteSaved(state);
  if (setup.strategy.sites == strategies::Sites::Anywhere)
    recovery_.saveAnywhere(state);
  else
    recovery_.save(state);
  logbook.witness.noteCheckpoint();
  savedPrepaid_ = prepaid_;
  savedSleepOwed_ = sleepOwed_;
  savedSteps_ += unsaved_.steps;
  savedTicks_ += unsaved_.ticks;
  unsaved_ = {};
  logbook.note(Event::Kind::Save, bytes);
  return state.isRunning();
}

/// The engines pay for the undo log along with the stores that fill it.
Transfer Board::moveLogToSaving() {
  const Transfer log = saver.log(state);
  moveFromWork(log.price, Use::Saving);
  return log;
}

bool Board::sleep(const std::function<void()>& wait) {
  ++sleeps_;
  logbook.note(Event::Kind::Sleep);
  wait();
  if (!circuit.isAlive())
    return false;
  logbook.note(Event::Kind::Wake);
  return spend(circuit.rates.of(setup.device.wake), Use::Sleep);
}

bool Board::powerUp() {
  if (!circuit.chargeUntilOn())
    return false;
  logbook.note(Event::Kind::PowerOn);
  if (!spend(circuit.rates.of(setup.device.boot), Use::Restoring))
    return false;
  const Price price = (hasCheckpoint() ? restore_.price : Price{}) + undo_.price;
  if (!spend(price, Use::Restoring))
    return false;
  const uint64_t undone = std::exchange(undo_, {}).bytes;
  if (!hasCheckpoint())
    return true;
  logbook.note(Event::Kind::Restore, restore_.bytes + undone);
  return true;
}

void Board::fail() {
  standIn.giveUp(state);
  logbook.endGuestSave(/*isWhole=*/false);
  logbook.note(Event::Kind::Failure);
  // A restore that was cut short has left the log as it was.
  if (const Transfer log = moveLogToSaving(); log.bytes > 0)
    undo_ = log;
  saver.noteRestored(state);
  loseWorkSince({});

  bootedAgain_ |= !hasCheckpoint();
  savedSteps_ = hasCheckpoint() ? savedSteps_ : 0;
  prepaid_ = hasCheckpoint() ? savedPrepaid_ : Price{};
  sleepOwed_ = hasCheckpoint() ? savedSleepOwed_ : 0;
  logbook.witness.noteFailure(state, state.program->runtime ? checkpoints() == 0 : !hasCheckpoint());
  recovery_.failAndRecover(state);
}

SimulationResult Board::finish(Progress progress) && {
  const faults::Golden& golden = setup.golden;
  logbook.note(Event::Kind::End);
  moveLogToSaving();
  SimulationResult result = std::move(logbook.result);
  result.waveform = circuit.close();
  EnergyAccount& account = circuit.account;
  if (progress == Progress::Completed && bootedAgain_) {
    // What a boot went on from, only the program knows. So the work beyond the golden run's is the loss.
    const Price needed =
        golden.run.usage->price - sitePrice_ * golden.run.checkpoints - golden.spentByRuntime;
    const double work = account[Use::Useful] + account[Use::Reexecution];
    account[Use::Useful] = std::min(work, joulesOf(needed));
    account[Use::Reexecution] = work - account[Use::Useful];
    const uint64_t ticks = savedTicks_ + unsaved_.ticks + lostTicks_;
    lostTicks_ = ticks - std::min(ticks, golden.run.usage->price.ticks - golden.spentByRuntime.ticks +
                                             state.spentSaving.ticks + state.spentRestoring.ticks);
  }
  result.progress = progress;
  result.seconds = circuit.now();
  result.activeSeconds = circuit.activeSeconds;
  result.cycles = std::llround(circuit.activeSeconds * setup.device.clockHertz);
  result.reexecutedCycles = cyclesIn(lostTicks_);
  result.energy = account;
  if (progress == Progress::Completed)
    result.verdict = logbook.witness.judge(golden, state, haltedAt_);
  result.output = logbook.witness.output();
  result.output.insert(result.output.end(), state.output.begin(), state.output.end());
  return result;
}

} // namespace brownout::energy
