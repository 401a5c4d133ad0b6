#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>

namespace brownout {

/// A 128-bit hash: wide enough that equal digests stand for equal contents.
struct Digest {
  uint64_t low = 0;
  uint64_t high = 0;

  auto operator<=>(const Digest&) const = default;

  static Digest of(const void* data, size_t size);

  /// The digest of everything hashed so far followed by `data`.
  template <typename T, size_t Extent>
  [[nodiscard]] Digest then(std::span<T, Extent> data) const {
    return then(data.data(), data.size_bytes());
  }
  [[nodiscard]] Digest then(const void* data, size_t size) const;

  struct Hash {
    size_t operator()(const Digest& digest) const { return digest.low; }
  };
};

} // namespace brownout
