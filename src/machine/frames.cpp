#include "machine/frames.h"

#include "machine/diagnosis.h"
#include "semantics/encoding.h"

#include <algorithm>
#include <utility>

namespace brownout::machine {
namespace {

/// Where the registers of a frame pushed now would begin.
uint32_t nextRegisters(const State& state) {
  return state.processor.frames.empty()
             ? 0
             : state.top().registers + state.program->code.functionAt(state.top().pc).registerWords;
}

/// `pushFrame`. Inline, so that a call builds its Frame in place.
[[gnu::always_inline]] inline Word* addFrame(State& state, const FunctionCode& code, const Frame& model,
                                             const Word* values) {
  Processor& processor = state.processor;
  const Program& program = *state.program;
  const uint32_t first = nextRegisters(state);
  if (processor.registers.size() < size_t{first} + code.registerWords)
    processor.registers.resize(size_t{first} + code.registerWords);
  Role role = model.role;
  if (program.runtime) {
    const Role inherited = processor.frames.empty() ? Role::Program : state.top().role;
    role = inherited == Role::Program ? program.runtime->roles[code.function->index] : inherited;
  }
  Frame& frame = processor.frames.emplace_back();
  frame = model;
  frame.registers = first;
  frame.role = role;
  Word* registers = state.registers(frame);
  if (values)
    std::copy_n(values, code.registerWords, registers);
  const Address base = program.map.origin + model.base;
  for (const LocalVariable& local : code.locals)
    registers[code.slots[local.value]] = base - local.below;
  return registers;
}

} // namespace

void pushWord(Bus& bus, Offset offset, Word word, bool isPrivate) {
  bus.writeWhole(offset, {reinterpret_cast<const uint8_t*>(&word), bus.map.wordSize}, isPrivate);
}

void pushReturnAddress(Bus& bus, Offset base, Pc pc) {
  pushWord(bus, base, returnAddress(pc, bus.map), bus.map.stackIsPrivate());
}

bool checkReturnAddress(State& state, Offset base, Pc call) {
  const MemoryMap& map = state.program->map;
  if (semantics::decodeNative(map.wordSize, state.memory.data() + base) != returnAddress(call, map))
    enterTrap(state, {TrapKind::BadReturnAddress});
  return state.isRunning();
}

Word* pushFrame(State& state, const FunctionCode& code, Frame frame, const Word* values) {
  return addFrame(state, code, frame, values);
}

Word* pushEntryFrame(State& state, const FunctionCode& code, Offset base, Offset stackPointer) {
  Word* registers = addFrame(state, code, {code.entry, base, stackPointer}, nullptr);
  for (const ir::ValueId value : code.keptForLongJump)
    std::fill_n(registers + code.slots[value], code.function->values[value].type->words, 0);
  return registers;
}

std::vector<Word> makeRoomForCall(State& state, const FunctionCode& callee) {
  std::vector<Word>& registers = state.processor.registers;
  const size_t needed = size_t{nextRegisters(state)} + callee.registerWords;
  if (needed <= registers.capacity())
    return {};
  std::vector<Word> grown;
  grown.reserve(std::max(needed, 2 * registers.size()));
  grown.assign(registers.begin(), registers.end());
  return std::exchange(registers, std::move(grown));
}

} // namespace brownout::machine
