#include "interp/executor.h"

#include "machine/assembly.h"
#include "machine/diagnosis.h"
#include "machine/host_call.h"
#include "machine/interrupts.h"
#include "machine/stack.h"
#include "machine/successor.h"
#include "machine/variadic.h"
#include "semantics/encoding.h"
#include "semantics/evaluate.h"
#include "semantics/math.h"

#include <algorithm>

namespace brownout::interp {
namespace {

using machine::Action;
using machine::Address;
using machine::Trap;
using machine::TrapKind;
using machine::Word;

/// The step that a state is at.
class Executor {
public:
  explicit Executor(machine::Bus& bus)
      : bus_(bus), program_(*bus.state.program), frame_(bus.state.top()),
        step_(program_.code.steps[frame_.pc]), instruction_(*step_.instruction),
        registers_(bus.state.registers(frame_)), operands_(program_.code, step_, registers_),
        result_(registers_ + step_.result) {}

  bool execute() {
    bus_.pc = frame_.pc;
    switch (step_.action) {
    case Action::Pure: compute(); break;
    case Action::Math: semantics::evaluateMath(instruction_, operands_.all().data(), result_); break;
    case Action::Nothing:
    case Action::Local: break; // A local's address is set when its frame is pushed.
    case Action::Assembly: passThrough(); break;
    case Action::Allocate: allocate(); break;
    case Action::Load: load(*operands_[0]); break;
    case Action::Store: store(*operands_[1], typeOf(0), operands_[0]); break;
    case Action::Modify: modify(); break;
    case Action::CompareExchange: compareExchange(); break;
    case Action::VaArg: takeVariadic(bus_, *operands_[0], *instruction_.type, result_); break;

    case Action::Jump:
    case Action::Branch:
    case Action::Switch:
    case Action::IndirectBranch: branch(); return false;
    case Action::Call: call(bus_, step_, operands_.all().data()); return false;
    case Action::Control: frame_.pc += control() ? 1 : 0; return false;
    case Action::Return: traceReturn(bus_); return true;
    case Action::Unreachable: throw Trap{TrapKind::Unreachable};
    case Action::Refuse: refuseInstruction(bus_.state);
    }
    ++frame_.pc;
    return false;
  }

  void completeReturn() { finishReturn(bus_, instruction_.operands.empty() ? nullptr : operands_[0]); }

private:
  using Bytes = llvm::SmallVector<uint8_t, 64>;

  [[nodiscard]] const ir::Type& typeOf(size_t operand) const { return *instruction_.operands[operand].type; }

  void branch() {
    const uint32_t successor = successorTaken(program_, step_, registers_);
    if (successor == ir::none)
      throw Trap{TrapKind::BadJump, *operands_[0]};
    frame_.pc = follow(program_.code, step_, successor, registers_);
  }

  void compute() {
    switch (semantics::evaluate(instruction_, operands_.all().data(), result_)) {
    case semantics::Fault::None: return;
    case semantics::Fault::DivisionByZero: throw Trap{TrapKind::DivisionByZero};
    case semantics::Fault::DivisionOverflow: throw Trap{TrapKind::DivisionOverflow};
    }
  }

  void passThrough() {
    const ir::Type& type = *instruction_.type;
    std::fill_n(result_, type.words, 0);
    for (const auto [output, argument] : machine::tiedOperands(instruction_))
      std::copy_n(operands_[argument], typeOf(argument).words,
                  result_ + (type.isAggregate() ? type.wordOffset(output) : 0));
  }

  /// Returns whether the device is awake.
  bool control() {
    Word value = 0;
    const bool isAwake =
        std::ranges::all_of(program_.code.controls[step_.detail], [&](const machine::Control& each) {
          return machine::control(
              bus_, each.kind, each.argument == ir::none ? each.constant : *operands_[each.argument], value);
        });
    std::fill_n(result_, instruction_.type->words, value);
    return isAwake;
  }

  void allocate() {
    const uint64_t count = instruction_.operands.empty() ? 1 : *operands_[0];
    *result_ = machine::allocate(bus_, count, instruction_.subject->allocSize,
                                 std::max(instruction_.alignment, instruction_.subject->alignment));
  }

  void load(Address address) {
    const ir::Type& type = *instruction_.type;
    if (reachesRegister(bus_.map, instruction_, address)) {
      Bytes bytes(type.storeSize);
      readRegister(bus_, address, bytes);
      semantics::decode(type, bytes.data(), result_);
    } else {
      semantics::decode(type, bus_.read(address, type.storeSize, step_.isPrivate), result_);
    }
  }

  void store(Address address, const ir::Type& type, const Word* value) {
    Bytes bytes;
    bytes.resize_for_overwrite(type.storeSize);
    semantics::encode(type, value, bytes.data());
    if (reachesRegister(bus_.map, instruction_, address))
      writeRegister(bus_, address, bytes);
    else
      bus_.write(address, bytes, step_.isPrivate);
  }

  /// Makes the result what is there. An address that cannot be written traps before anything is read.
  void loadForUpdate(Address address, const ir::Type& type) {
    static_cast<void>(bus_.check(address, type.storeSize, true));
    semantics::decode(type, bus_.read(address, type.storeSize), result_);
  }

  void modify() {
    const ir::Type& type = *instruction_.type;
    loadForUpdate(*operands_[0], type);
    llvm::SmallVector<Word> value(type.words);
    semantics::modify(instruction_.rmw, type, result_, operands_[1], value.data());
    store(*operands_[0], type, value.data());
  }

  void compareExchange() {
    const ir::Type& type = typeOf(1);
    loadForUpdate(*operands_[0], type);
    const bool equal = std::equal(result_, result_ + type.words, operands_[1]);
    result_[type.words] = equal ? 1 : 0;
    if (equal)
      store(*operands_[0], type, operands_[2]);
  }

  machine::Bus& bus_;
  const machine::Program& program_;
  machine::Frame& frame_;
  const machine::Step& step_;
  const ir::Instruction& instruction_;
  Word* registers_;
  machine::Operands operands_;
  Word* result_;
};

} // namespace

bool execute(machine::Bus& bus) {
  return Executor(bus).execute();
}

void completeReturn(machine::Bus& bus) {
  Executor(bus).completeReturn();
}

} // namespace brownout::interp
