// Integers of odd widths, narrower and wider than a register.
#include "check.h"
#include <stdint.h>

// clang has no _BitInt on msp430, but works out these at 17, 33 and 65 bits on any target.
static int mixedSigns(void) {
  int16_t half;
  int32_t word;
  int64_t whole;
  CHECK(!__builtin_mul_overflow(OPAQUE(int16_t, -1), OPAQUE(uint16_t, 0x8000), &half) && half == INT16_MIN);
  CHECK(__builtin_sub_overflow(OPAQUE(int32_t, -2), OPAQUE(uint32_t, UINT32_MAX), &word) && word == -1);
  CHECK(__builtin_mul_overflow(OPAQUE(int64_t, -3), OPAQUE(uint64_t, UINT64_MAX), &whole) && whole == 3);
  return 0;
}

#ifndef __MSP430__
#define DEFINE_CHECKS(bits)                                                                                  \
  __attribute__((noinline)) static _BitInt(bits) negate##bits(_BitInt(bits) value) {                         \
    return -value;                                                                                           \
  }                                                                                                          \
  static int check##bits(void) {                                                                             \
    typedef _BitInt(bits) Signed;                                                                            \
    typedef unsigned _BitInt(bits) Unsigned;                                                                 \
    volatile Unsigned one = 1, all = (Unsigned) - 1, top = one << (bits - 1);                                \
    volatile Signed values[3] = {-3, 2, -1};                                                                 \
    CHECK(all + one == 0 && all * all == one && top + top == 0 && top - one == all >> 1);                    \
    CHECK(all / top == one && all % top == top - one && top >> OPAQUE(int, bits - 1) == one);                \
    CHECK((Signed)top < values[0] && top > one && (Signed)top >> OPAQUE(int, bits - 1) == values[2]);        \
    CHECK(values[0] / values[1] == -1 && values[0] % values[1] == -1 && values[0] * values[2] == 3);         \
    CHECK(negate##bits(values[0]) == 3 && (int64_t)values[0] == -3);                                         \
    CHECK((Signed)OPAQUE(int8_t, -3) == values[0] && (Unsigned)values[2] == all);                            \
    CHECK((double)values[0] == -3 && (Signed)OPAQUE(double, -3.9) == values[0]);                             \
    CHECK((Unsigned)(double)top == top);                                                                     \
    CHECK(__builtin_popcountg(all) == bits && __builtin_clzg(one) == bits - 1 &&                             \
          __builtin_ctzg(top) == bits - 1);                                                                  \
    Unsigned wrapped;                                                                                        \
    CHECK(__builtin_add_overflow(all, all, &wrapped) && wrapped == all - one);                               \
    return 0;                                                                                                \
  }

DEFINE_CHECKS(3)
DEFINE_CHECKS(17)
DEFINE_CHECKS(33)
DEFINE_CHECKS(63)
DEFINE_CHECKS(65)
DEFINE_CHECKS(100)
DEFINE_CHECKS(128)
#endif

int main(void) {
#ifndef __MSP430__
  RUN(check3());
  RUN(check17());
  RUN(check33());
  RUN(check63());
  RUN(check65());
  RUN(check100());
  RUN(check128());
#endif
#if __BITINT_MAXWIDTH__ >= 256
  volatile unsigned _BitInt(256) power = 1;
  for (int i = 0; i < 70; i++)
    power *= 10;
  CHECK(power % 1000003 == 535316 && (uint64_t)(power >> 192) == 1593091911132);
#endif
  return mixedSigns();
}
