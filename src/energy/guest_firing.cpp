// A runtime in the device saves and restores for itself. This only tells it of the supply, and keeps count.
#include "energy/firing.h"
#include "machine/context.h"
#include "machine/meter.h"
#include "machine/runtime_call.h"

#include <algorithm>
#include <deque>

namespace brownout::energy {
namespace {

using machine::RuntimeCall;

/// How often the comparator is looked at while it cannot fire.
constexpr uint64_t lookTicks = 256 * machine::ticksPerCycle;
constexpr size_t rememberedSaves = 8;

class GuestFiring final : public Firing {
public:
  GuestFiring(Board& board, const SimulationOptions& options)
      : circuit_(board.circuit), saveJoules_(circuit_.drainOf(board.setup.golden.spentByRuntime)),
        givenVolts_(options.thresholdVolts) {
    board.state.gauge.emplace();
  }

private:
  struct Save {
    machine::Address address;
    Digest context;
    Witness::Mark mark;
  };

  void start(Board& board) override {
    board.state.gauge = machine::Gauge{.ticksAtZero = board.state.spent.ticks};
    thresholdVolts_.reset();
    isArmed_ = true;
  }

  void serve(Board& board) override {
    machine::State& state = board.state;
    const bool isLow = thresholdVolts_ && board.circuit.volts() <= *thresholdVolts_;
    isArmed_ |= thresholdVolts_ && board.circuit.volts() > *thresholdVolts_ + hysteresisVolts;
    if (isLow && isArmed_ && canEnterThresholdHook(state)) {
      isArmed_ = false;
      board.interruptAtThreshold();
      return;
    }
    Board::Goal goal{.isSite = true};
    if (thresholdVolts_ && isArmed_ && !isLow)
      goal.volts = *thresholdVolts_;
    else if (thresholdVolts_)
      goal.ticks = std::max(lookTicks, quoteNext(state, *state.program->tariff).nextPoint().ticks);

    const uint64_t saves = state.checkpoints;
    const bool goesOn = board.runUntil(goal);
    if (state.checkpoints != saves)
      noteSave(board);
    if (goesOn && waitsForGauge(state))
      serveCall(board, *runtimeCallAt(state));
  }

  void noteSave(Board& board) {
    // The call is the last step, unless an interrupt has been entered since.
    const machine::State& state = board.state;
    const machine::Code& code = state.program->code;
    const bool isInHandler = state.top().pc == code.functionAt(state.top().pc).entry;
    const machine::Frame& frame = state.processor.frames.end()[isInHandler ? -2 : -1];
    const machine::Address address =
        *code.at(code.operands[code.steps[frame.pc - 1].operands], state.registers(frame));
    std::erase_if(saves_, [&](const Save& each) { return each.address == address; });
    if (saves_.size() == rememberedSaves)
      saves_.pop_front();
    saves_.push_back({address, state.contexts.newest(), board.logbook.beginGuestSave()});
  }

  /// Two saves may hold the same registers, so one that has been moved since is not known.
  [[nodiscard]] std::optional<Witness::Mark> markOf(const machine::State& state,
                                                    machine::Address address) const {
    const auto save = std::ranges::find(saves_, address, &Save::address);
    return save != saves_.end() && save->context == digestAt(state, address) ? std::optional(save->mark)
                                                                             : std::nullopt;
  }

  void serveCall(Board& board, RuntimeCall call) {
    machine::State& state = board.state;
    Circuit& circuit = board.circuit;
    state.gauge->millivolts = static_cast<uint32_t>(circuit.volts() * 1000);
    if (call == RuntimeCall::SetThreshold) {
      thresholdVolts_ = lastThresholdVolts_ =
          givenVolts_.value_or(static_cast<double>(firstArgument(state)) / 1000);
    } else if (call == RuntimeCall::SleepUntilCharged) {
      board.logbook.endGuestSave(/*isWhole=*/true);
      board.sleep([&] { circuit.sleepUntil(circuit.device.onVolts); });
    } else if (call == RuntimeCall::Reboot) {
      board.logbook.endGuestSave(/*isWhole=*/true);
      board.spend(circuit.rates.of(circuit.device.boot), Use::Restoring);
      start(board);
    } else if (call == RuntimeCall::Resume) {
      board.logbook.noteGuestRestore(markOf(state, firstArgument(state)));
    }
    state.gauge->isServed = true;
  }

  static machine::Word firstArgument(const machine::State& state) {
    const machine::Step& step = state.program->code.steps[state.top().pc];
    return step.instruction->arguments.empty() ? 0 : *state.operand(step, 0);
  }

  [[nodiscard]] std::optional<double> thresholdVolts() const override { return lastThresholdVolts_; }

  /// With a threshold, the save must fit below it and the rest above.
  [[nodiscard]] double joulesNeeded(const Demand& demand) const override {
    if (!lastThresholdVolts_)
      return Firing::joulesNeeded(demand);
    const supply::Device& device = circuit_.device;
    const double share = std::clamp(
        circuit_.joulesBetween(*lastThresholdVolts_, device.offVolts) / circuit_.charge(), 0.01, 0.99);
    return std::max(saveJoules_ / share, (demand.start + saveJoules_ + demand.region) / (1 - share));
  }

  /// Without it, a source that just outweighs the load would have the hook run after every step.
  static constexpr double hysteresisVolts = 0.01;

  const Circuit& circuit_;
  double saveJoules_; ///< Of the threshold hook, which the golden run takes once.
  std::optional<double> givenVolts_;
  std::optional<double> thresholdVolts_; ///< Since this boot.
  std::optional<double> lastThresholdVolts_;
  bool isArmed_ = true;
  std::deque<Save> saves_;
};

} // namespace

std::unique_ptr<Firing> makeGuestFiring(Board& board, const SimulationOptions& options) {
  return std::make_unique<GuestFiring>(board, options);
}

} // namespace brownout::energy
