#include "machine/image.h"

#include "machine/constants.h"

#include <algorithm>

namespace brownout::machine {

size_t Image::take(const Memory& memory, RegionId region, Offset stackBegin) {
  if (region == stackRegion) {
    const std::span<const uint8_t> bytes = memory.bytes(
        stackBegin > memory.map().stack.begin ? memory.writtenStackFrom(stackBegin) : memory.writtenStack());
    stack_.assign(bytes.begin(), bytes.end());
    return bytes.size();
  }
  const std::span<const Digest> digests = memory.pageDigests(region);
  Pages& pages = regions_[region];
  pages.digests.resize(digests.size());
  pages.contents.resize(digests.size());
  size_t copied = digests.size() * (sizeof(Digest) + sizeof(pages.contents[0]));
  for (size_t i = 0; i < digests.size(); ++i) {
    if (pages.digests[i] == digests[i])
      continue;
    const auto page = std::make_shared_for_overwrite<Page>();
    std::ranges::copy(memory.bytes(memory.page(region, i)), page->begin());
    pages.digests[i] = digests[i];
    pages.contents[i] = page;
    copied += pageSize;
  }
  return copied;
}

void Image::restore(Memory& memory, RegionId region) const {
  const Pages& pages = regions_[region];
  if (region == stackRegion)
    memory.write(memory.map().stack.end - stack_.size(), stack_);
  else
    memory.setPages(region, pages.digests, [&](size_t index) { return pages.contents[index]->data(); });
}

bool Image::differences(const Memory& memory, size_t most, std::vector<Difference>& found) const {
  found.clear();
  // Null stands for unwritten bytes.
  const auto compare = [&](Range range, const uint8_t* own) {
    const std::span<const uint8_t> bytes = memory.bytes(range);
    for (size_t i = 0; i < bytes.size() && found.size() <= most; ++i) {
      if (own)
        i = std::mismatch(bytes.begin() + i, bytes.end(), own + i).first - bytes.begin();
      if (i < bytes.size() && (own || bytes[i] != unwrittenByte))
        found.push_back({static_cast<Offset>(range.begin + i), bytes[i]});
    }
  };
  for (const RegionId region : pagedRegions) {
    const std::span<const Digest> digests = memory.pageDigests(region);
    const Pages& pages = regions_[region];
    for (size_t i = 0; i < std::max(digests.size(), pages.digests.size()); ++i)
      if (i >= pages.digests.size() || i >= digests.size() || digests[i] != pages.digests[i])
        compare(memory.page(region, i), i < pages.digests.size() ? pages.contents[i]->data() : nullptr);
  }
  const Range taken{static_cast<Offset>(memory.map().stack.end - stack_.size()), memory.map().stack.end};
  compare({std::min(memory.writtenStack().begin, taken.begin), taken.begin}, nullptr);
  compare(taken, stack_.data());
  return found.size() <= most;
}

} // namespace brownout::machine
