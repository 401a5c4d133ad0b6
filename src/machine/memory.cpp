#include "machine/memory.h"

#include "machine/constants.h"

#include <algorithm>
#include <cstring>

namespace brownout::machine {
namespace {

constexpr size_t stride = sizeof(uint64_t);

bool isUnwritten(const uint8_t* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, stride);
  return word == unwrittenByte * 0x0101010101010101ULL;
}

} // namespace

Memory::Memory(const Program& program)
    : program_(&program),
      storage_(std::make_unique_for_overwrite<uint8_t[]>(engineSpace + program.map.size + markCount())) {
  const MemoryMap& map = program.map;
  std::memset(data(), unwrittenByte, map.size);
  std::memset(marks(), 0, markCount());
  std::ranges::copy(program.initialConstants, data() + map.constants.begin);
  std::ranges::copy(program.initialVolatileGlobals, data() + map.volatileGlobals.begin);
  std::ranges::copy(program.initialNvmGlobals, data() + map.nvmGlobals.begin);
  write(map.allocator.begin, program.initialAllocator);
}

Memory::Memory(const Memory& other) : Memory(*other.program_) {
  *this = other;
}

Memory& Memory::operator=(const Memory& other) {
  if (this == &other)
    return *this;
  const MemoryMap& map = program_->map;
  const Range stack{std::min(markedStack().begin, other.markedStack().begin), map.stack.end};
  const Range heap{map.heap.begin, std::max(markedHeap().end, other.markedHeap().end)};
  for (const Range range : {map.volatileGlobals, heap, stack, map.nvmGlobals})
    std::memcpy(data() + range.begin, other.data() + range.begin, range.size());
  std::memcpy(marks(), other.marks(), markCount());
  return *this;
}

void Memory::markAll() {
  std::memset(marks(), 1, markCount());
}

Range Memory::markedStack() const {
  const Range stack = program_->map.stack;
  const uint8_t* from = marks() + (stack.begin >> pageShift);
  const auto* first = static_cast<const uint8_t*>(std::memchr(from, 1, marks() + markCount() - from));
  const Offset marked = first ? (first - marks()) << pageShift : stack.end;
  const Offset begin = marked - std::min<Offset>(marked, pageSize);
  return {std::clamp(begin, stack.begin, stack.end), stack.end};
}

Range Memory::markedHeap() const {
  const Range heap = program_->map.heap;
  if (heap.size() == 0)
    return heap;
  const auto* last = static_cast<const uint8_t*>(memrchr(marks(), 1, (heap.end >> pageShift) + 1));
  const Offset end = last ? (last - marks() + 1) << pageShift : heap.begin;
  return {heap.begin, std::clamp(end, heap.begin, heap.end)};
}

Range Memory::writtenStack() const {
  Range range = markedStack();
  while (range.size() >= stride && isUnwritten(data() + range.begin))
    range.begin += stride;
  while (range.size() > 0 && data()[range.begin] == unwrittenByte)
    ++range.begin;
  return range;
}

Range Memory::writtenHeap() const {
  Range range = markedHeap();
  while (range.size() >= stride && isUnwritten(data() + range.end - stride))
    range.end -= stride;
  while (range.size() > 0 && data()[range.end - 1] == unwrittenByte)
    --range.end;
  return range;
}

void Memory::write(Offset offset, std::span<const uint8_t> bytes) {
  if (bytes.empty())
    return;
  std::memmove(data() + offset, bytes.data(), bytes.size());
  mark(offset, bytes.size());
}

void Memory::loseVolatile() {
  const MemoryMap& map = program_->map;
  std::ranges::copy(program_->initialVolatileGlobals, data() + map.volatileGlobals.begin);
  if (!map.inNvm(map.heap.begin)) {
    erase(markedHeap());
    write(map.allocator.begin, program_->initialAllocator);
  }
  if (!map.stackInNvm())
    erase(markedStack());
}

void Memory::erase(Range marked) {
  std::memset(data() + marked.begin, unwrittenByte, marked.size());
}

} // namespace brownout::machine
