// IEEE arithmetic, comparisons and conversions in float, double and long double.
#include "check.h"
#include <float.h>
#include <stdint.h>

// long double is the x87's 80-bit format on x86_64, a quad on riscv32 and a double elsewhere.
#define DEFINE_CHECKS(name, T, epsilon, smallest, largest, suffix)                                           \
  __attribute__((noinline)) static T name##Scale(int pad, T value, T factor) {                               \
    return value * factor + pad;                                                                             \
  }                                                                                                          \
  static int name(void) {                                                                                    \
    T volatile one = 1, zero = 0, a = 7.5, b = -2.5, nan = zero / zero, infinity = one / zero;               \
    CHECK(a + b == 5 && a - b == 10 && a * b == -18.75 && a / b == -3 && -a == -7.5);                        \
    CHECK(name##Scale(1, a, b) == -17.75);                                                                   \
    CHECK(one + epsilon > one && one + epsilon / 2 == one);                                                  \
    CHECK(one * smallest / 4 > 0 && one * smallest / 4 * 4 == smallest);                                     \
    CHECK(one * largest * 2 == infinity && one / -zero == -infinity && zero == -zero);                       \
    CHECK(b < a && b <= a && a > b && a >= b && a != b && __builtin_islessgreater(a, b));                    \
    CHECK(!(nan < a) && !(nan <= a) && !(nan > a) && !(nan >= a) && !(nan == nan) && nan != nan);            \
    CHECK(__builtin_isunordered(a, nan) && !__builtin_islessgreater(a, nan));                                \
    CHECK(__builtin_isnan(nan) && __builtin_isinf(infinity) && !__builtin_isfinite(infinity));               \
    CHECK(__builtin_isnormal(a) && !__builtin_isnormal(one * smallest / 2));                                 \
    CHECK(__builtin_signbit(-zero) && !__builtin_signbit(zero));                                             \
    CHECK(__builtin_fabs##suffix(b) == 2.5 && __builtin_copysign##suffix(a, b) == -7.5);                     \
    CHECK((int8_t)b == -2 && (uint8_t)(a * 30) == 225 && (int16_t)(b * 1001) == -2502);                      \
    CHECK((uint32_t)(one * 0x1.8p31) == 0xc0000000 && (int32_t)(one * -0x1p31) == INT32_MIN);                \
    CHECK((uint64_t)(one * 0x1.8p63) == 0xc000000000000000 && (int64_t)(one * -0x1p63) == INT64_MIN);        \
    CHECK((T)OPAQUE(int8_t, -3) == -3 && (T)OPAQUE(uint16_t, 65535) == 65535);                               \
    CHECK((T)OPAQUE(uint64_t, 0xc000000000000000) == 0x1.8p63);                                              \
    CHECK((T)OPAQUE(int64_t, INT64_MIN) == -0x1p63);                                                         \
    CHECK((_Bool)nan && !(_Bool)-zero);                                                                      \
    return 0;                                                                                                \
  }

DEFINE_CHECKS(singles, float, FLT_EPSILON, FLT_MIN, FLT_MAX, f)
DEFINE_CHECKS(doubles, double, DBL_EPSILON, DBL_MIN, DBL_MAX, )
DEFINE_CHECKS(longDoubles, long double, LDBL_EPSILON, LDBL_MIN, LDBL_MAX, l)

static volatile long double table[] = {1.0L / 3, -0x1.8p100L};

static int rounding(void) {
  CHECK(OPAQUE(double, 0.1) + OPAQUE(double, 0.2) == 0x1.3333333333334p-2);
  CHECK(OPAQUE(float, 1) / OPAQUE(float, 3) == 0x1.555556p-2f);
  CHECK((double)OPAQUE(float, 0.1f) == 0x1.99999ap-4);
  CHECK((float)OPAQUE(double, 0x1.000001p0) == 1);
  CHECK((float)OPAQUE(double, 0x1.000003p0) == 0x1.000004p0f);
  CHECK((float)OPAQUE(int32_t, 16777217) == 16777216.0f);
  CHECK((float)OPAQUE(uint32_t, UINT32_MAX) == 0x1p32f);
  CHECK((double)OPAQUE(uint64_t, UINT64_MAX) == 0x1p64);
  // Rounding through a double first would give 2^63.
  CHECK((float)OPAQUE(uint64_t, 0x8000008000000001) == 0x1.000002p63f);
  CHECK(table[0] == OPAQUE(long double, 1) / 3);
  CHECK((double)table[0] == 1.0 / 3 && (float)table[1] == -0x1.8p100f);
  CHECK((long double)OPAQUE(double, 0.1) == (long double)0.1);
  return 0;
}

int main(void) {
  RUN(singles());
  RUN(doubles());
  RUN(longDoubles());
  return rounding();
}
