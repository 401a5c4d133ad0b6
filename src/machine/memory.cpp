#include "machine/memory.h"

#include "machine/constants.h"

#include <algorithm>
#include <cstring>

namespace brownout::machine {
namespace {

bool isUnwritten(std::span<const uint8_t> bytes) {
  return bytes.empty() ||
         (bytes[0] == unwrittenByte && std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0);
}

size_t pagesIn(Range range) {
  return range.size() == 0 ? 0 : ((range.end - 1) >> pageShift) - (range.begin >> pageShift) + 1;
}

const Digest& unwrittenPage() {
  static const Digest digest = [] {
    std::array<uint8_t, pageSize> page{};
    page.fill(unwrittenByte);
    return Digest::of(page.data(), page.size());
  }();
  return digest;
}

} // namespace

Memory::Memory(const Program& program)
    : program_(&program),
      storage_(std::make_unique_for_overwrite<uint8_t[]>(engineSpace + program.map.size + markCount())),
      stackBegin_(map().stack.end), heapEnd_(map().heap.begin) {
  std::memset(data(), unwrittenByte, map().size);
  std::memset(marks(), 0, markCount());
  std::ranges::copy(program.initialConstants, data() + map().constants.begin);
  for (const RegionId region : pagedRegions) {
    digests_[region].resize(pagesIn(map().regions[region].range));
    reset(region);
  }
}

Memory::Memory(const Memory& other) : Memory(*other.program_) {
  *this = other;
}

Memory& Memory::operator=(const Memory& other) {
  if (this == &other)
    return *this;
  for (const RegionId region : pagedRegions)
    setPages(region, other.pageDigests(region),
             [&](size_t index) { return other.data() + page(region, index).begin; });
  const Range stack{std::min(markedStack().begin, other.markedStack().begin), map().stack.end};
  std::memcpy(data() + stack.begin, other.data() + stack.begin, stack.size());
  stackBegin_ = other.stackBegin_;
  return *this;
}

void Memory::markAll() {
  std::memset(marks(), 1, markCount());
}

void Memory::settle() const {
  const MemoryMap& map = program_->map;
  uint8_t* const end = marks() + markCount();
  for (uint8_t* mark = marks(); (mark = static_cast<uint8_t*>(std::memchr(mark, 1, end - mark)));) {
    *mark = 0;
    // The write may have begun in the page before.
    const size_t last = mark - marks();
    const size_t first = last - std::min<size_t>(last, 1);
    if (last >= map.stack.begin >> pageShift)
      stackBegin_ = std::clamp<Offset>(first << pageShift, map.stack.begin, stackBegin_);
    if (last <= map.heap.end >> pageShift)
      heapEnd_ = std::clamp<Offset>((last + 1) << pageShift, heapEnd_, map.heap.end);
    for (const RegionId region : pagedRegions)
      for (const size_t page : {first, last})
        if (const size_t index = page - (map.regions[region].range.begin >> pageShift);
            index < digests_[region].size())
          digests_[region][index] = {};
  }
}

Range Memory::markedStack() const {
  settle();
  return {stackBegin_, map().stack.end};
}

Range Memory::markedHeap() const {
  settle();
  return {map().heap.begin, heapEnd_};
}

Range Memory::writtenHeap() const {
  Range range = map().heap.size() == 0 ? map().heap : markedHeap();
  for (const uint32_t stride : {256U, 16U, 1U})
    while (range.size() >= stride && isUnwritten(bytes({range.end - stride, range.end})))
      range.end -= stride;
  return range;
}

Range Memory::writtenStackFrom(Offset begin) const {
  Range range{begin, map().stack.end};
  for (const uint32_t stride : {256U, 16U, 1U})
    while (range.size() >= stride && isUnwritten(bytes({range.begin, range.begin + stride})))
      range.begin += stride;
  return range;
}

Range Memory::page(RegionId region, size_t index) const {
  const Range whole = map().regions[region].range;
  const Offset begin = ((whole.begin >> pageShift) + index) << pageShift;
  return {std::max(begin, whole.begin), std::min<Offset>(begin + pageSize, whole.end)};
}

std::span<const Digest> Memory::pageDigests(RegionId region) const {
  const Range heap = markedHeap();
  std::span<Digest> digests(digests_[region].data(),
                            region == heapRegion ? pagesIn(heap) : digests_[region].size());
  for (size_t i = 0; i < digests.size(); ++i) {
    if (digests[i] != Digest{})
      continue;
    const Range range = page(region, i);
    digests[i] = Digest::of(data() + range.begin, range.size());
  }
  while (region == heapRegion && !digests.empty() && digests.back() == unwrittenPage())
    digests = digests.first(digests.size() - 1);
  return digests;
}

void Memory::write(Offset offset, std::span<const uint8_t> bytes) {
  if (bytes.empty())
    return;
  std::memmove(data() + offset, bytes.data(), bytes.size());
  mark(offset, bytes.size());
}

void Memory::erase(Range range) {
  std::memset(data() + range.begin, unwrittenByte, range.size());
  // A mark would make the stack seem one page deeper each time.
  if (range.size() > 0 && !map().stack.contains(range.begin))
    mark(range.begin, range.size());
}

void Memory::reset(RegionId region) {
  switch (region) {
  case volatileGlobalsRegion: write(map().volatileGlobals.begin, program_->initialVolatileGlobals); break;
  case nvmGlobalsRegion: write(map().nvmGlobals.begin, program_->initialNvmGlobals); break;
  case stackRegion: erase(markedStack()); break;
  case heapRegion:
    erase(markedHeap());
    write(map().allocator.begin, program_->initialAllocator);
    break;
  }
}

} // namespace brownout::machine
