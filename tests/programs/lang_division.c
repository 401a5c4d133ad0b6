// Division truncates toward zero, at every width, by variables and by constants.
#include "check.h"
#include <stdint.h>

#define CHECK_DIVISION(type, a, b, quotient, remainder)                                                      \
  do {                                                                                                       \
    CHECK(OPAQUE(type, a) / OPAQUE(type, b) == (quotient));                                                  \
    CHECK(OPAQUE(type, a) % OPAQUE(type, b) == (remainder));                                                 \
    CHECK(OPAQUE(type, a) / (type)(b) == (quotient));                                                        \
    CHECK(OPAQUE(type, a) % (type)(b) == (remainder));                                                       \
  } while (0)

#define CHECK_SIGNS(type)                                                                                    \
  do {                                                                                                       \
    CHECK_DIVISION(type, 7, 2, 3, 1);                                                                        \
    CHECK_DIVISION(type, -7, 2, -3, -1);                                                                     \
    CHECK_DIVISION(type, 7, -2, -3, 1);                                                                      \
    CHECK_DIVISION(type, -7, -2, 3, -1);                                                                     \
  } while (0)

int main(void) {
  CHECK_SIGNS(int8_t);
  CHECK_SIGNS(int16_t);
  CHECK_SIGNS(int32_t);
  CHECK_SIGNS(int64_t);
  CHECK_DIVISION(int8_t, INT8_MIN, -1, 128, 0);
  CHECK_DIVISION(int16_t, INT16_MIN, 10, -3276, -8);
  CHECK_DIVISION(int32_t, INT32_MIN, 10, -214748364, -8);
  CHECK_DIVISION(int32_t, INT32_MAX, -1, -INT32_MAX, 0);
  CHECK_DIVISION(int64_t, INT64_MIN, 10, -922337203685477580, -8);
  CHECK_DIVISION(int64_t, INT64_MIN, INT64_MAX, -1, -1);
  CHECK_DIVISION(uint8_t, 249, 2, 124, 1);
  CHECK_DIVISION(uint16_t, 65529, 2, 32764, 1);
  CHECK_DIVISION(uint32_t, UINT32_MAX, 10, 429496729, 5);
  CHECK_DIVISION(uint32_t, 5, 0x80000000, 0, 5);
  CHECK_DIVISION(uint64_t, UINT64_MAX, 10, 1844674407370955161, 5);
  CHECK_DIVISION(uint64_t, UINT64_MAX, 0x8000000000000001, 1, 0x7ffffffffffffffe);

  // A pointer difference is an exact division by a size that is no power of two.
  struct Triple {
    char bytes[3];
  } triples[9];
  CHECK(OPAQUE(struct Triple*, triples + 1) - OPAQUE(struct Triple*, triples + 8) == -7);
  return 0;
}
