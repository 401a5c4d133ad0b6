#include "machine/variadic.h"

#include "semantics/encoding.h"

namespace brownout::machine {
namespace {

/// The System V layout. Offsets at the end of the register save area send every `va_arg` to the stack.
struct X86List {
  uint32_t generalOffset = 48;
  uint32_t floatOffset = 176;
  uint64_t cursor = 0;
  uint64_t registerSaveArea = 0;
};

bool isX86(const Program& program) {
  return program.map.architecture == ir::Architecture::X86_64;
}

void writeCursor(Bus& bus, Address at, Address cursor) {
  bus.write(at, {reinterpret_cast<const uint8_t*>(&cursor), bus.map.wordSize});
}

} // namespace

uint32_t variadicListSize(const Program& program) {
  return isX86(program) ? sizeof(X86List) : program.map.wordSize;
}

uint32_t variadicCursorOffset(const Program& program) {
  return isX86(program) ? offsetof(X86List, cursor) : 0;
}

void startVariadicList(Bus& bus, Address list) {
  const X86List x86{.cursor = bus.map.origin + bus.state.top().base + bus.map.wordSize};
  if (isX86(*bus.state.program))
    bus.write(list, {reinterpret_cast<const uint8_t*>(&x86), sizeof x86});
  else
    writeCursor(bus, list, x86.cursor);
}

void takeVariadic(Bus& bus, Address list, const ir::Type& type, Word* result) {
  const Address at = list + variadicCursorOffset(*bus.state.program);
  const Address argument = alignVariadic(bus.readWord(at), type.alignment, bus.map);
  semantics::decode(type, bus.read(argument, type.storeSize), result);
  writeCursor(bus, at, argument + alignUp(type.allocSize, bus.map.wordSize));
}

} // namespace brownout::machine
