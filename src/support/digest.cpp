#include "support/digest.h"

#include <xxhash.h>

#include <array>

namespace brownout {

Digest Digest::of(const void* data, size_t size) {
  const XXH128_hash_t hash = XXH3_128bits(data, size);
  return {hash.low64, hash.high64};
}

Digest Digest::then(const void* data, size_t size) const {
  const std::array<Digest, 2> both{*this, of(data, size)};
  return of(both.data(), sizeof both);
}

} // namespace brownout
