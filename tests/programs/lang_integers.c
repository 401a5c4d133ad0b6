// Integer arithmetic, shifts, comparisons and conversions, up to 64 bits.
#include "check.h"
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

static int wide(void) {
  uint64_t a = OPAQUE(uint64_t, 0x123456789abcdef0), b = OPAQUE(uint64_t, 0xfedcba9876543210);
  CHECK(a + b == 0x1111111111111100);
  CHECK(a - b == 0x13579be02468ace0);
  CHECK(a * b == 0x236d88fe5618cf00);
  CHECK((a & b) == 0x1214121812141210);
  CHECK((a | b) == 0xfefcfef8fefcfef0);
  CHECK((a ^ b) == 0xece8ece0ece8ece0);
  CHECK(a << OPAQUE(int, 36) == 0xabcdef0000000000);
  CHECK(b >> OPAQUE(int, 36) == 0xfedcba9);
  CHECK((int64_t)b >> OPAQUE(int, 36) == -0x123457);
  CHECK((int64_t)b >> OPAQUE(int, 63) == -1);
  CHECK(a << OPAQUE(int, 0) == a);
  CHECK((uint64_t)OPAQUE(uint32_t, UINT32_MAX) * OPAQUE(uint32_t, UINT32_MAX) == 0xfffffffe00000001);
  CHECK((int64_t)OPAQUE(int32_t, INT32_MIN) * OPAQUE(int32_t, 3) == -6442450944);
#ifdef __SIZEOF_INT128__
  unsigned __int128 product = (unsigned __int128)a * b;
  CHECK((uint64_t)(product >> 64) == 0x121fa00ad77d7422);
  CHECK(product / OPAQUE(uint64_t, b) == a);
  CHECK(-(__int128)product % OPAQUE(int, 1000) <= 0);
#endif
  return 0;
}

#define ORDERING(a, b)                                                                                       \
  ((a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | (a >= b) << 4 | (a > b) << 5)
#define CHECK_ORDER(type, lowValue, highValue)                                                               \
  do {                                                                                                       \
    type volatile low = lowValue, high = highValue, same = highValue;                                        \
    CHECK(ORDERING(low, high) == 0x0b);                                                                      \
    CHECK(ORDERING(high, low) == 0x38);                                                                      \
    CHECK(ORDERING(high, same) == 0x16);                                                                     \
  } while (0)

static int comparisons(void) {
  CHECK_ORDER(int8_t, -1, 1);
  CHECK_ORDER(uint8_t, 1, UINT8_MAX);
  CHECK_ORDER(int16_t, INT16_MIN, INT16_MAX);
  CHECK_ORDER(uint16_t, INT16_MAX, UINT16_MAX);
  CHECK_ORDER(int32_t, INT32_MIN, INT32_MAX);
  CHECK_ORDER(uint32_t, INT32_MAX, UINT32_MAX);
  CHECK_ORDER(int64_t, INT64_MIN, INT64_MAX);
  CHECK_ORDER(uint64_t, INT64_MAX, UINT64_MAX);
  return 0;
}

static int conversions(void) {
  CHECK((int64_t)OPAQUE(int8_t, -2) == -2);
  CHECK((uint64_t)OPAQUE(uint8_t, 254) == 254);
  CHECK((uint32_t)OPAQUE(int16_t, -2) == 0xfffffffe);
  CHECK((int8_t)OPAQUE(int32_t, 0x12345680) == -128);
  CHECK((uint16_t)OPAQUE(int64_t, -0x100010001) == 0xffff);
  CHECK((bool)OPAQUE(uint64_t, 0x100000000) == 1);
  CHECK(OPAQUE(uint8_t, 200) + OPAQUE(uint8_t, 100) == 300);
  CHECK(OPAQUE(unsigned, UINT_MAX) + 2 == 1);
  return 0;
}

// The optimiser turns these into intrinsics.
static int idioms(void) {
  int32_t a = OPAQUE(int32_t, -5), b = OPAQUE(int32_t, 3);
  uint32_t big = (uint32_t)a, small = (uint32_t)b;
  CHECK(OPAQUE(int32_t, a < b ? a : b) == -5);
  CHECK(OPAQUE(int32_t, a > b ? a : b) == 3);
  CHECK(OPAQUE(uint32_t, big < small ? big : small) == 3);
  CHECK(OPAQUE(uint32_t, big > small ? big : small) == 0xfffffffb);
  CHECK(OPAQUE(int32_t, a < 0 ? -a : a) == 5);
  CHECK(OPAQUE(int, (a > b) - (a < b)) == -1);
  CHECK(OPAQUE(int, (big > small) - (big < small)) == 1);
  CHECK(OPAQUE(uint32_t, small > big ? small - big : 0) == 0);
  uint32_t other = OPAQUE(uint32_t, 9), sum = big + other;
  CHECK(OPAQUE(uint32_t, sum < big ? UINT32_MAX : sum) == UINT32_MAX);
  return 0;
}

int main(void) {
  RUN(wide());
  RUN(comparisons());
  RUN(conversions());
  return idioms();
}
