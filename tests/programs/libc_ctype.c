#include "libc_check.h"

#include <ctype.h>
#include <stdio.h>

#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"
#define PUNCTUATION "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// True if the class holds these characters and no others.
static int holdsExactly(int (*isMember)(int), const char* members) {
  int count = 0;
  for (int c = EOF; c < 256; ++c)
    count += isMember(c) != 0;
  for (; *members != 0; ++members)
    count -= isMember(*members) ? 1 : 1000;
  return count == 0;
}

int main(void) {
  CHECK(holdsExactly(REAL(islower), LOWER) && holdsExactly(REAL(isupper), UPPER));
  CHECK(holdsExactly(REAL(isdigit), DIGITS) && holdsExactly(REAL(isxdigit), DIGITS "abcdefABCDEF"));
  CHECK(holdsExactly(REAL(isalpha), LOWER UPPER) && holdsExactly(REAL(isalnum), LOWER UPPER DIGITS));
  CHECK(holdsExactly(REAL(ispunct), PUNCTUATION) &&
        holdsExactly(REAL(isgraph), LOWER UPPER DIGITS PUNCTUATION));
  CHECK(holdsExactly(REAL(isprint), LOWER UPPER DIGITS PUNCTUATION " "));
  CHECK(holdsExactly(REAL(isspace), " \t\n\v\f\r") && holdsExactly(REAL(isblank), " \t"));
  for (int c = EOF; c < 256; ++c) {
    CHECK(!REAL(iscntrl)(c) == !((c >= 0 && c < 32) || c == 127));
    CHECK(!REAL(isascii)(c) == (c < 0 || c > 127));
    CHECK(REAL(tolower)(c) == (c >= 'A' && c <= 'Z' ? LOWER[c - 'A'] : c));
    CHECK(REAL(toupper)(c) == (c >= 'a' && c <= 'z' ? UPPER[c - 'a'] : c));
  }
  CHECK(REAL(toascii)(0xc1) == 'A');
  return 0;
}
