#include "machine/stack.h"

#include "machine/coerce.h"
#include "machine/diagnosis.h"
#include "machine/stages.h"
#include "semantics/encoding.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <utility>

namespace brownout::machine {
namespace {

void leaveHandler(Bus& bus, Offset base) {
  Processor& processor = bus.state.processor;
  Frame& frame = bus.state.top();
  if (!checkReturnAddress(bus.state, base, frame.pc))
    return;
  processor.isMasked = frame.interruption == Interruption::Masked;
  processor.isAsleep = frame.interruption == Interruption::Asleep;
  frame.interruption = Interruption::None;
  if (std::exchange(frame.isAtThreshold, false))
    processor.pending = std::exchange(processor.suspended, {});
  bus.pc = frame.pc;
  bus.note(TraceEvent::Kind::StackPointer, frame.stackPointer);
}

void pushArguments(Bus& bus, const ir::Instruction& call, const CallArea& area, Offset base,
                   const Word* const* arguments) {
  for (const CallArea::Item& item : area.items)
    if (item.isCopy)
      static_cast<void>(bus.check(arguments[item.argument][0], item.size, false));
  for (const CallArea::Item& item : area.items) {
    if (item.isCopy) {
      bus.writeWhole(base + item.offset, {bus.read(arguments[item.argument][0], item.size), item.size});
    } else {
      llvm::SmallVector<uint8_t, 16> bytes(item.size);
      semantics::encode(*call.operands[item.argument].type, arguments[item.argument], bytes.data());
      bus.writeWhole(base + item.offset, bytes);
    }
    if (item.pointerOffset != 0)
      pushWord(bus, base + item.pointerOffset, bus.map.origin + base + item.offset, false);
  }
}

} // namespace

void enterOutermost(Bus& bus, uint32_t function, Offset top) {
  State& state = bus.state;
  const FunctionCode& code = state.program->code.functions[function];
  const Offset base = std::max(top - bus.map.stackAlignment, bus.map.stack.begin);
  const bool fits = code.localsSize <= base - bus.map.stack.begin;
  state.processor.frames.clear();
  Word* registers = pushEntryFrame(state, code, base, fits ? base - code.localsSize : base);
  if (!fits) {
    enterTrap(state, {TrapKind::StackOverflow});
    return;
  }
  bus.note(TraceEvent::Kind::StackPointer, bus.map.stack.end);
  bus.note(TraceEvent::Kind::StackPointer, state.top().stackPointer);
  pushReturnAddress(bus, base, ir::none);

  const Address argv = bus.map.origin + bus.map.arguments;
  const auto parameters = code.function->type->parameters();
  for (size_t i = 0; i < parameters.size(); ++i) {
    std::fill_n(registers + code.slots[i], parameters[i]->words, 0);
    if (i == 0 && parameters[i]->isInteger())
      registers[code.slots[i]] = 1;
    if (i > 0 && parameters[i]->isPointer())
      registers[code.slots[i]] = i == 1 ? argv : argv + bus.map.wordSize;
  }
}

void enterAlone(State& state, uint32_t function, Offset stackPointer) {
  state.processor = {.stage = static_cast<uint32_t>(state.program->stages.size())};
  Bus bus(state, nullptr);
  enterOutermost(bus, function, stackPointer);
}

void enterFunction(Bus& bus, const Step& step, const FunctionCode& callee, const Word* const* arguments) {
  State& state = bus.state;
  const ir::Instruction& call = *step.instruction;
  const CallSite& site = state.program->code.calls[step.detail];
  const auto parameters = callee.function->type->parameters();
  const bool asPlanned = !callee.function->type->variadic || parameters.size() == site.fixedArguments;
  const CallArea unplanned = asPlanned ? CallArea{} : layOutCall(call, parameters.size(), bus.map);
  const CallArea& area = asPlanned ? site.area : unplanned;

  if (area.size + callee.localsSize > state.top().stackPointer - bus.map.stack.begin)
    throw Trap{TrapKind::StackOverflow};
  const Offset base = state.top().stackPointer - area.size;
  const Offset stackPointer = base - callee.localsSize;
  bus.note(TraceEvent::Kind::StackPointer, stackPointer);
  pushArguments(bus, call, area, base, arguments);
  pushReturnAddress(bus, base, bus.pc);

  const std::vector<Word> outgrown = makeRoomForCall(state, callee);
  Word* registers = pushEntryFrame(state, callee, base, stackPointer);
  for (size_t i = 0; i < parameters.size(); ++i) {
    Word* parameter = registers + callee.slots[i];
    if (i < call.arguments.size())
      coerce(*call.operands[i].type, arguments[i], call.arguments[i].signExtend, *parameters[i], parameter);
    else
      std::fill_n(parameter, parameters[i]->words, 0);
  }
  for (const CallArea::Item& item : area.items)
    if (item.redirects && item.argument < parameters.size() && parameters[item.argument]->isPointer())
      registers[callee.slots[item.argument]] = bus.map.origin + base + item.offset;
}

void enterHandler(Bus& bus, uint32_t function, Interruption interruption) {
  State& state = bus.state;
  const FunctionCode& code = state.program->code.functions[function];
  if (bus.map.stackAlignment + code.localsSize > state.top().stackPointer - bus.map.stack.begin) {
    enterTrap(state, {TrapKind::StackOverflow});
    return;
  }
  state.top().interruption = interruption;
  state.processor.isMasked = true;
  state.processor.isAsleep = false;
  const Offset base = state.top().stackPointer - bus.map.stackAlignment;
  bus.pc = state.top().pc;
  bus.note(TraceEvent::Kind::StackPointer, base - code.localsSize);
  pushReturnAddress(bus, base, bus.pc);
  Word* registers = pushEntryFrame(state, code, base, base - code.localsSize);
  for (size_t i = 0; i < code.function->parameters.size(); ++i)
    std::fill_n(registers + code.slots[i], code.function->values[i].type->words, 0);
}

void traceReturn(Bus& bus) {
  bus.read(bus.map.origin + bus.state.top().base, bus.map.wordSize, bus.map.stackIsPrivate());
}

void finishReturn(Bus& bus, const Word* result) {
  State& state = bus.state;
  const Code& code = state.program->code;
  const FunctionCode& callee = code.functionAt(state.top().pc);
  const ir::Type& type = callee.function->type->result();
  const Offset base = state.top().base;
  if (state.processor.frames.size() > 1) {
    state.processor.frames.pop_back();
    if (state.top().interruption != Interruption::None)
      return leaveHandler(bus, base);
    const Step& call = code.steps[state.top().pc];
    coerce(type, result, false, *call.instruction->type, state.registers(state.top()) + call.result);
    continueAfterCall(bus, base);
    return;
  }
  bus.pc = state.top().pc = callee.entry;
  if (!checkReturnAddress(state, base, ir::none))
    return;
  if (state.processor.stage == state.program->mainStage && type.isInteger())
    state.processor.exitCode =
        type.bits == 1 ? result[0] : llvm::SignExtend64(result[0], std::min(type.bits, 64U));
  enterStage(bus, state.processor.stage + 1);
}

void continueAfterCall(Bus& bus, Offset calleeBase) {
  Frame& frame = bus.state.top();
  if (!checkReturnAddress(bus.state, calleeBase, frame.pc))
    return;
  bus.pc = frame.pc++;
  bus.note(TraceEvent::Kind::StackPointer, frame.stackPointer);
}

Address allocate(Bus& bus, uint64_t count, uint64_t size, uint64_t alignment) {
  Frame& frame = bus.state.top();
  const uint64_t bytes = llvm::SaturatingMultiply(count, size);
  if (bytes > frame.stackPointer - bus.map.stack.begin)
    throw Trap{TrapKind::StackOverflow};
  const Address address =
      (bus.map.origin + frame.stackPointer - bytes) & -std::max<uint64_t>(alignment, bus.map.stackAlignment);
  if (address < bus.map.origin + bus.map.stack.begin)
    throw Trap{TrapKind::StackOverflow};
  frame.stackPointer = address - bus.map.origin;
  bus.note(TraceEvent::Kind::StackPointer, frame.stackPointer);
  return address;
}

void restoreStackPointer(Bus& bus, Frame& frame, Address address) {
  const uint64_t offset = address - bus.map.origin;
  if (offset < bus.map.stack.begin ||
      offset > frame.base - bus.state.program->code.functionAt(frame.pc).localsSize)
    throw Trap{TrapKind::BadStackPointer, address};
  frame.stackPointer = offset;
  bus.note(TraceEvent::Kind::StackPointer, frame.stackPointer);
}

} // namespace brownout::machine
