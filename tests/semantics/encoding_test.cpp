#include "semantics/encoding.h"

#include <gtest/gtest.h>

namespace brownout::semantics {
namespace {

using Words = std::vector<Word>;
using Bytes = std::vector<uint8_t>;

class Encoding : public ::testing::Test {
protected:
  /// `dirty` is `bytes` with its padding and spare bits set.
  static void expectLayout(const ir::Type* type, Words value, Bytes bytes, const Bytes& dirty) {
    SCOPED_TRACE(toString(*type));
    Bytes written(type->storeSize + 1, 0x55);
    encode(*type, value.data(), written.data());
    bytes.push_back(0x55);
    EXPECT_EQ(written, bytes);
    Words read(type->words + 1, UINT64_MAX);
    decode(*type, dirty.data(), read.data());
    value.push_back(UINT64_MAX);
    EXPECT_EQ(read, value);
  }
  static void expectLayout(const ir::Type* type, const Words& value, const Bytes& bytes) {
    expectLayout(type, value, bytes, bytes);
  }

  ir::TypeTable types{"e-p:16:16-i64:64-f80:128"};
};

TEST_F(Encoding, ScalarsAreLittleEndian) {
  expectLayout(types.integer(8), {0x81}, {0x81});
  expectLayout(types.pointer(), {0x8102}, {2, 0x81});
  expectLayout(types.simple(ir::TypeKind::Float), {0xff80'0001}, {1, 0, 0x80, 0xff});
  expectLayout(types.integer(64), {0x8807'0605'0403'0201}, {1, 2, 3, 4, 5, 6, 7, 0x88});
  expectLayout(types.simple(ir::TypeKind::X86Fp80), {0x0807'0605'0403'0201, 0x8a09},
               {1, 2, 3, 4, 5, 6, 7, 8, 9, 0x8a});
}

TEST_F(Encoding, SpareBitsAreZeroAndIgnored) {
  expectLayout(types.integer(1), {0}, {0}, {0xfe});
  expectLayout(types.integer(17), {0x1'0203}, {3, 2, 1}, {3, 2, 0xff});
  expectLayout(types.integer(31), {1}, {1, 0, 0, 0}, {1, 0, 0, 0x80});
  expectLayout(types.integer(65), {7, 1}, {7, 0, 0, 0, 0, 0, 0, 0, 1}, {7, 0, 0, 0, 0, 0, 0, 0, 0xff});
}

TEST_F(Encoding, VectorsAreBitPacked) {
  expectLayout(types.vector(types.integer(1), 10), {1, 0, 1, 1, 0, 0, 0, 0, 0, 1}, {0x0d, 0x02},
               {0x0d, 0xfe});
  expectLayout(types.vector(types.integer(12), 3), {0x123, 0x456, 0x789}, {0x23, 0x61, 0x45, 0x89, 0x07},
               {0x23, 0x61, 0x45, 0x89, 0xf7});
  expectLayout(types.vector(types.integer(24), 2), {0x030201, 0x060504}, {1, 2, 3, 4, 5, 6});
}

TEST_F(Encoding, PaddingIsZeroAndIgnored) {
  const ir::Type* pair = types.structure({types.integer(16), types.structure({}), types.integer(1)});
  expectLayout(types.structure({types.integer(8), types.array(pair, 2)}), {9, 0x0201, 1, 0x0403, 0},
               {9, 0, 1, 2, 1, 0, 3, 4, 0, 0}, {9, 0xff, 1, 2, 0xff, 0xff, 3, 4, 0xfe, 0xff});
  expectLayout(types.structure({types.integer(8), types.integer(16)}, true), {1, 0x0302}, {1, 2, 3});
}

} // namespace
} // namespace brownout::semantics
