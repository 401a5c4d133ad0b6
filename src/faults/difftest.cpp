#include "faults/difftest.h"

#include "faults/flip.h"
#include "faults/recovery.h"
#include "faults/single_run.h"
#include "faults/trace_digests.h"
#include "interp/interpreter.h"
#include "machine/compare.h"
#include "machine/diagnosis.h"
#include "machine/runtime_call.h"
#include "support/error.h"

#include <algorithm>
#include <random>

namespace brownout::faults {
namespace {

using machine::Engine;
using machine::State;

constexpr uint64_t comparisonsPerRound = 200;
constexpr uint64_t faultsPerRound = 3;

enum class Watch : uint8_t { Nothing, Accesses, Hazards };

/// The two engines' states, moving in step.
class Pair {
public:
  Pair(const machine::Program& program, Watch watch)
      : expected(program), actual(program), agreed(program), watch_(watch), comparer_(program) {}

  State expected;
  State actual;
  State agreed; ///< Where both were before the last move.

  /// Moves both to the limits and says how they differ. Throws Error only if both engines refuse to go on.
  std::optional<std::string> move(const Engine& engine, const machine::Limits& limits) {
    Digest traces[2];
    std::optional<Error> refusals[2];
    const interp::Interpreter interpreter;
    for (const int side : {0, 1}) {
      try {
        traces[side] = run(side == 0 ? interpreter : engine, side == 0 ? expected : actual, limits);
      } catch (const Error& error) {
        refusals[side] = error;
      }
    }
    if (refusals[0] && refusals[1])
      throw Error("{}", refusals[0]->what());
    if (refusals[0] || refusals[1])
      return fmt::format("refusal: {} against {}", refusals[0] ? refusals[0]->what() : "none",
                         refusals[1] ? refusals[1]->what() : "none");
    if (std::optional<std::string> difference = comparer_.difference(expected, actual))
      return difference;
    // A trapping step is abandoned part-way, and what it traced by then has no meaning.
    if (expected.status != Status::Trapped && traces[0] != traces[1])
      return "the traces of memory accesses";
    return std::nullopt;
  }

  /// From `agreed`, runs both straight to a point.
  std::optional<std::string> retry(const Engine& engine, Point point) {
    // A wrong write may have left no mark, and copying would then miss it.
    actual.memory.markAll();
    expected = actual = agreed;
    return move(engine, {.clock = point});
  }

  /// The earliest end, up to `end`, at which retrying shows a difference.
  uint64_t bisect(const Engine& engine, uint64_t end) {
    for (uint64_t low = agreed.clock.step; end - low > 1;) {
      const uint64_t middle = low + (end - low) / 2;
      (retry(engine, {middle, 0}) ? end : low) = middle;
    }
    return end;
  }

private:
  /// Returns the digest of what is watched.
  Digest run(const Engine& engine, State& state, machine::Limits limits) const {
    const auto traceWith = [&](auto&& tracer) {
      limits.tracer = &tracer;
      engine.run(state, limits);
      return tracer.digest;
    };
    if (watch_ != Watch::Nothing && state.isRunning())
      return watch_ == Watch::Accesses ? traceWith(TraceDigest()) : traceWith(HazardDigest(state));
    engine.run(state, limits);
    return {};
  }

  Watch watch_;
  machine::StateComparer comparer_;
};

class Tester {
public:
  Tester(const machine::Program& program, const EngineMaker& makeEngine, DifftestResult& result)
      : program_(program), makeEngine_(makeEngine), result_(result) {}

  /// Compiled code only runs where a move leaves room for it, so short moves leave long blocks to the
  /// interpreter. One move past the end of the run does not. Follows round 0.
  void straightRun() {
    Pair pair(program_, Watch::Nothing);
    const uint64_t end = result_.golden.steps + program_.code.steps.size();
    ++result_.comparisons;
    if (const std::optional<std::string> difference = pair.move(*plain_, {.clock = {end, 0}}))
      result_.mismatch = locate(pair, *plain_, false, end, *difference);
  }

  /// Rounds differ in what they watch, so that each kind of compiled code has its turn.
  void round(unsigned number) {
    const bool hasFaults = number > 0;
    std::unique_ptr<Engine>& engine = hasFaults ? marking_ : plain_;
    if (!engine)
      engine = makeEngine_(hasFaults, {});
    random_.seed(result_.seed * 1000003 + number);
    Pair pair(program_, number % 2 == 0   ? Watch::Nothing
                        : number % 4 == 1 ? Watch::Accesses
                                          : Watch::Hazards);
    checkpoints_[0] = checkpoints_[1] = {};

    const uint64_t steps = result_.golden.steps + 1;
    const uint64_t end = hasFaults ? 3 * steps : steps - (result_.golden.status == Status::Trapped ? 0 : 1);
    const uint64_t stride = std::max<uint64_t>(2 * steps / comparisonsPerRound, 64);
    while (pair.expected.isRunning() && pair.expected.clock.step < end) {
      // Mostly long moves, since compiled code only runs where a move leaves room for it.
      const Point point{std::min(end, pair.expected.clock.step + 1 + below(below(4) == 0 ? 8 : stride)),
                        static_cast<uint32_t>(below(2))};
      const bool wantsCheckpoint = hasFaults && below(2) == 0;
      const uint64_t checkpoints = pair.expected.checkpoints + 1;
      pair.agreed = pair.expected;
      const std::optional<std::string> difference =
          pair.move(*engine, {.clock = std::min(point, {end, 0}),
                              .checkpoints = wantsCheckpoint ? checkpoints : machine::never});
      ++result_.comparisons;
      result_.steps += pair.expected.clock.step - pair.agreed.clock.step;
      if (difference) {
        result_.mismatch = locate(pair, *engine, hasFaults, point.step + 1, *difference);
        result_.mismatch->round = number;
        return;
      }
      pair.expected.output.clear();
      pair.actual.output.clear();
      if (!hasFaults || !pair.expected.isRunning())
        continue;
      if (wantsCheckpoint &&
          (pair.expected.checkpoints == checkpoints || program_.options.strategy.fallsAnywhere())) {
        checkpoints_[0].save(pair.expected);
        checkpoints_[1].save(pair.actual);
      }
      if (below(steps) < faultsPerRound * (pair.expected.clock.step - pair.agreed.clock.step))
        injectFault(pair);
    }
  }

private:
  uint64_t below(uint64_t bound) { return random_() % bound; }

