// Text to integers.
#include "number.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

enum { SignedResult = 1, BinaryPrefix = 2 };

// The result's bits, for a type whose largest value is `max`.
static uintmax_t readInteger(const char* text, char** end, int base, uintmax_t max, int flags) {
  if (end)
    *end = (char*)text;
  if (base < 0 || base == 1 || base > 36) {
    errno = EINVAL;
    return 0;
  }
  int negative;
  const char* at = skipSign(skipSpace(text), &negative);
  if ((base == 0 || base == 16) && hasRadixPrefix(at, 'x') && digitValue(at[2]) < 16) {
    base = 16;
    at += 2;
  } else if ((flags & BinaryPrefix) && (base == 0 || base == 2) && hasRadixPrefix(at, 'b') &&
             digitValue(at[2]) < 2) {
    base = 2;
    at += 2;
  } else if (base == 0) {
    base = *at == '0' ? 8 : 10;
  }

  const char* digits = at;
  uintmax_t value = 0;
  int overflow = 0;
  for (unsigned digit; (digit = digitValue(*at)) < (unsigned)base; ++at) {
    overflow |= __builtin_mul_overflow(value, (uintmax_t)base, &value);
    overflow |= __builtin_add_overflow(value, (uintmax_t)digit, &value);
  }
  if (end && at != digits)
    *end = (char*)at;

  const int reachesMinimum = negative && (flags & SignedResult);
  if (overflow || value > max + reachesMinimum) {
    errno = ERANGE;
    return reachesMinimum ? ~max : max;
  }
  return negative ? -value : value;
}

#define DEFINE_READER(T, name, max, flags)                                                                   \
  T name(const char* text, char** end, int base) {                                                           \
    return (T)readInteger(text, end, base, max, flags);                                                      \
  }
#define DEFINE_READERS(prefix, flags)                                                                        \
  DEFINE_READER(long, prefix##strtol, LONG_MAX, SignedResult | (flags))                                      \
  DEFINE_READER(long long, prefix##strtoll, LLONG_MAX, SignedResult | (flags))                               \
  DEFINE_READER(intmax_t, prefix##strtoimax, INTMAX_MAX, SignedResult | (flags))                             \
  DEFINE_READER(unsigned long, prefix##strtoul, ULONG_MAX, flags)                                            \
  DEFINE_READER(unsigned long long, prefix##strtoull, ULLONG_MAX, flags)                                     \
  DEFINE_READER(uintmax_t, prefix##strtoumax, UINTMAX_MAX, flags)
DEFINE_READERS(, 0)
#ifdef __x86_64__
// glibc's headers choose these names under C23 and _GNU_SOURCE.
DEFINE_READERS(__isoc23_, BinaryPrefix)
#endif

int atoi(const char* text) {
  return (int)strtol(text, NULL, 10);
}
long atol(const char* text) {
  return strtol(text, NULL, 10);
}
long long atoll(const char* text) {
  return strtoll(text, NULL, 10);
}
