// Variadic definitions, with more arguments of each class than any target has registers for.
#include "check.h"
#include <stdarg.h>
#include <stdint.h>

typedef struct {
  int8_t a, b, c;
} Odd;
typedef struct {
  double a;
  int32_t b;
} Mixed;
typedef struct {
  float a, b, c;
} Floats;
typedef struct {
  int64_t a[5];
} Large;

static double next(char kind, va_list* arguments) {
  switch (kind) {
  case 'i': return va_arg(*arguments, int);
  case 'l': return va_arg(*arguments, long);
  case 'q': return (double)va_arg(*arguments, long long);
  case 'd': return va_arg(*arguments, double);
  case 'D': return (double)va_arg(*arguments, long double);
  case 'p': return *va_arg(*arguments, int*);
  case 'O': return va_arg(*arguments, Odd).c;
  case 'F': return va_arg(*arguments, Floats).c;
  case 'L': return (double)va_arg(*arguments, Large).a[4];
  default: {
    Mixed mixed = va_arg(*arguments, Mixed);
    return mixed.a + mixed.b;
  }
  }
}

// Whether the arguments count 1, 2, 3 and so on.
static int countsUp(const char* kinds, ...) {
  va_list arguments;
  va_start(arguments, kinds);
  int matches = 1;
  for (int i = 0; kinds[i] != '\0'; i++)
    matches &= next(kinds[i], &arguments) == i + 1;
  va_end(arguments);
  return matches;
}

static long long sumList(int count, va_list arguments) {
  long long sum = 0;
  while (count-- > 0)
    sum += va_arg(arguments, long long);
  return sum;
}

// The named arguments use up registers of both kinds, and the copy starts in the middle.
static long long sumRestTwice(double scale, int64_t offset, int count, ...) {
  va_list arguments, copy;
  va_start(arguments, count);
  double first = va_arg(arguments, double);
  va_copy(copy, arguments);
  long long sum = sumList(count, arguments) + sumList(count, copy);
  va_end(copy);
  va_end(arguments);
  return sum + (long long)(first * scale) + offset;
}

// Reads its own arguments after a nested variadic call, and after starting again.
static int nest(int depth, ...) {
  va_list arguments;
  va_start(arguments, depth);
  int sum = depth > 0 ? nest(depth - 1, 10 * depth) : 0;
  sum += va_arg(arguments, int);
  va_end(arguments);
  va_start(arguments, depth);
  sum += va_arg(arguments, int);
  va_end(arguments);
  return sum;
}

int main(void) {
  int (*volatile indirect)(const char*, ...) = countsUp;
  int five = 5;
  CHECK(countsUp(""));
  CHECK(!countsUp("ii", 1, 3));
  CHECK(countsUp("iidlp", OPAQUE(char, 1), OPAQUE(short, 2), OPAQUE(float, 3), 4L, &five));
  CHECK(indirect("iiiiiiiii", 1, 2, 3, 4, 5, 6, 7, 8, 9));
  CHECK(countsUp("ddddddddddd", 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0));
  CHECK(countsUp("qiqiiqidiq", 1LL, 2, 3LL, 4, 5, 6LL, 7, 8.0, 9, 10LL));
  CHECK(indirect("DiiiiiiDd", 1.0L, 2, 3, 4, 5, 6, 7, 8.0L, 9.0));
  CHECK(countsUp("OMFLiO", (Odd){.c = 1}, (Mixed){-1, 3}, (Floats){.c = 3}, (Large){{[4] = 4}}, 5,
                 (Odd){.c = 6}));
  // On x86_64 these structs no longer fit in registers, but the argument after them does.
  CHECK(countsUp("iiiiiMd", 1, 2, 3, 4, 5, (Mixed){2, 4}, 7.0));
  CHECK(countsUp("dddddddFd", 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, (Floats){.c = 8}, 9.0));
  CHECK(sumRestTwice(OPAQUE(double, 4), 100, 6, 0.5, 5000000000LL, -1LL, 2LL, 3LL, 4LL, 5LL) == 10000000128);
  CHECK(nest(OPAQUE(int, 3), 1) == 122);
  return 0;
}