  void injectFault(Pair& pair) {
    ++result_.faults;
    const machine::Frame& frame = pair.expected.top();
    const machine::FunctionCode& code = program_.code.functionAt(frame.pc);
    std::vector<ir::ValueId> live = program_.code.liveValues(frame.pc);
    std::erase_if(live,
                  [&](ir::ValueId value) { return !code.function->values[value].type->lane().isScalar(); });
    const uint64_t kind = below(3);
    if (program_.runtime && canDip(pair.expected) && below(2) == 0) {
      dip(pair.expected);
      dip(pair.actual);
    } else if (kind == 0) {
      checkpoints_[0].failAndRecover(pair.expected);
      checkpoints_[1].failAndRecover(pair.actual);
    } else if (kind == 1 && !live.empty()) {
      const ir::ValueId value = live[below(live.size())];
      const ir::Type& type = *code.function->values[value].type;
      const Flip flip{.bit = static_cast<uint32_t>(below(type.lane().bits))};
      for (State* state : {&pair.expected, &pair.actual})
        flipValue(*state, code.slots[value], type, flip);
    } else {
      const Flip flip{.target = Flip::Target::Memory,
                      .address = program_.map.origin + pickByte(frame.stackPointer),
                      .bit = static_cast<uint32_t>(below(8))};
      for (State* state : {&pair.expected, &pair.actual})
        flipMemory(*state, flip);
    }
  }

  machine::Offset pickByte(machine::Offset stackPointer) {
    const machine::MemoryMap& map = program_.map;
    machine::Range range{stackPointer, map.stack.end};
    if (!map.variables.empty() && below(2) == 0)
      if (const machine::PlacedVariable& global = map.variables[below(map.variables.size())];
          !global.variable->isConstant && global.range.size() > 0)
        range = global.range;
    return range.begin + below(range.size());
  }

  /// Compiled code stops only at entries, so a first search finds the stretch between two of them. A second,
  /// with an entry at each step of that stretch, finds the instruction.
  Mismatch locate(Pair& pair, const Engine& engine, bool marksWrites, uint64_t end, std::string difference) {
    const interp::Interpreter interpreter;
    end = pair.bisect(engine, end);
    State walker = pair.agreed;
    interpreter.run(walker, {.clock = {end - std::min<uint64_t>(end, 4096), 0}});
    std::vector<machine::Pc> steps;
    for (; walker.isRunning() && walker.clock.step <= end; interp::advance(walker))
      steps.push_back(walker.top().pc);

    const std::unique_ptr<Engine> stepwise = makeEngine_(marksWrites, steps);
    const Engine& finest = pair.retry(*stepwise, {end, 0}) ? *stepwise : engine;
    end = pair.bisect(finest, end);
    difference = pair.retry(finest, {end, 0}).value_or(difference);

    walker = pair.agreed;
    interpreter.run(walker, {.clock = {end - 1, 0}});
    const machine::Pc pc = walker.currentPc();
    return {.step = walker.clock.step,
            .place = placeOf(program_, userPc(walker)),
            .instruction = instructionText(program_, pc),
            .difference = std::move(difference)};
  }

  const machine::Program& program_;
  const EngineMaker& makeEngine_;
  DifftestResult& result_;
  std::unique_ptr<Engine> plain_;
  std::unique_ptr<Engine> marking_;
  Recovery checkpoints_[2];
  std::mt19937_64 random_;
};

} // namespace

DifftestResult difftest(const machine::Program& program, const EngineMaker& makeEngine,
                        const DifftestOptions& options, uint64_t maxSteps) {
  DifftestResult result{.seed = options.seed,
                        .golden = runOnce(program, interp::Interpreter(), {}, maxSteps)};
  Tester tester(program, makeEngine, result);
  tester.round(0);
  if (!result.mismatch)
    tester.straightRun();
  while (!result.mismatch && result.rounds < options.rounds) {
    try {
      tester.round(++result.rounds);
    } catch (const Error&) {
      continue; // A fault led both engines to code that they refuse.
    }
  }
  return result;
}

} // namespace brownout::faults
