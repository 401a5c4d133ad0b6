// Text to floats, correctly rounded. The digits are multiplied or divided by powers of two until they are a
// fraction just below one, whose leading bits then come out as the carries of further multiplications.
#include "number.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <strings.h>

enum {
  MaxDigits = 800, // A point half way between two doubles has at most 768 significant digits.
  MaxShift = 28,   // Ten times two to this power fits 32 bits.
  MaxDecimalExponent = 400,
};

// 0.digits times ten to the `point`, and a little more if inexact. The first digit is not zero.
typedef struct {
  long point;
  int count;
  int inexact;
  unsigned char digits[MaxDigits];
} Decimal;

// `bits` times two to the `exponent`, and a little more if inexact.
typedef struct {
  uint64_t bits;
  long exponent;
  int inexact;
} Binary;

static void appendDigit(Decimal* decimal, unsigned digit) {
  if (decimal->count < MaxDigits)
    decimal->digits[decimal->count++] = digit;
  else
    decimal->inexact |= digit != 0;
}

static void prependDigit(Decimal* decimal, unsigned digit) {
  if (decimal->count == MaxDigits)
    decimal->inexact |= decimal->digits[--decimal->count] != 0;
  __builtin_memmove(decimal->digits + 1, decimal->digits, decimal->count++);
  decimal->digits[0] = digit;
  ++decimal->point;
}

// Returns the carry out of the first digit.
static uint32_t multiplyDigits(Decimal* decimal, int shift) {
  uint32_t carry = 0;
  for (int i = decimal->count; i-- != 0; carry /= 10) {
    carry += (uint32_t)decimal->digits[i] << shift;
    decimal->digits[i] = carry % 10;
  }
  return carry;
}

static void divideDigits(Decimal* decimal, int shift) {
  const int count = decimal->count;
  decimal->count = 0;
  uint32_t remainder = 0;
  for (int i = 0; i < count || remainder != 0; ++i) {
    remainder = remainder * 10 + (i < count ? decimal->digits[i] : 0);
    const unsigned digit = remainder >> shift;
    remainder -= (uint32_t)digit << shift;
    if (digit == 0 && decimal->count == 0)
      --decimal->point;
    else
      appendDigit(decimal, digit);
  }
}

static int limitShift(long shift) {
  return shift < MaxShift ? (int)shift : MaxShift;
}

static Binary toBinary(Decimal* decimal) {
  if (decimal->count == 0)
    return (Binary){0};
  if (labs(decimal->point) > MaxDecimalExponent)
    return (Binary){1, decimal->point < 0 ? -4 * MaxDecimalExponent : 4 * MaxDecimalExponent, 1};
  Binary binary = {0};
  while (decimal->point > 0) {
    const int shift = limitShift(3 * decimal->point);
    divideDigits(decimal, shift);
    binary.exponent += shift;
  }
  while (decimal->point < 0) {
    const int shift = limitShift(-3 * decimal->point);
    for (uint32_t carry = multiplyDigits(decimal, shift); carry != 0; carry /= 10)
      prependDigit(decimal, carry % 10);
    binary.exponent -= shift;
  }
  // The fraction is at least a tenth, so 64 of its bits hold at least 61 significant ones.
  for (int i = 0; i < 4; ++i) {
    binary.bits = binary.bits << 16 | multiplyDigits(decimal, 16);
    binary.exponent -= 16;
  }
  binary.inexact = decimal->inexact;
  for (int i = 0; i < decimal->count; ++i)
    binary.inexact |= decimal->digits[i] != 0;
  return binary;
}

static int startsMantissa(const char* at, unsigned base) {
  return digitValue(at[*at == '.']) < base;
}

// Adds the exponent at `at`, if there is one, and returns its end.
static const char* readExponent(const char* at, char letter, long* exponent) {
  if (tolower(*at) != letter)
    return at;
  int negative;
  const char* digit = skipSign(at + 1, &negative);
  if (!isdigit(*digit))
    return at;
  long value = 0;
  for (; isdigit(*digit); ++digit)
    if (value < 100000000)
      value = value * 10 + (*digit - '0');
  *exponent += negative ? -value : value;
  return digit;
}

