#include "semantics/encoding.h"

#include <algorithm>

namespace brownout::semantics {
namespace {

using ir::Type;

/// Copies bits to a place that holds zeros.
void copyBits(const void* from, uint64_t fromBit, void* to, uint64_t toBit, uint64_t count) {
  const auto* source = static_cast<const uint8_t*>(from);
  auto* target = static_cast<uint8_t*>(to);
  if (fromBit % 8 == 0 && toBit % 8 == 0 && count % 8 == 0) {
    std::memcpy(target + toBit / 8, source + fromBit / 8, count / 8);
    return;
  }
  for (; count > 0; --count, ++fromBit, ++toBit)
    target[toBit / 8] |= ((source[fromBit / 8] >> (fromBit % 8)) & 1) << (toBit % 8);
}

/// Calls `visit(word, bit, bits)` with each scalar's place in registers, its place in memory and its width.
/// The lanes of a vector have no padding between them, even if they are not whole bytes.
template <typename Visit>
void forEachScalar(const Type& type, uint64_t word, uint64_t byte, const Visit& visit) {
  if (type.words == 0)
    return;
  if (type.isAggregate()) {
    for (uint64_t i = 0; i < type.count; word += type.member(i++).words)
      forEachScalar(type.member(i), word, byte + type.byteOffset(i), visit);
    return;
  }
  const Type& lane = type.lane();
  for (uint64_t i = 0; i < type.lanes(); ++i)
    visit(word + i * lane.words, byte * 8 + i * lane.bits, lane.bits);
}

[[gnu::noinline]] void encodeAny(const Type& type, const Word* value, uint8_t* bytes) {
  std::fill_n(bytes, type.storeSize, 0);
  forEachScalar(type, 0, 0, [=](uint64_t word, uint64_t bit, uint32_t bits) {
    copyBits(value + word, 0, bytes, bit, bits);
  });
}

[[gnu::noinline]] void decodeAny(const Type& type, const uint8_t* bytes, Word* value) {
  std::fill_n(value, type.words, 0);
  forEachScalar(type, 0, 0, [=](uint64_t word, uint64_t bit, uint32_t bits) {
    copyBits(bytes, bit, value + word, 0, bits);
  });
}

} // namespace

void encode(const Type& type, const Word* value, uint8_t* bytes) {
  if (const uint32_t size = nativeSize(type))
    encodeNative(size, *value, bytes);
  else
    encodeAny(type, value, bytes);
}

void decode(const Type& type, const uint8_t* bytes, Word* value) {
  if (const uint32_t size = nativeSize(type))
    *value = decodeNative(size, bytes);
  else
    decodeAny(type, bytes, value);
}

} // namespace brownout::semantics
