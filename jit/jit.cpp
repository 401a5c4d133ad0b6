#include "jit/jit.h"

#include "interp/interpreter.h"
#include "jit/compiled_program.h"
#include "jit/forecast.h"
#include "machine/diagnosis.h"
#include "machine/stack.h"
#include "machine/stint.h"
#include "support/cancellation.h"

#include <algorithm>
#include <ranges>

namespace brownout::jit {
namespace {

using machine::Limits;
using machine::State;
using machine::Stop;

constexpr uintptr_t hostStackAllowance = uintptr_t{256} << 10;
/// Traced code stops about this often, so that its events fit a buffer that stays in the cache.
constexpr uint64_t tracedStretch = 4096;
constexpr uint64_t sievedStretch = 16384;
/// Other code stops this often, to see whether it has been cancelled.
constexpr uint64_t plainStretch = uint64_t{1} << 24;
/// Code that is missing or does not fit is looked for again after this many steps.
constexpr uint64_t interpretedStretch = 1024;
/// A run on harvested energy stops very often, and the interpreter walks between each stop and the entries
/// around it. So entries are about this many steps apart at most.
constexpr uint32_t pricedReach = 64;

/// One call of Engine::run.
class Run {
public:
  Run(const Plan& plan, CompiledProgram& compiled, Forecast& forecast, const Options& options,
      size_t spillWords, State& state, const Limits& limits)
      : plan_(plan), compiled_(compiled), forecast_(forecast), options_(options), state_(state),
        limits_(limits), bus_(state, limits.tracer), visit_(state, limits.tracer, spillWords) {}

  Stop finish() {
    for (;;) {
      const std::optional<uint32_t> lacking = runCompiled();
      if (const std::optional<Stop> stop =
              lacking ? interpretFor(*lacking) : interp::runToEntry(state_, limits_, plan_.reach))
        return *stop;
    }
  }

private:
  /// Goes on until the next step is the interpreter's. If that is for want of code, says for which function.
  std::optional<uint32_t> runCompiled() {
    while (state_.isRunning()) {
      const Pc pc = outermostInlinedCall();
      const uint32_t function = state_.program->code.steps[pc].function;
      const CompiledFunction* code = compiled_.find(function);
      if (!code && options_.waitsUntilItPays && plan_.isCompiled[function])
        return function;
      if (pc != state_.top().pc || !canEnter())
        break;
      code = code ? code : &compiled_.require(function);
      const Resumption& resumption = code->resumptions.at(pc);
      if (!resumption.accepts(state_))
        return function;

      const machine::Stint stint(state_);
      const Exit* exit = enter(code->entry, resumption.landing);
      stint.finish(bus_);
      throwIfCancelled(state_.program->options.cancellation.get());
      if (exit && exit->kind == Exit::Kind::Misjudged)
        return state_.program->code.steps[exit->pc].function;
      if (exit && exit->kind == Exit::Kind::HandOver)
        break;
    }
    return std::nullopt;
  }

  /// The step whose function's code holds the next step. That is the next step itself unless it is in a copy.
  [[nodiscard]] Pc outermostInlinedCall() const {
    const std::vector<machine::Frame>& frames = state_.processor.frames;
    size_t i = frames.size() - 1;
    while (i > 0 && plan_.isShort[state_.program->code.steps[frames[i].pc].function] &&
           plan_.handling[frames[i - 1].pc] == Handling::InlinedCall)
      --i;
    return frames[i].pc;
  }

  std::optional<Stop> interpretFor(uint32_t function) {
    const uint64_t start = state_.clock.step;
    Limits nearer = limits_;
    nearer.clock = std::min(limits_.clock, machine::Point{start + interpretedStretch, 0});
    const std::optional<Stop> stop = forecast_.interpret(state_, nearer);
    compiled_.noteInterpreted(function, state_.clock.step - start, state_.clock.step,
                              forecast_.stepsAfter(state_.clock.step));
    return stop == Stop::Clock && nearer.clock != limits_.clock ? std::nullopt : stop;
  }

  [[nodiscard]] uint64_t longestStay() const {
    const Mode mode = compiled_.mode();
    return (mode == Mode::Sieving   ? sievedStretch
            : mode == Mode::Tracing ? tracedStretch
                                    : plainStretch) +
           plan_.longestReach;
  }

  void prepare() {
    if (limits_.tracer)
      limits_.tracer->reserve(maxInlineEvents * longestStay());
    else if (!options_.marksWrites)
      state_.memory.markAll();
  }

  [[nodiscard]] bool canEnter() {
    if (!state_.isRunning() || state_.checkpoints >= limits_.checkpoints || state_.clock >= limits_.clock ||
        !state_.processor.pending.empty() || state_.ticksAsleep > limits_.ticksAsleep)
      return false;
    quiet_ = quietStretch(state_);
    const uint32_t reach = plan_.reach[state_.top().pc];
    return reach != 0 && reach <= stepsLeft() &&
           (plan_.priceReach.empty() ||
            (state_.spent.isWithin(limits_.spent) &&
             ((budget() - plan_.priceReach[state_.top().pc]) & overdrawnBits) == 0));
  }

