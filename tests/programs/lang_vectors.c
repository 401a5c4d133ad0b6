// The vector extensions: lane-wise operators, shuffles, conversions and reductions.
#include "check.h"
#include <stdint.h>

typedef int32_t Ints __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef int16_t Shorts __attribute__((vector_size(8)));
typedef float Floats __attribute__((vector_size(16)));
typedef double Doubles __attribute__((vector_size(32)));
typedef float Point __attribute__((ext_vector_type(3)));

#define LANES(vector, a, b, c, d)                                                                            \
  __extension__({                                                                                            \
    volatile __typeof__(vector) lanes = (vector);                                                            \
    lanes[0] == (a) && lanes[1] == (b) && lanes[2] == (c) && lanes[3] == (d);                                \
  })

static volatile Ints a = {7, -7, 100, 0}, b = {2, 2, -3, 5};
static volatile Floats reals = {1.5f, -2.5f, 0.25f, 8};

static int operators(void) {
  CHECK(LANES(a + b, 9, -5, 97, 5) && LANES(a - b, 5, -9, 103, -5) && LANES(a * b, 14, -14, -300, 0));
  CHECK(LANES(a / b, 3, -3, -33, 0) && LANES(a % b, 1, -1, 1, 0));
  CHECK(LANES(a & b, 2, 0, 100, 0) && LANES(a | b, 7, -5, -3, 5) && LANES(~a ^ b, -6, 4, 102, -6));
  CHECK(LANES(a >> 1, 3, -4, 50, 0) && LANES((a & 15) << (b & 3), 28, 36, 8, 0));
  CHECK(LANES(a < b, 0, -1, 0, -1) && LANES(a == 100, 0, 0, -1, 0));
  CHECK(LANES(reals * reals - 1, 1.25f, 5.25f, -0.9375f, 63) &&
        LANES(-reals / 2, -0.75f, 1.25f, -0.125f, -4));
  CHECK(LANES(reals > 1, -1, 0, 0, -1));
  return 0;
}

static int lanesAndCasts(void) {
  Ints copy = a;
  copy[OPAQUE(int, 2)] = copy[OPAQUE(int, 1)] * 2;
  CHECK(LANES(copy, 7, -7, -14, 0));
  CHECK(LANES(__builtin_shufflevector(a, b, 7, 0, 6, 1), 5, 7, -3, -7));
  CHECK(LANES(__builtin_convertvector(reals, Ints), 1, -2, 0, 8));
  CHECK(LANES(__builtin_convertvector(a, Doubles) / 2, 3.5, -3.5, 50, 0));
  CHECK(LANES(__builtin_convertvector(reals, Doubles), 1.5, -2.5, 0.25, 8));
  Shorts narrowed = __builtin_convertvector(a * 1000, Shorts);
  CHECK(LANES(narrowed, 7000, -7000, -31072, 0));
  CHECK((uint64_t)narrowed == 0x000086a0e4a81b58);
  Bytes bytes = (Bytes)a + 10;
  CHECK(bytes[0] == 17 && bytes[4] == 3 && bytes[OPAQUE(int, 7)] == 9);

  Point point = OPAQUE(Point, ((Point){1, 2, 3}));
  point.xz = point.zy * 2;
  CHECK(point.x == 6 && point.y == 2 && point.z == 4);
  return 0;
}

static int builtins(void) {
  CHECK(__builtin_reduce_add(a) == 100 && __builtin_reduce_mul(b) == -60);
  CHECK(__builtin_reduce_min(a) == -7 && __builtin_reduce_max(a) == 100);
  CHECK(__builtin_reduce_max((Bytes)a) == 255 && __builtin_reduce_min((Bytes)a) == 0);
  CHECK(__builtin_reduce_and(a | 3) == 3 && __builtin_reduce_or(b) == -1 && __builtin_reduce_xor(b) == -8);
  CHECK(__builtin_reduce_max(reals) == 8 && __builtin_reduce_min(reals) == -2.5f);
  CHECK(LANES(__builtin_elementwise_abs(a), 7, 7, 100, 0));
  CHECK(LANES(__builtin_elementwise_max(a, b), 7, 2, 100, 5));
  CHECK(LANES(__builtin_elementwise_abs(reals), 1.5f, 2.5f, 0.25f, 8));
  Shorts large = __builtin_convertvector(a * 300, Shorts);
  CHECK(LANES(__builtin_elementwise_add_sat(large, large), 4200, -4200, INT16_MAX, 0));
  CHECK(LANES(__builtin_elementwise_sub_sat(-large, large), -4200, 4200, INT16_MIN, 0));
  return 0;
}

static Floats scale(Floats values, Shorts factors) {
  return values * __builtin_convertvector(factors, Floats);
}

int main(void) {
  RUN(operators());
  RUN(lanesAndCasts());
  RUN(builtins());
  CHECK(LANES(OPAQUE(__typeof__(&scale), scale)(reals, (Shorts){2, -2, 4, 0}), 3, 5, 1, 0));
  return 0;
}
