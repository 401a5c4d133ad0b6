#include "anomalies/input_uses.h"

#include "anomalies/influence.h"
#include "faults/straight_runs.h"
#include "interp/interpreter.h"
#include "machine/host_call.h"
#include "machine/runtime_call.h"
#include "support/zeroed_array.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace brownout::anomalies {
namespace {

using machine::Action;
using machine::Service;
using machine::TraceEvent;

constexpr size_t sitesPerPass = 64;

/// The sample sites that a value comes from, a bit for each.
struct Taint {
  uint64_t old = 0;   ///< Sampled before the last checkpoint.
  uint64_t fresh = 0; ///< Sampled since checkpoint number `interval`.
  uint64_t interval = 0;

  [[nodiscard]] bool any() const { return (old | fresh) != 0; }
  void add(const Taint& other) {
    old |= other.old | (other.interval == interval ? 0 : other.fresh);
    fresh |= other.interval == interval ? other.fresh : 0;
  }
};

struct Decision {
  machine::Pc branch;
  ir::BlockId join;
  Taint taint;
};

struct ShadowFrame {
  std::vector<Taint> values;
  std::vector<Decision> decisions; ///< Those whose arms have not met again.
  Taint decidedByCallers;
};

class Pass final : private machine::Tracer {
public:
  Pass(const machine::Program& program, std::vector<SampleSite>& sites, size_t firstSite)
      : Tracer(true), program_(program), code_(program.code), sites_(sites), firstSite_(firstSite),
        state_(program), influences_(program), straight_(faults::straightRunLengths(program)),
        memory_(program.map.size) {}

  void run(uint64_t steps) {
    while (state_.isRunning() && state_.clock.step < steps) {
      while (frames_.size() < state_.processor.frames.size())
        pushFrame({});
      if (const uint64_t count = std::min<uint64_t>(straight_[state_.top().pc], steps - state_.clock.step);
          count > 0)
        takeStraightRun(count);
      else
        takeStep();
    }
  }

private:
  void observe(std::span<const TraceEvent> events) override {
    events_.insert(events_.end(), events.begin(), events.end());
  }

  [[nodiscard]] Taint clean() const { return {.interval = state_.checkpoints}; }
  [[nodiscard]] Taint taintOf(const ir::Operand& operand) const {
    Taint taint = clean();
    if (operand.isLocal())
      taint.add(frames_.back().values[operand.value]);
    return taint;
  }
  [[nodiscard]] Taint operandsOf(const ir::Instruction& instruction) const {
    Taint taint = clean();
    for (const ir::Operand& operand : instruction.operands)
      taint.add(taintOf(operand));
    return taint;
  }
  [[nodiscard]] Taint decided() const {
    Taint taint = clean();
    taint.add(frames_.back().decidedByCallers);
    for (const Decision& decision : frames_.back().decisions)
      taint.add(decision.taint);
    return taint;
  }

  [[nodiscard]] uint64_t interruptsTaken() const {
    return std::reduce(state_.interruptsTaken.begin(), state_.interruptsTaken.end());
  }

  void pushFrame(Taint decidedByCallers) {
    const machine::Pc pc = state_.processor.frames[frames_.size()].pc;
    frames_.push_back(
        {std::vector<Taint>(code_.functionAt(pc).function->values.size()), {}, decidedByCallers});
  }

  void interpret(uint64_t steps) {
    events_.clear();
    interp::Interpreter().run(state_, {.clock = {state_.clock.step + steps, 0}, .tracer = this});
    state_.output.clear();
  }

  /// As `takeStep` for each, less all that only calls, branches and interrupts need.
  void takeStraightRun(uint64_t count) {
    const machine::Pc first = state_.top().pc;
    const uint64_t clock = state_.clock.step;
    const Taint control = decided();
    interpret(count);
    auto next = events_.begin();
    for (uint64_t i = 0; i < count; ++i) {
      const machine::Step& step = code_.steps[first + i];
      Taint data = operandsOf(*step.instruction);
      const auto begin = next;
      next =
          std::find_if(begin, events_.end(), [&](const TraceEvent& event) { return event.pc != first + i; });
      const bool hasEffect = begin != next && moveData(step, {begin, next}, data, control, false);
      noteUses(data.old | (hasEffect ? control.old : 0), 0, clock + i);
      define(step.instruction->result, data);
    }
  }

