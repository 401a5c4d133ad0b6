#define _GNU_SOURCE
#include "libc_check.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

#define SAME(a, b, size) (REAL(memcmp)(a, b, size) == 0)

static int comparing(void) {
  CHECK(SAME("ab\0c", "ab\0c", 4) && SAME("a", "b", 0));
  CHECK(REAL(memcmp)("ab\0c", "ab\0d", 4) < 0 && REAL(memcmp)("\x80", "\x7f", 1) > 0);
  CHECK(REAL(bcmp)("abc", "abd", 2) == 0 && REAL(bcmp)("abc", "abd", 3) != 0);
  CHECK(REAL(strcmp)("", "") == 0 && REAL(strcmp)("ab\0x", "ab\0y") == 0);
  CHECK(REAL(strcmp)("ab", "abc") < 0 && REAL(strcmp)("\xff", "a") > 0 && REAL(strcoll)("b", "a") > 0);
  CHECK(REAL(strncmp)("abc", "abd", 2) == 0 && REAL(strncmp)("abc", "abd", 3) < 0);
  CHECK(REAL(strncmp)("a\0x", "a\0y", 9) == 0 && REAL(strncmp)("a", "b", 0) == 0);
  CHECK(REAL(strcasecmp)("Volt", "vOLT") == 0 && REAL(strcasecmp)("a", "B") < 0 &&
        REAL(strcasecmp)("[", "{") < 0);
  CHECK(REAL(strncasecmp)("ABx", "aby", 2) == 0 && REAL(strncasecmp)("ABx", "aby", 3) < 0);
  return 0;
}

static int searching(void) {
  const char* text = "one two\xe9 one";
  CHECK(REAL(strlen)("") == 0 && REAL(strlen)(text) == 12 && REAL(wcslen)(L"wide") == 4);
  CHECK(REAL(strnlen)(text, 5) == 5 && REAL(strnlen)(text, 50) == 12);
  CHECK(REAL(memchr)(text, 't', 5) == text + 4 && !REAL(memchr)(text, 't', 4));
  CHECK(REAL(memchr)(text, 0xe9, 12) == text + 7 && REAL(memchr)(text, 0x100 + 'n', 12) == text + 1);
  CHECK(REAL(memrchr)(text, 'o', 9) == text + 6 && !REAL(memrchr)(text, 'o', 0));
  CHECK(REAL(strchr)(text, 'e') == text + 2 && REAL(strchr)(text, 0) == text + 12 &&
        !REAL(strchr)(text, 'z'));
  CHECK(REAL(strchr)(text, 0xe9) == text + 7 && REAL(index)(text, 'n') == text + 1);
  CHECK(REAL(strrchr)(text, 'o') == text + 9 && REAL(strrchr)(text, 0) == text + 12 &&
        !REAL(rindex)(text, 'z'));
  CHECK(REAL(strspn)(text, "neo ") == 4 && REAL(strspn)(text, "") == 0 && REAL(strspn)("aa", "a") == 2);
  CHECK(REAL(strcspn)(text, "wt") == 4 && REAL(strcspn)(text, "") == 12);
  CHECK(REAL(strpbrk)(text, "w ") == text + 3 && !REAL(strpbrk)(text, "xyz"));
  CHECK(REAL(strstr)(text, " one") == text + 8 && REAL(strstr)(text, "") == text &&
        !REAL(strstr)(text, "ones"));
  CHECK(REAL(memmem)(text, 12, " one", 4) == text + 8 && !REAL(memmem)(text, 11, " one", 4));
  CHECK(REAL(ffs)(0) == 0 && REAL(ffs)(0x50) == 5);
  return 0;
}

static int copying(void) {
  char out[9] = "########";
  CHECK(REAL(strcpy)(out, "ab") == out && SAME(out, "ab\0#", 4));
  CHECK(REAL(strcat)(out, "c") == out && SAME(out, "abc\0#", 5));
  CHECK(REAL(strncat)(out, "defg", 2) == out && SAME(out, "abcde\0#", 7));
  CHECK(REAL(strncat)(out, "f", 5) == out && SAME(out, "abcdef\0#", 8));
  CHECK(REAL(strncpy)(out, "xyz", 2) == out && SAME(out, "xycd", 4));
  CHECK(REAL(strncpy)(out, "q", 4) == out && SAME(out, "q\0\0\0e", 5));
  CHECK(REAL(stpcpy)(out, "st") == out + 2 && REAL(stpncpy)(out, "u", 2) == out + 1 && SAME(out, "u\0", 2));
  CHECK(REAL(mempcpy)(out, "1234", 4) == out + 4 && SAME(out, "1234e", 5));
  CHECK(REAL(memccpy)(out, "a:b", ':', 3) == out + 2 && SAME(out, "a:34", 4) &&
        !REAL(memccpy)(out, "ab:", ':', 2));
  CHECK(REAL(strlcpy)(out, "long text", 4) == 9 && SAME(out, "lon\0e", 5) && REAL(strlcpy)(out, "x", 0) == 1);
  CHECK(REAL(strlcat)(out, "gest", 6) == 7 && SAME(out, "longe", 6) && REAL(strlcat)(out, "xy", 3) == 5);
  CHECK(REAL(strxfrm)(out, "abcd", 8) == 4 && SAME(out, "abcd", 5));
  REAL(bcopy)(out, out + 1, 3);
  REAL(bzero)(out, 1);
  CHECK(SAME(out, "\0abc", 5));

  char* whole = REAL(strdup)("copy");
  char* part = REAL(strndup)("copy", 2);
  CHECK(SAME(whole, "copy", 5) && SAME(part, "co", 3));
  free(whole);
  free(part);
  CHECK(REAL(strcmp)(REAL(strerror)(EDOM), REAL(strerror)(ERANGE)) != 0);
  return 0;
}

static int splitting(void) {
  char line[] = ",,a,bc;;d";
  CHECK(REAL(strtok)(line, ",") == line + 2 && line[3] == 0);
  CHECK(SAME(REAL(strtok)(NULL, ";"), "bc", 3) && SAME(REAL(strtok)(NULL, ";"), "d", 2));
  CHECK(!REAL(strtok)(NULL, ";") && !REAL(strtok)(NULL, ";"));

  char words[] = " x ", blank[] = "  ", fields[] = "a,,b", *rest;
  CHECK(REAL(strtok_r)(words, " ", &rest) == words + 1 && !REAL(strtok_r)(NULL, " ", &rest));
  CHECK(!REAL(strtok_r)(blank, " ", &rest));
  rest = fields;
  CHECK(SAME(REAL(strsep)(&rest, ","), "a", 2) && *REAL(strsep)(&rest, ",") == 0);
  CHECK(REAL(strsep)(&rest, ",") == fields + 3 && !rest && !REAL(strsep)(&rest, ","));
  return 0;
}

int main(void) {
  RUN(comparing());
  RUN(searching());
  RUN(copying());
  RUN(splitting());
  return 0;
}
