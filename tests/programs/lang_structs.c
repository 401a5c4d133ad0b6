// Structs passed and returned by value, in each shape that an ABI treats specially.
#include "check.h"
#include <stddef.h>
#include <stdint.h>

typedef struct {
  int8_t a, b, c;
} Odd;
typedef struct {
  int32_t a;
  int16_t b;
  uint8_t c;
} Small;
typedef struct {
  float a, b, c;
} Floats;
typedef struct {
  double a;
  int32_t b;
  float c;
} Mixed;
typedef struct {
  int64_t a;
  int8_t b;
  double c;
  int32_t padding[12];
} Large;

// The callee changes its copy, which the caller must not see.
#define DEFINE_CHECKS(T)                                                                                     \
  static T rotate##T(int8_t before, T value, int8_t after) {                                                 \
    T result = value;                                                                                        \
    result.a = value.b + before;                                                                             \
    result.b = value.c;                                                                                      \
    result.c = value.a + after;                                                                              \
    *(volatile __typeof__(value.a)*)&value.a = 99;                                                           \
    return result;                                                                                           \
  }                                                                                                          \
  static int check##T(void) {                                                                                \
    T (*volatile rotate)(int8_t, T, int8_t) = rotate##T;                                                     \
    T value = {.a = OPAQUE(int, 1), .b = -2, .c = 3};                                                        \
    T once = rotate(10, value, 20);                                                                          \
    CHECK(value.a == 1 && once.a == 8 && once.b == 3 && once.c == 21);                                       \
    value = rotate##T(0, rotate(0, once, 0), 0);                                                             \
    CHECK(value.a == 21 && value.b == 8 && value.c == 3);                                                    \
    return 0;                                                                                                \
  }

DEFINE_CHECKS(Odd)
DEFINE_CHECKS(Small)
DEFINE_CHECKS(Floats)
DEFINE_CHECKS(Mixed)
DEFINE_CHECKS(Large)

typedef struct {
  char tag;
  struct {
    Odd odd;
    int32_t grid[2][3];
  } inner[2];
  int16_t tail[];
} Nested;

static Nested nested = {'n', {[1] = {{1, 2, 3}, {{4, 5, 6}, {7, 8, 9}}}}, {10, 11, 12}};

static int checkNested(void) {
  Nested* pointer = OPAQUE(Nested*, &nested);
  int one = OPAQUE(int, 1);
  CHECK(pointer->inner[one].grid[one][2 * one] == 9 && pointer->inner[one - 1].odd.c == 0);
  CHECK(pointer->tail[2 * one] == 12);
  CHECK((char*)&pointer->inner[one].grid[one] - (char*)pointer == offsetof(Nested, inner[1].grid[1]));
  CHECK((&pointer->inner[1].grid[1][2])[-2 * one] == 7);
  pointer->inner[0] = pointer->inner[one];
  CHECK(pointer->inner[one - 1].odd.b == 2 && pointer->inner[one - 1].grid[0][1] == 5);
  Small* volatile literal = &(Small){.c = 200};
  CHECK(literal->a == 0 && literal->c == 200);
  return 0;
}

int main(void) {
  RUN(checkOdd());
  RUN(checkSmall());
  RUN(checkFloats());
  RUN(checkMixed());
  RUN(checkLarge());
  return checkNested();
}
