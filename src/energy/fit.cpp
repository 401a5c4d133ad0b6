#include "energy/fit.h"

#include "support/error.h"

#include <algorithm>

namespace brownout::energy {
namespace {

constexpr uint64_t leastStack = 64;

struct Bank {
  std::string name;
  uint64_t size;
  std::string contents;
  uint64_t taken;
  bool hasStack;
  bool hasHeap;
};

std::optional<HeapRoom> fill(const Bank& bank, const machine::MemoryMap& map, const machine::Options& given,
                             machine::Options& options) {
  const uint64_t stack = bank.hasStack ? given.stackSize.value_or(leastStack) : 0;
  const uint64_t heap = bank.hasHeap ? given.heapSize.value_or(0) : 0;
  if (bank.taken + stack + heap > bank.size)
    throw Error("the program does not fit in {}: it needs {}{}{}", bank.name, bank.contents,
                stack == 0 ? "" : fmt::format(", at least {} for the stack", stack),
                heap == 0 ? "" : fmt::format(", {} for the heap", heap));
  const uint64_t spare = bank.size - bank.taken - heap;
  const bool stackIsOpen = bank.hasStack && !given.stackSize;
  if (stackIsOpen)
    options.stackSize = std::min<uint64_t>(spare, map.stack.size());
  if (!bank.hasHeap || given.heapSize)
    return std::nullopt;
  return HeapRoom{bank.name, stackIsOpen ? spare : spare - stack, stackIsOpen};
}

} // namespace

std::optional<HeapRoom> fitInto(const supply::Device& device, const ir::Module& module, uint64_t codeBytes,
                                machine::Options& options) {
  const machine::MemoryMap map(module, options);
  uint64_t inSram = 0;
  uint64_t inNvm = 0;
  uint64_t constants = 0;
  for (const machine::PlacedVariable& placed : map.variables) {
    const machine::Offset offset = placed.range.begin;
    if (!map.heap.contains(offset))
      (map.constants.contains(offset) ? constants
       : map.inNvm(offset)            ? inNvm
                                      : inSram) += placed.range.size();
  }
  const bool usesHeap = map.heap.size() > 0;
  const auto nameOf = [&](const char* kind, uint64_t size) {
    return fmt::format("the {} bytes of {} on {}", size, kind, device.name);
  };
  const Bank sram{nameOf("SRAM", device.sramBytes),
                  device.sramBytes,
                  fmt::format("{} for volatile globals (--nvm globals moves them)", inSram),
                  inSram,
                  !options.stackInNvm,
                  usesHeap && !options.heapInNvm};
  // The initial values of volatile globals are left out, since most are zero.
  const Bank nvm{nameOf("NVM", device.nvmBytes),
                 device.nvmBytes,
                 fmt::format("{} for code, {} for constants, {} for globals", codeBytes, constants, inNvm),
                 codeBytes + constants + inNvm,
                 options.stackInNvm,
                 usesHeap && options.heapInNvm};

  const machine::Options given = options;
  if (usesHeap && !given.heapSize)
    options.heapSize = std::min<uint64_t>(map.heap.size() - machine::pageSize * (options.heapInNvm ? 1 : 0),
                                          2 * std::max(device.sramBytes, device.nvmBytes));
  const std::optional<HeapRoom> room = fill(sram, map, given, options);
  const std::optional<HeapRoom> other = fill(nvm, map, given, options);
  return room ? room : other;
}

void requireRoom(const HeapRoom& room, const faults::Usage& usage) {
  const uint64_t heap = usage.heapBytes;
  const uint64_t stack = room.sharesWithStack ? usage.stackBytes : 0;
  if (heap + stack > room.bytes)
    throw Error("the program does not fit in {}: it uses {} bytes of heap{}, and {} are left (--heap-size "
                "makes malloc fail instead)",
                room.bank, heap, room.sharesWithStack ? fmt::format(" and {} of stack", stack) : "",
                room.bytes);
}

} // namespace brownout::energy
