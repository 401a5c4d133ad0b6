// The overflow and bit builtins, and hints that change nothing.
#include "check.h"
#include <limits.h>
#include <stdint.h>

#define DEFINE_CHECKS(bits)                                                                                  \
  static int overflow##bits(void) {                                                                          \
    volatile int##bits##_t max = INT##bits##_MAX, min = INT##bits##_MIN, two = 2;                            \
    volatile uint##bits##_t all = UINT##bits##_MAX, three = 3;                                               \
    int##bits##_t result;                                                                                    \
    uint##bits##_t natural;                                                                                  \
    CHECK(__builtin_add_overflow(max, two, &result) && result == min + 1);                                   \
    CHECK(!__builtin_add_overflow(max, min, &result) && result == -1);                                       \
    CHECK(__builtin_sub_overflow(min, two, &result) && result == max - 1);                                   \
    CHECK(!__builtin_sub_overflow(two, max, &result) && result == min + 3);                                  \
    CHECK(__builtin_mul_overflow(max, two, &result) && result == -2);                                        \
    CHECK(!__builtin_mul_overflow((int##bits##_t)(min / 2), two, &result) && result == min);                 \
    CHECK(__builtin_add_overflow(all, three, &natural) && natural == 2);                                     \
    CHECK(__builtin_sub_overflow(three, all, &natural) && natural == 4);                                     \
    CHECK(!__builtin_sub_overflow(all, three, &natural) && natural == all - 3);                              \
    CHECK(__builtin_mul_overflow(all, three, &natural) && natural == all - 2);                               \
    CHECK(!__builtin_mul_overflow((uint##bits##_t)(all / 3), three, &natural) && natural == all);            \
    /* Mixed signs are worked out one bit wider. */                                                          \
    CHECK(!__builtin_add_overflow(all, min, &result) && result == max);                                      \
    CHECK(__builtin_mul_overflow(min, three, &natural));                                                     \
    return 0;                                                                                                \
  }

DEFINE_CHECKS(8)
DEFINE_CHECKS(16)
DEFINE_CHECKS(32)
DEFINE_CHECKS(64)

static int bits(void) {
  volatile unsigned small = 0x0160;
  volatile unsigned long long large = 0x0000123400000000;
  volatile uint32_t word = 0x12345678;
  const int intBits = sizeof(int) * CHAR_BIT;
  CHECK(__builtin_popcount(small) == 3 && __builtin_popcountll(large) == 5 && __builtin_parity(small) == 1);
  CHECK(__builtin_clz(small) == intBits - 9 && __builtin_clzll(large) == 19);
  CHECK(__builtin_ctz(small) == 5 && __builtin_ctzll(large) == 34);
  CHECK(__builtin_ffs(small) == 6 && __builtin_ffs(OPAQUE(int, 0)) == 0);
  CHECK(__builtin_clrsb(OPAQUE(int, -4)) == intBits - 3);
  CHECK(__builtin_clzg(OPAQUE(uint8_t, 0), 8) == 8 && __builtin_ctzg(OPAQUE(uint16_t, 0), 16) == 16);
  CHECK(OPAQUE(uint16_t, __builtin_bswap16(small)) == 0x6001);
  CHECK(OPAQUE(uint32_t, __builtin_bswap32(word)) == 0x78563412);
  CHECK(OPAQUE(uint64_t, __builtin_bswap64(large)) == 0x34120000);
  CHECK(OPAQUE(uint8_t, __builtin_bitreverse8(small)) == 0x06);
  CHECK(OPAQUE(uint32_t, __builtin_bitreverse32(word)) == 0x1e6a2c48);
  CHECK(__builtin_rotateleft32(word, OPAQUE(int, 36)) == 0x23456781);
  CHECK(__builtin_rotateleft32(word, OPAQUE(int, 0)) == word);
  CHECK(__builtin_rotateright8(small, OPAQUE(int, 6)) == 0x81);
  CHECK(__builtin_rotateright64(large, OPAQUE(int, 40)) == 0x3400000000000012);

  unsigned carry;
  CHECK(__builtin_addc(OPAQUE(unsigned, UINT_MAX), small, 1, &carry) == small && carry == 1);
  return 0;
}

static int hints(void) {
  static _Alignas(8) char buffer[16] = {[8] = 3};
  int value = OPAQUE(int, 4);
  __builtin_assume(value > 0);
  __builtin_prefetch(buffer);
  if (OPAQUE(int, 0))
    __builtin_unreachable();
  CHECK(__builtin_expect(value, 0) == 4 && __builtin_expect_with_probability(value, 4, 0.9) == 4);
  CHECK(!__builtin_constant_p(OPAQUE(int, 1)));
  CHECK(__builtin_object_size(OPAQUE(char*, buffer), 0) == SIZE_MAX);
  CHECK(*(char*)__builtin_assume_aligned(OPAQUE(char*, buffer + 8), 8) == 3);
  CHECK(*__builtin_align_down(OPAQUE(char*, buffer + 13), 8) == 3);
  return 0;
}

int main(void) {
  RUN(overflow8());
  RUN(overflow16());
  RUN(overflow32());
  RUN(overflow64());
  RUN(bits());
  return hints();
}
