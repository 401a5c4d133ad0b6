// Values between registers and memory.
#pragma once

#include "ir/type.h"

#include <bit>
#include <cstdint>
#include <cstring>

namespace brownout::semantics {

using ir::Word;

static_assert(std::endian::native == std::endian::little,
              "a scalar's words are taken for its bytes in memory");

/// A value's `storeSize` bytes in memory. Padding, and the spare bits of a last byte, are written as zero and
/// ignored when read.
void encode(const ir::Type& type, const Word* value, uint8_t* bytes);
void decode(const ir::Type& type, const uint8_t* bytes, Word* value);

/// The size of a scalar of exactly 1, 2, 4 or 8 bytes, which the host moves in one go. 0 for any other type.
inline uint32_t nativeSize(const ir::Type& type) {
  return type.isScalar() && type.bits >= 8 && type.bits <= 64 && std::has_single_bit(type.bits)
             ? type.bits / 8
             : 0;
}

/// `encode` and `decode`, for a type that has a native size.
inline void encodeNative(uint32_t size, Word value, uint8_t* bytes) {
  switch (size) {
  case 1: std::memcpy(bytes, &value, 1); break;
  case 2: std::memcpy(bytes, &value, 2); break;
  case 4: std::memcpy(bytes, &value, 4); break;
  default: std::memcpy(bytes, &value, 8);
  }
}

inline Word decodeNative(uint32_t size, const uint8_t* bytes) {
  const auto read = [bytes](auto value) {
    std::memcpy(&value, bytes, sizeof value);
    return Word{value};
  };
  switch (size) {
  case 1: return read(uint8_t{});
  case 2: return read(uint16_t{});
  case 4: return read(uint32_t{});
  default: return read(uint64_t{});
  }
}

} // namespace brownout::semantics