static const char* readDecimal(const char* at, Binary* binary) {
  Decimal decimal;
  decimal.point = decimal.count = decimal.inexact = 0;
  for (int inFraction = 0; isdigit(*at) || (*at == '.' && !inFraction); ++at) {
    if (*at == '.') {
      inFraction = 1;
    } else if (*at == '0' && decimal.count == 0) {
      decimal.point -= inFraction;
    } else {
      appendDigit(&decimal, *at - '0');
      decimal.point += !inFraction;
    }
  }
  at = readExponent(at, 'e', &decimal.point);
  *binary = toBinary(&decimal);
  return at;
}

static const char* readHexadecimal(const char* at, Binary* binary) {
  for (int inFraction = 0; isxdigit(*at) || (*at == '.' && !inFraction); ++at) {
    if (*at == '.') {
      inFraction = 1;
    } else if (binary->bits >> 60 == 0) {
      binary->bits = binary->bits << 4 | digitValue(*at);
      binary->exponent -= 4 * inFraction;
    } else {
      binary->inexact |= *at != '0';
      binary->exponent += 4 * !inFraction;
    }
  }
  return readExponent(at, 'p', &binary->exponent);
}

static const char* skipNanPayload(const char* at) {
  if (*at != '(')
    return at;
  const char* end = at + 1;
  while (isalnum(*end) || *end == '_')
    ++end;
  return *end == ')' ? end + 1 : at;
}

typedef struct {
  int exponentBits;
  int fractionBits;
} Format;

static uint64_t infinityOf(Format format) {
  return (((uint64_t)1 << format.exponentBits) - 1) << format.fractionBits;
}

// Rounds to nearest, ties to even.
static uint64_t encode(Binary binary, Format format) {
  if (binary.bits == 0)
    return 0;
  const int zeros = __builtin_clzll(binary.bits);
  const uint64_t bits = binary.bits << zeros;
  const int bias = (1 << (format.exponentBits - 1)) - 1;
  const long field = binary.exponent + 63 - zeros + bias;
  const long dropped = 63 - format.fractionBits + (field < 1 ? 1 - field : 0);
  if (field > 2 * bias || dropped > 64) {
    errno = ERANGE;
    return field < 1 ? 0 : infinityOf(format);
  }
  const uint64_t half = (uint64_t)1 << 63, rest = bits << (64 - dropped) | binary.inexact;
  uint64_t result = bits >> (dropped - 1) >> 1;
  result += rest > half || (rest == half && (result & 1));
  // The leading bit of a normal number adds the one that is left out here, and a carry adds another.
  if (field > 1)
    result += (uint64_t)(field - 1) << format.fractionBits;
  if (result == infinityOf(format) || (result >> format.fractionBits == 0 && rest != 0))
    errno = ERANGE;
  return result;
}

static uint64_t readFloat(const char* text, char** end, Format format) {
  int negative;
  const char* at = skipSign(skipSpace(text), &negative);
  uint64_t result = 0;
  if (startsMantissa(at, 10)) {
    Binary binary = {0};
    const int isHexadecimal = hasRadixPrefix(at, 'x') && startsMantissa(at + 2, 16);
    at = isHexadecimal ? readHexadecimal(at + 2, &binary) : readDecimal(at, &binary);
    result = encode(binary, format);
  } else if (strncasecmp(at, "inf", 3) == 0) {
    at += strncasecmp(at, "infinity", 8) == 0 ? 8 : 3;
    result = infinityOf(format);
  } else if (strncasecmp(at, "nan", 3) == 0) {
    at = skipNanPayload(at + 3);
    result = infinityOf(format) | (uint64_t)1 << (format.fractionBits - 1);
  } else {
    at = text;
    negative = 0;
  }
  if (end)
    *end = (char*)at;
  return result | (uint64_t)negative << (format.exponentBits + format.fractionBits);
}

float strtof(const char* text, char** end) {
  return __builtin_bit_cast(float, (uint32_t)readFloat(text, end, (Format){8, 23}));
}

double strtod(const char* text, char** end) {
  return __builtin_bit_cast(double, readFloat(text, end, (Format){11, 52}));
}

long double strtold(const char* text, char** end) {
  return strtod(text, end);
}
double atof(const char* text) {
  return strtod(text, NULL);
}
