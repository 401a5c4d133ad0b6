// Unions show the bytes of a value, low address first.
#include "check.h"
#include <stdint.h>

typedef union {
  uint8_t bytes[8];
  uint16_t halves[4];
  uint32_t word;
  uint64_t whole;
  float single;
  double real;
} Value;

// Each is initialised through another member, so the array's IR type is not an array.
static volatile Value table[] = {{.word = 0x01020304}, {.real = -2}, {.bytes = {9, 8}}};

__attribute__((noinline)) static Value negate(Value value) {
  value.bytes[7] ^= 0x80;
  return value;
}

int main(void) {
  Value value = {.whole = OPAQUE(uint64_t, 0x1122334455667788)};
  CHECK(value.bytes[0] == 0x88 && value.halves[OPAQUE(int, 3)] == 0x1122 && value.word == 0x55667788);
  value.bytes[OPAQUE(int, 2)] = 0;
  CHECK(value.whole == 0x1122334455007788);
  value.single = OPAQUE(float, -1.5f);
  CHECK(value.word == 0xbfc00000);
  value.word = OPAQUE(uint32_t, 0x40490000);
  CHECK(value.single == 3.140625f);
  value.real = OPAQUE(double, 0.1);
  CHECK(value.whole == 0x3fb999999999999a && negate(value).real == -0.1);

  // A NaN that is only copied keeps its payload.
  value.word = OPAQUE(uint32_t, 0xffc12345);
  value.single = OPAQUE(float, value.single);
  CHECK(value.word == 0xffc12345);

  CHECK(table[0].bytes[3] == 1 && table[1].halves[3] == 0xc000 && table[2].whole == 0x0809);
  return 0;
}
