// The names that other C libraries' headers leave in IR: newlib's on devices, and glibc's on x86_64.
#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifndef __x86_64__

int* __errno(void) {
  return &errno;
}

void __assert_func(const char* file, int line, const char* function, const char* expression) {
  __assert_fail(expression, file, line, function);
}

#else

int* __errno_location(void) {
  return &errno;
}
int _IO_putc(int c, FILE* stream) {
  return fputc(c, stream);
}

#define DEFINE_CLASSIFIERS(T, s)                                                                             \
  int __fpclassify##s(T x) {                                                                                 \
    return fpclassify(x);                                                                                    \
  }                                                                                                          \
  int __finite##s(T x) {                                                                                     \
    return isfinite(x);                                                                                      \
  }                                                                                                          \
  int __isinf##s(T x) {                                                                                      \
    return isinf(x);                                                                                         \
  }                                                                                                          \
  int __isnan##s(T x) {                                                                                      \
    return isnan(x);                                                                                         \
  }                                                                                                          \
  int __signbit##s(T x) {                                                                                    \
    return signbit(x);                                                                                       \
  }
DEFINE_CLASSIFIERS(float, f)
DEFINE_CLASSIFIERS(double, )
DEFINE_CLASSIFIERS(long double, l)

// The macros of <ctype.h> index tables that run from -128 to 255.
#define TABLE_4(f, c) f(c), f(c + 1), f(c + 2), f(c + 3)
#define TABLE_16(f, c) TABLE_4(f, c), TABLE_4(f, c + 4), TABLE_4(f, c + 8), TABLE_4(f, c + 12)
#define TABLE_64(f, c) TABLE_16(f, c), TABLE_16(f, c + 16), TABLE_16(f, c + 32), TABLE_16(f, c + 48)
#define TABLE_128(f, c) TABLE_64(f, c), TABLE_64(f, c + 64)
#define DEFINE_TABLE(T, name, f)                                                                             \
  const T* const* name(void) {                                                                               \
    static const T table[] = {TABLE_128(f, -128), TABLE_128(f, 0), TABLE_128(f, 128)};                       \
    static const T* const origin = table + 128;                                                              \
    return &origin;                                                                                          \
  }

#define IN(c, first, last) ((c) >= (first) && (c) <= (last))
#define LETTER(c) IN((c) | 0x20, 'a', 'z')
#define ALPHANUMERIC(c) (LETTER(c) || IN(c, '0', '9'))
#define CLASSES(c)                                                                                           \
  (((c) == ' ' || (c) == '\t') | (IN(c, 0, 0x1f) || (c) == 0x7f) << 1 |                                      \
   (IN(c, '!', '~') && !ALPHANUMERIC(c)) << 2 | ALPHANUMERIC(c) << 3 | IN(c, 'A', 'Z') << 8 |                \
   IN(c, 'a', 'z') << 9 | LETTER(c) << 10 | IN(c, '0', '9') << 11 |                                          \
   (IN(c, '0', '9') || IN((c) | 0x20, 'a', 'f')) << 12 | ((c) == ' ' || IN(c, '\t', '\r')) << 13 |           \
   IN(c, ' ', '~') << 14 | IN(c, '!', '~') << 15)
#define AS_BYTE(c) ((c) == EOF ? EOF : (c) & 0xff)
#define LOWER(c) (AS_BYTE(c) + 0x20 * IN(c, 'A', 'Z'))
#define UPPER(c) (AS_BYTE(c) - 0x20 * IN(c, 'a', 'z'))
DEFINE_TABLE(uint16_t, __ctype_b_loc, CLASSES)
DEFINE_TABLE(int32_t, __ctype_tolower_loc, LOWER)
DEFINE_TABLE(int32_t, __ctype_toupper_loc, UPPER)

// _FORTIFY_SOURCE adds the size of the destination. A device does not check it, so an overrun reaches the
// neighbour here too.
void* __memcpy_chk(void* to, const void* from, size_t size, size_t) {
  return __builtin_memcpy(to, from, size);
}
void* __memmove_chk(void* to, const void* from, size_t size, size_t) {
  return __builtin_memmove(to, from, size);
}
void* __memset_chk(void* to, int byte, size_t size, size_t) {
  return __builtin_memset(to, byte, size);
}
char* __strcpy_chk(char* to, const char* from, size_t) {
  return strcpy(to, from);
}
char* __stpcpy_chk(char* to, const char* from, size_t) {
  return stpcpy(to, from);
}
char* __strcat_chk(char* to, const char* from, size_t) {
  return strcat(to, from);
}
char* __strncpy_chk(char* to, const char* from, size_t size, size_t) {
  return strncpy(to, from, size);
}
char* __strncat_chk(char* to, const char* from, size_t size, size_t) {
  return strncat(to, from, size);
}

#define DEFINE_FORTIFIED(name, call, ...)                                                                    \
  int __v##name##_chk(__VA_ARGS__, const char* format, va_list arguments) {                                  \
    return call;                                                                                             \
  }                                                                                                          \
  int __##name##_chk(__VA_ARGS__, const char* format, ...) {                                                 \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    const int result = call;                                                                                 \
    va_end(arguments);                                                                                       \
    return result;                                                                                           \
  }
DEFINE_FORTIFIED(printf, vprintf(format, arguments), int)
DEFINE_FORTIFIED(fprintf, vfprintf(stream, format, arguments), FILE* stream, int)
DEFINE_FORTIFIED(sprintf, vsprintf(to, format, arguments), char* to, int, size_t)
DEFINE_FORTIFIED(snprintf, vsnprintf(to, size, format, arguments), char* to, size_t size, int, size_t)

#endif
