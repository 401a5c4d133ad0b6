#include "support/digest.h"

#include <xxhash.h>

#include <array>

namespace brownout {

Digest Digest::then(const void* data, size_t size) const {
  const XXH128_hash_t part = XXH3_128bits(data, size);
  const std::array<uint64_t, 4> both{low, high, part.low64, part.high64};
  const XXH128_hash_t whole = XXH3_128bits(both.data(), sizeof both);
  return {whole.low64, whole.high64};
}

} // namespace brownout