  [[nodiscard]] uint64_t stepsLeft() const {
    return std::min(limits_.clock.step - state_.clock.step, quiet_.steps);
  }

  [[nodiscard]] PackedPrice budget() const {
    const machine::Price left = limits_.spent - state_.spent;
    return pack({std::min(left.ticks, quiet_.ticks), left.picojoules}, maxBudget);
  }

  /// Runs the top frame, and whatever it calls, until it returns or stops. Frames further out stay in the
  /// state, so resuming costs the same at any depth. Returns where it stopped, or null.
  const Exit* enter(const EntryRow& entry, uint32_t landing) {
    if (visit_.values.empty())
      prepare();
    machine::Tracer* tracer = limits_.tracer;
    const uint64_t fuel = std::min(stepsLeft(), longestStay());
    const uint64_t horizon = state_.clock.step + fuel;
    if (tracer) {
      tracer->flush();
      tracer->horizon = horizon;
      tracer->isSieved = compiled_.mode() == Mode::Sieving;
    }
    const machine::Frame frame = state_.top();
    uint8_t* memory = state_.memory.data();
    const Context& context = *new (contextOf(memory)) Context{
        .fuel = static_cast<int64_t>(fuel),
        .landing = landing,
        .resumeStackPointer = frame.stackPointer,
        .resumeRegisters = state_.registers(frame),
        .spill = visit_.spillArea(0),
        .hostStackLimit = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - hostStackAllowance,
        .checkpoints = state_.checkpoints,
        .checkpointLimit = limits_.checkpoints,
        .nextEvent = tracer ? tracer->next : nullptr,
        .budget = budget(),
        .writtenBlocks = state_.writtenBlocks.data(),
        .visit = &visit_,
        .sieve = tracer && tracer->isSieved ? *tracer->sieve() : machine::Sieve{},
    };
    visit_.frames.clear();

    const int64_t left = entry.resume(entry.function, memory, frame.base);

    state_.clock.step = horizon - (left < 0 ? context.fuel : left);
    state_.checkpoints = context.checkpoints;
    state_.spent += unpack(budget() - context.budget);
    if (tracer) {
      tracer->next = context.nextEvent;
      tracer->flush();
      tracer->isSieved = false;
    }
    if (left < 0)
      return &takeUnwoundFrames();
    finishReturn(bus_, visit_.values.data());
    return nullptr;
  }

  const Exit& takeUnwoundFrames() {
    const machine::Code& code = state_.program->code;
    state_.processor.frames.pop_back();
    for (const UnwoundFrame& frame : std::views::reverse(visit_.frames))
      pushFrame(state_, code.functionAt(frame.exit->pc), {frame.exit->pc, frame.base, frame.stackPointer},
                visit_.values.data() + frame.values);

    const Exit& exit = *visit_.frames.front().exit;
    if (exit.kind == Exit::Kind::AfterCall)
      continueAfterCall(bus_, state_.top().stackPointer - code.calls[code.steps[exit.pc].detail].area.size);
    if (exit.kind == Exit::Kind::Trap)
      enterTrap(state_, {exit.trap, visit_.address});
    // The callee's code would have marked what the call pushed.
    if (exit.kind == Exit::Kind::Uncompiled)
      state_.memory.mark(state_.top().stackPointer, 1);
    return exit;
  }

  const Plan& plan_;
  CompiledProgram& compiled_;
  Forecast& forecast_;
  const Options& options_;
  State& state_;
  const Limits& limits_;
  machine::Bus bus_;
  Visit visit_;
  machine::Quiet quiet_; ///< Compiled code stops short of an interrupt, which the interpreter takes.
};

class Jit final : public machine::Engine {
public:
  Jit(const machine::Program& program, const Options& options)
      : options_(options), plan_(program, options.extraEntries,
                                 program.tariff && options.marksWrites ? pricedReach : UINT32_MAX),
        untraced_(program, plan_, options.marksWrites ? Mode::Marking : Mode::Plain),
        traced_(program, plan_, Mode::Tracing), sieved_(program, plan_, Mode::Sieving),
        forecast_(program.code, options.maxSteps) {
    for (const machine::FunctionCode& code : program.code.functions)
      spillWords_ =
          std::max<uint64_t>({spillWords_, code.registerWords, code.function->type->result().words});
  }

  Stop run(State& state, const Limits& limits) const override {
    if (limits.tracer && limits.tracer->seesAll)
      return interp::Interpreter().run(state, limits);
    CompiledProgram& compiled = !limits.tracer ? untraced_ : limits.tracer->sieve() ? sieved_ : traced_;
    const Stop stop = Run(plan_, compiled, forecast_, options_, spillWords_, state, limits).finish();
    if (limits.tracer)
      limits.tracer->flush();
    return stop;
  }

private:
  Options options_;
  Plan plan_;
  size_t spillWords_ = 1;
  mutable CompiledProgram untraced_;
  mutable CompiledProgram traced_;
  mutable CompiledProgram sieved_;
  mutable Forecast forecast_;
};

} // namespace

std::unique_ptr<machine::Engine> makeEngine(const machine::Program& program, const Options& options) {
  return std::make_unique<Jit>(program, options);
}

} // namespace brownout::jit
