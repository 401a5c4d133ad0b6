#pragma once

#include "machine/program.h"
#include "support/digest.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace brownout::machine {

/// The bytes of one state. Each write marks its page, and each page outside the stack keeps its digest until
/// it is next written, so copying and hashing cost what has changed and not the size of memory. Even its
/// const methods update that bookkeeping, so threads cannot share one.
class Memory {
public:
  /// Compiled code reaches everything from one pointer: its own variables lie in this many bytes before the
  /// data, and the page marks straight after it.
  static constexpr size_t engineSpace = 256;

  /// As the program is loaded.
  explicit Memory(const Program& program);
  Memory(const Memory& other);
  /// From a memory of the same program.
  Memory& operator=(const Memory& other);
  ~Memory() = default;

  [[nodiscard]] const MemoryMap& map() const { return program_->map; }
  [[nodiscard]] uint8_t* data() { return storage_.get() + engineSpace; }
  [[nodiscard]] const uint8_t* data() const { return storage_.get() + engineSpace; }
  [[nodiscard]] std::span<const uint8_t> bytes(Range range) const {
    return {data() + range.begin, range.size()};
  }

  /// Anything that writes must mark. For at most a page, marking the last byte will do, and for the stack,
  /// marking anything lower in it.
  void mark(Offset offset, uint32_t size) {
    for (size_t page = offset >> pageShift; page <= (offset + size - 1) >> pageShift; ++page)
      marks()[page] = 1;
  }
  void markAll();

  /// Outside these, the stack and the heap hold only `unwrittenByte`.
  [[nodiscard]] Range markedStack() const;
  [[nodiscard]] Range markedHeap() const;
  /// The least such ranges, which are the same for memories with the same contents.
  [[nodiscard]] Range writtenStack() const { return writtenStackFrom(markedStack().begin); }
  [[nodiscard]] Range writtenHeap() const;
  /// Leaves out whatever lies below `begin`.
  [[nodiscard]] Range writtenStackFrom(Offset begin) const;

  /// The digests of the pages of a region other than the stack, up to the last that is not unwritten.
  [[nodiscard]] std::span<const Digest> pageDigests(RegionId region) const;
  /// The part of a region that lies in its `index`th page.
  [[nodiscard]] Range page(RegionId region, size_t index) const;
  /// Makes a region's pages those that have these digests, asking only for the bytes of those that differ.
  void setPages(RegionId region, std::span<const Digest> digests, const auto& bytesOf) {
    const size_t used = pageDigests(region).size();
    std::vector<Digest>& own = digests_[region];
    for (size_t i = digests.size(); i < used; ++i)
      erase(page(region, i));
    for (size_t i = 0; i < digests.size(); ++i) {
      if (own[i] == digests[i])
        continue;
      const Range range = page(region, i);
      std::copy_n(bytesOf(i), range.size(), data() + range.begin);
      own[i] = digests[i];
      if (region == heapRegion)
        heapEnd_ = std::max(heapEnd_, range.end);
    }
  }

  void write(Offset offset, std::span<const uint8_t> bytes);
  /// Makes a range unwritten.
  void erase(Range range);
  /// Globals take their initial values, as start-up code gives them, and the rest is unwritten.
  void reset(RegionId region);

private:
  [[nodiscard]] uint8_t* marks() const { return storage_.get() + engineSpace + map().size; }
  [[nodiscard]] size_t markCount() const { return (map().size >> pageShift) + 1; }
  /// Takes in the marks and clears them.
  void settle() const;

  const Program* program_;
  std::unique_ptr<uint8_t[]> storage_;
  mutable Offset stackBegin_;
  mutable Offset heapEnd_;
  mutable std::array<std::vector<Digest>, regionCount> digests_; ///< All zero where not known.
};

} // namespace brownout::machine