  void takeStep() {
    const machine::Pc pc = state_.top().pc;
    const machine::Step& step = code_.steps[pc];
    const ir::Instruction& instruction = *step.instruction;
    const ir::Function* callee = calleeAt(state_);
    const machine::Callee meaning = callee ? program_.callees[callee->index] : machine::Callee{};
    const uint32_t stage = state_.processor.stage;
    const uint64_t checkpoints = state_.checkpoints;
    const uint64_t interrupts = interruptsTaken();
    const std::vector<machine::Frame>& frames = state_.processor.frames;
    const bool leavesHandler = step.action == Action::Return && frames.size() > 1 &&
                               frames[frames.size() - 2].interruption != machine::Interruption::None;
    const std::optional<machine::RuntimeCall> request = runtimeCallAt(state_);
    const bool isInRuntime = state_.top().role != machine::Role::Program;
    const Taint control = decided();
    Taint data = operandsOf(instruction);
    const bool branches = instruction.isTerminator() && instruction.blocks.size() > 1;
    if (branches)
      decide(pc, data);

    const uint64_t clock = state_.clock.step;
    interpret(1);
    // A return address is not data.
    const bool hasEffect = step.action != Action::Return &&
                           moveData(step, events_, data, control, meaning.service == Service::Copy);

    const bool isOutcome = meaning.service == Service::Output || meaning.service == Service::Print ||
                           !state_.isRunning() || state_.processor.stage != stage;
    // A runtime only carries samples across a failure.
    if (!isInRuntime)
      noteUses(data.old | (isOutcome || (hasEffect && meaning.service != Service::Body) ? control.old : 0),
               branches || isOutcome ? data.fresh : 0, clock);
    if (meaning.service == Service::Input)
      data = sample(pc, meaning.index, clock);
    if (state_.checkpoints != checkpoints)
      beforeCheckpoint_ = latest_;
    if (request == machine::RuntimeCall::Resume || request == machine::RuntimeCall::Reboot ||
        state_.processor.stage != stage || meaning.service == Service::Dispatch)
      frames_.clear();
    else if (leavesHandler)
      frames_.pop_back();
    else if (state_.isRunning())
      passOn(step, data, control, frames.size() - (interruptsTaken() - interrupts));
  }

  /// Adds what the step read to `data`, and taints what it wrote. Returns whether it wrote.
  bool moveData(const machine::Step& step, std::span<const TraceEvent> events, Taint& data,
                const Taint& control, bool isCopy) {
    // Writing one element and not another is a decision.
    if (const Taint where = step.action == Action::Store ? taintOf(step.instruction->operands[1]) : Taint{};
        where.any())
      if (const auto write = std::ranges::find(events, TraceEvent::Kind::Write, &TraceEvent::kind);
          write != events.end())
        spread(where, wholeVariableAt(state_, write->offset));
    Taint own = data;
    own.add(control);
    copied_.clear();
    size_t written = 0;
    for (const TraceEvent& event : events) {
      for (unsigned i = 0; event.kind <= TraceEvent::Kind::Write && i < event.size; ++i) {
        Taint& byte = *(memory_ + (event.offset + i));
        if (event.kind == TraceEvent::Kind::Read) {
          data.add(byte);
          copied_.push_back(byte);
        } else {
          byte = own;
          byte.add(isCopy ? copied_[written] : data);
          ++written;
        }
      }
    }
    return written > 0;
  }

  void decide(machine::Pc pc, const Taint& condition) {
    std::vector<Decision>& decisions = frames_.back().decisions;
    std::erase_if(decisions, [&](const Decision& each) { return each.branch == pc; });
    if (!condition.any())
      return;
    decisions.push_back({pc, influences_.joinOf(pc), condition});
    // Leaving a variable as it was is a decision too.
    for (const machine::Range range : influences_.writtenByArms(state_))
      spread(condition, range);
  }

  void spread(const Taint& taint, machine::Range range) {
    for (machine::Offset offset = range.begin; offset < range.end; ++offset) {
      Taint both = taint;
      both.add(*(memory_ + offset));
      *(memory_ + offset) = both;
    }
  }

