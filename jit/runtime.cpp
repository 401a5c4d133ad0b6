#include "jit/runtime.h"

#include "machine/bus.h"

namespace brownout::jit {
namespace {

void leave(uint8_t* memory, const Exit& exit, int64_t fuel, uint64_t base, uint64_t stackPointer,
           uint64_t address) noexcept {
  Context& context = *contextOf(memory);
  Visit& visit = *context.visit;
  if (visit.frames.empty()) {
    context.fuel = fuel - exit.uncounted.steps;
    context.budget -= exit.uncounted.price;
    visit.address = (address + exit.addressBias) & visit.state.program->map.addressMask;
  }
  const size_t values = context.spill - visit.values.data();
  visit.frames.push_back(
      {&exit, static_cast<machine::Offset>(base), static_cast<machine::Offset>(stackPointer), values});
  context.spill = visit.spillArea(values + visit.state.program->code.functionAt(exit.pc).registerWords);
}

void access(uint8_t* memory, uint64_t pc, uint64_t fuel, uint64_t offset, uint64_t size,
            const uint8_t* written) noexcept {
  Context& context = *contextOf(memory);
  machine::Tracer& tracer = *context.visit->tracer;
  machine::Bus bus(context.visit->state, &tracer);
  bus.pc = pc;
  bus.state.clock.step = tracer.horizon - fuel;
  tracer.next = context.nextEvent;
  bus.observe(offset, size, written, false);
  context.nextEvent = tracer.next;
}

void fill(uint8_t* memory, uint64_t pc, uint64_t fuel, uint64_t offset, uint64_t size,
          uint64_t byte) noexcept {
  const llvm::SmallVector<uint8_t, 256> written(size, byte);
  access(memory, pc, fuel, offset, size, written.data());
}

void flush(uint8_t* memory) noexcept {
  Context& context = *contextOf(memory);
  machine::Tracer& tracer = *context.visit->tracer;
  tracer.next = context.nextEvent;
  tracer.flush();
  context.nextEvent = tracer.next;
  context.sieve = *tracer.sieve();
}

} // namespace

std::vector<codegen::RuntimeSymbol> routines() {
  return {{routine::leave, reinterpret_cast<void*>(&leave)},
          {routine::access, reinterpret_cast<void*>(&access)},
          {routine::fill, reinterpret_cast<void*>(&fill)},
          {routine::flush, reinterpret_cast<void*>(&flush)}};
}

} // namespace brownout::jit
