// Text to numbers.
#include "libc_check.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char* end;

// The call gives this value and errno, and leaves `rest` unread.
#define READS(call, value, rest, error)                                                                      \
  CHECK((errno = 0, (call) == (value)) && strcmp(end, rest) == 0 && errno == (error))
#define LONG(text, base) REAL(strtol)(text, &end, base)
#define DOUBLE(text) REAL(strtod)(text, &end)
#define FLOAT(text) REAL(strtof)(text, &end)
// The compiler rounds the same digits.
#define AS_COMPILED(number) READS(DOUBLE(#number), number, "", 0)

static int integers(void) {
  READS(LONG(" \t-123abc", 10), -123, "abc", 0);
  READS(LONG("+0x1Fg", 0), 31, "g", 0);
  READS(LONG("0778", 0), 63, "8", 0);
  READS(LONG("0xg", 16), 0, "xg", 0);
  READS(LONG("0x10", 10), 0, "x10", 0);
  READS(LONG("zZ", 36), 1295, "", 0);
  READS(LONG("1012", 2), 5, "2", 0);
  READS(LONG(" - 1", 10), 0, " - 1", 0);
  READS(LONG("1", 37), 0, "1", EINVAL);
  READS(LONG("99999999999999999999999 ", 10), LONG_MAX, " ", ERANGE);
  READS(LONG("-99999999999999999999999", 10), LONG_MIN, "", ERANGE);
  READS(LONG("2147483648", 10), sizeof(long) == 4 ? LONG_MAX : 2147483648, "",
        sizeof(long) == 4 ? ERANGE : 0);
  READS(REAL(strtoul)("-1", &end, 10), ULONG_MAX, "", 0);
  READS(REAL(strtoll)("-9223372036854775808", &end, 10), LLONG_MIN, "", 0);
  READS(REAL(strtoll)("9223372036854775808", &end, 10), LLONG_MAX, "", ERANGE);
  READS(REAL(strtoull)("18446744073709551615", &end, 10), ULLONG_MAX, "", 0);
  READS(REAL(strtoull)("-18446744073709551616", &end, 10), ULLONG_MAX, "", ERANGE);
  READS(REAL(strtoimax)("-0x10", &end, 0), -16, "", 0);
  READS(REAL(strtoumax)("ffffffffff", &end, 16), 0xffffffffff, "", 0);
  CHECK(REAL(atoi)(" -42x") == -42 && REAL(atoi)("010") == 10 && REAL(atol)("100000") == 100000);
  CHECK(REAL(atoll)("10000000000") == 10000000000);

  char text[40];
  REAL(sprintf)(text, "%" PRId32 " %" PRIx64 " %" PRIu16, INT32_C(-100000), UINT64_C(1) << 40,
                (uint16_t)65535);
  CHECK(strcmp(text, "-100000 10000000000 65535") == 0);
  return 0;
}

static int rounding(void) {
  AS_COMPILED(0.1);
  AS_COMPILED(-3.14159);
  AS_COMPILED(00.000123e+2);
  AS_COMPILED(1e23);
  AS_COMPILED(9007199254740993.0);
  AS_COMPILED(9007199254740993.000000000000000000001);
  AS_COMPILED(9007199254740995.0);
  AS_COMPILED(1.7976931348623157e308);
  AS_COMPILED(2.2250738585072014e-308);
  AS_COMPILED(0x1.8p1);
  AS_COMPILED(0x.00000000000000000123456789abcdef123p70);
  AS_COMPILED(0x1.00000000000008000001p0);
  READS(DOUBLE("4.9e-324"), DBL_TRUE_MIN, "", ERANGE);
  READS(DOUBLE("2.4e-324"), 0, "", ERANGE);
  READS(DOUBLE("1.7976931348623159e308"), HUGE_VAL, "", ERANGE);
  READS(DOUBLE("-1e99999999999"), -HUGE_VAL, "", ERANGE);
  READS(DOUBLE("0e99999999999"), 0, "", 0);
  // By way of a double, this would round down.
  READS(FLOAT("1.00000005960464477539062500001"), 1 + FLT_EPSILON, "", 0);
  READS(FLOAT("3.5e38"), HUGE_VALF, "", ERANGE);
  READS(FLOAT("0x1p-149"), FLT_TRUE_MIN, "", 0);
  return 0;
}

static int syntax(void) {
  READS(DOUBLE(" .5.5"), 0.5, ".5", 0);
  READS(DOUBLE("5.e1V"), 50, "V", 0);
  READS(DOUBLE("2e+"), 2, "e+", 0);
  READS(DOUBLE("0x.p1"), 0, "x.p1", 0);
  READS(DOUBLE(" -.e1"), 0, " -.e1", 0);
  READS(DOUBLE("-Infinit"), -HUGE_VAL, "init", 0);
  READS(DOUBLE("INFINITY"), HUGE_VAL, "", 0);
  READS(REAL(strtold)("1.25 ", &end), 1.25L, " ", 0);
  CHECK(isnan(DOUBLE("nan(1a)b")) && *end == 'b' && isnan(FLOAT("NaN(")) && *end == '(');
  CHECK(signbit(DOUBLE("-0")) && !signbit(DOUBLE("-")) && REAL(atof)("2.5") == 2.5);
  return 0;
}

int main(void) {
  RUN(integers());
  RUN(rounding());
  RUN(syntax());
  return 0;
}
