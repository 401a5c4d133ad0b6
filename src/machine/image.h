#pragma once

#include "machine/memory.h"

#include <array>
#include <memory>
#include <vector>

namespace brownout::machine {

/// A snapshot of regions of memory. Copies share their pages, and taking or restoring one costs what differs.
class Image {
public:
  /// Of the stack, takes only what lies above `stackBegin`. Returns how many bytes it had to copy.
  size_t take(const Memory& memory, RegionId region, Offset stackBegin = 0);
  /// Of the stack, leaves alone what it did not take.
  void restore(Memory& memory, RegionId region) const;

  struct Difference {
    Offset offset;
    uint8_t byte; ///< In the memory.
  };
  /// Where a memory differs from an image of all of it. Returns false if that is more than `most` bytes.
  bool differences(const Memory& memory, size_t most, std::vector<Difference>& found) const;

private:
  using Page = std::array<uint8_t, pageSize>;
  struct Pages {
    std::vector<Digest> digests;
    std::vector<std::shared_ptr<const Page>> contents;
  };

  std::array<Pages, regionCount> regions_;
  std::vector<uint8_t> stack_;
};

} // namespace brownout::machine
