// Arguments of every promoted type reach snprintf, directly and through a va_list.
#include "check.h"
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static char text[64];

static int forward(char* buffer, size_t size, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(buffer, size, format, arguments);
  va_end(arguments);
  return length;
}

static int holds(int length, const char* expected) {
  return length == (int)strlen(expected) && strcmp(text, expected) == 0;
}

#define CHECK_FORMAT(expected, ...)                                                                          \
  do {                                                                                                       \
    CHECK(holds(snprintf(text, sizeof text, __VA_ARGS__), expected));                                        \
    text[0] = '\0';                                                                                          \
    CHECK(holds(forward(text, sizeof text, __VA_ARGS__), expected));                                         \
  } while (0)

int main(void) {
  CHECK_FORMAT("-5 250 -300 x", "%d %d %d %c", OPAQUE(int8_t, -5), OPAQUE(uint8_t, 250), OPAQUE(short, -300),
               'x');
  CHECK_FORMAT("-100000 deadbeef", "%ld %lx", OPAQUE(long, -100000), 0xdeadbeefUL);
  CHECK_FORMAT("1 -5000000000 2 18446744073709551615", "%d %lld %zu %llu", 1, -5000000000LL, (size_t)2,
               ~0ULL);
  CHECK_FORMAT("1.50 7 -2.5e+10 0.125", "%.2f %d %.1e %Lg", OPAQUE(float, 1.5f), 7, -2.5e10, 0.125L);
  CHECK_FORMAT("[  ab|0042|9  ]%", "[%*.*s|%04u|%-3d]%%", 4, 2, "abc", 42u, 9);
  CHECK_FORMAT("12345678", "%d%d%d%d%d%d%d%d", 1, 2, 3, 4, 5, 6, 7, 8);
  CHECK(snprintf(text, OPAQUE(size_t, 4), "%d", 12345) == 5 && strcmp(text, "123") == 0);
  CHECK(snprintf(NULL, 0, "%d", OPAQUE(int, -12)) == 3);
  return 0;
}
