#include "faults/flip.h"

#include "support/error.h"

#include <llvm/ADT/StringRef.h>

namespace brownout::faults {
namespace {

bool change(auto& unit, unsigned bit, Flip::Effect effect) {
  const bool old = (unit >> bit & 1) != 0;
  const bool differs = effect == Flip::Effect::Invert || old != (effect == Flip::Effect::Set);
  unit ^= static_cast<uint64_t>(differs) << bit;
  return differs;
}

/// Where the nth bit of a value lies in its registers.
uint64_t registerBit(const ir::Type& type, uint64_t bit) {
  if (type.isScalar())
    return bit;
  uint64_t member = 0;
  for (; bit >= bitsOf(type.member(member)); ++member)
    bit -= bitsOf(type.member(member));
  return type.wordOffset(member) * 64 + registerBit(type.member(member), bit);
}

} // namespace

std::string toString(const Flip& flip) {
  std::string text = flip.target == Flip::Target::Register
                         ? fmt::format("register@{}:{}", flip.step, flip.bit)
                         : fmt::format("memory@{}:{:#x}.{}", flip.step, flip.address, flip.bit);
  if (flip.width != 1)
    text += fmt::format("+{}", flip.width);
  return text + (flip.effect == Flip::Effect::Clear ? "=0" : flip.effect == Flip::Effect::Set ? "=1" : "");
}

Flip parseFlip(std::string_view text) {
  llvm::StringRef rest = llvm::StringRef(text).trim();
  Flip flip{.target = rest.consume_front("memory@") ? Flip::Target::Memory : Flip::Target::Register};
  const bool inMemory = flip.target == Flip::Target::Memory;
  bool valid = (inMemory || rest.consume_front("register@")) && !rest.consumeInteger(10, flip.step) &&
               rest.consume_front(":");
  if (inMemory)
    valid = valid && rest.consume_front("0x") && !rest.consumeInteger(16, flip.address) &&
            rest.consume_front(".");
  valid = valid && !rest.consumeInteger(10, flip.bit) &&
          (!rest.consume_front("+") || !rest.consumeInteger(10, flip.width));
  flip.effect = rest.consume_front("=0")   ? Flip::Effect::Clear
                : rest.consume_front("=1") ? Flip::Effect::Set
                                           : Flip::Effect::Invert;
  if (!valid || !rest.empty() || flip.width == 0 || flip.step == UINT64_MAX || (inMemory && flip.bit > 7))
    throw Error("--flip {}: expected register@STEP:BIT or memory@STEP:0xADDRESS.BIT, which +WIDTH and =0 or "
                "=1 may follow",
                text);
  return flip;
}

bool producesValue(const machine::Step& step) {
  return step.instruction->result != ir::none && step.action != machine::Action::Local;
}

const machine::Step* producer(const machine::State& after, machine::Pc executed) {
  const machine::Code& code = after.program->code;
  if (!after.isRunning() || after.top().pc == code.functionAt(after.top().pc).entry)
    return nullptr;
  const machine::Pc pc = after.top().pc - 1;
  const machine::Step& step = code.steps[pc];
  const bool produced = pc == executed || code.steps[executed].action == machine::Action::Return;
  return produced && producesValue(step) ? &step : nullptr;
}

uint64_t bitsOf(const ir::Type& type) {
  if (type.kind != ir::TypeKind::Struct)
    return type.isScalar() ? type.bits : type.count == 0 ? 0 : type.count * bitsOf(type.member(0));
  uint64_t bits = 0;
  for (const ir::Type* member : type.members)
    bits += bitsOf(*member);
  return bits;
}

bool flipValue(machine::State& state, const machine::Step& producer, const Flip& flip) {
  return flipValue(state, producer.result, *producer.instruction->type, flip);
}

bool flipValue(machine::State& state, uint32_t slot, const ir::Type& type, const Flip& flip) {
  state.hasHadFault = true;
  machine::Word* words = state.registers(state.top()) + slot;
  bool changed = false;
  for (uint64_t bit = flip.bit; bit < std::min(uint64_t{flip.bit} + flip.width, bitsOf(type)); ++bit) {
    const uint64_t at = registerBit(type, bit);
    changed |= change(words[at / 64], at % 64, flip.effect);
  }
  return changed;
}

bool flipMemory(machine::State& state, const Flip& flip) {
  const machine::Offset offset = flip.address - state.program->map.origin;
  state.hasHadFault = true;
  uint8_t byte = state.memory.data()[offset];
  bool changed = false;
  for (uint64_t bit = flip.bit; bit < std::min<uint64_t>(uint64_t{flip.bit} + flip.width, 8); ++bit)
    changed |= change(byte, bit, flip.effect);
  state.memory.write(offset, {&byte, 1});
  return changed;
}

} // namespace brownout::faults