  /// Hands the step's taint to its result, its callee, its caller or its successor's phis. `depth` leaves out
  /// the frame of a handler that has been entered since.
  void passOn(const machine::Step& step, Taint data, const Taint& control, size_t depth) {
    const ir::Instruction& instruction = *step.instruction;
    const machine::Pc next = state_.processor.frames[depth - 1].pc;
    if (depth > frames_.size()) {
      std::vector<Taint> arguments;
      arguments.reserve(instruction.arguments.size());
      for (size_t i = 0; i < instruction.arguments.size(); ++i)
        arguments.push_back(taintOf(instruction.operands[i]));
      pushFrame(control);
      const size_t parameters = code_.functionAt(next).function->parameters.size();
      std::copy_n(arguments.begin(), std::min(arguments.size(), parameters), frames_.back().values.begin());
    } else if (depth < frames_.size()) {
      for (const Decision& decision : frames_.back().decisions)
        data.add(decision.taint);
      frames_.resize(depth);
      define(code_.steps[next - 1].instruction->result, data);
    } else if (instruction.isTerminator()) {
      enterBlock(step.block, code_.steps[next].block, *code_.functions[step.function].function);
    } else {
      define(instruction.result, data);
    }
  }

  void define(ir::ValueId value, const Taint& taint) {
    if (value != ir::none)
      frames_.back().values[value] = taint;
  }

  void enterBlock(ir::BlockId from, ir::BlockId to, const ir::Function& function) {
    Taint met = clean();
    std::erase_if(frames_.back().decisions, [&](const Decision& decision) {
      if (decision.join == to)
        met.add(decision.taint);
      return decision.join == to;
    });
    std::vector<std::pair<ir::ValueId, Taint>> moves;
    for (const ir::Instruction& phi : function.blocks[to].instructions) {
      if (phi.opcode != ir::Opcode::Phi)
        break;
      moves.emplace_back(phi.result,
                         taintOf(phi.operands[std::ranges::find(phi.blocks, from) - phi.blocks.begin()]));
      moves.back().second.add(met);
    }
    for (const auto& [value, taint] : moves)
      define(value, taint);
  }

  Taint sample(machine::Pc pc, uint32_t input, uint64_t clock) {
    const size_t index = std::ranges::find(sites_, pc, &SampleSite::pc) - sites_.begin();
    if (index == sites_.size())
      sites_.push_back({input, pc});
    Taint taint = clean();
    if (const size_t bit = index - firstSite_; bit < sitesPerPass) {
      taint.fresh = uint64_t{1} << bit;
      latest_[bit] = clock;
    }
    return taint;
  }

  void noteUses(uint64_t old, uint64_t fresh, uint64_t clock) {
    for (uint64_t left = old | fresh; left != 0; left &= left - 1) {
      const int bit = std::countr_zero(left);
      SampleSite& site = sites_[firstSite_ + bit];
      if ((old >> bit & 1) != 0 && !site.afterCheckpoint)
        site.afterCheckpoint = {beforeCheckpoint_[bit], clock};
      if ((fresh >> bit & 1) != 0 && !site.beforeCheckpoint)
        site.beforeCheckpoint = {latest_[bit], clock};
    }
  }

  const machine::Program& program_;
  const machine::Code& code_;
  std::vector<SampleSite>& sites_;
  size_t firstSite_;
  machine::State state_;
  Influences influences_;
  std::vector<uint32_t> straight_;
  ZeroedArray<Taint> memory_;
  std::vector<ShadowFrame> frames_;
  std::vector<TraceEvent> events_;
  std::vector<Taint> copied_;
  std::array<uint64_t, sitesPerPass> latest_{};
  std::array<uint64_t, sitesPerPass> beforeCheckpoint_{};
};

} // namespace

std::vector<SampleSite> findInputUses(const machine::Program& program, uint64_t steps) {
  std::vector<SampleSite> sites;
  for (size_t first = 0; first == 0 || first < sites.size(); first += sitesPerPass)
    Pass(program, sites, first).run(steps);
  return sites;
}

} // namespace brownout::anomalies
