// C from before prototypes: K&R definitions, implicit int and implicit declarations.
#include "check.h"

#pragma clang diagnostic ignored "-Wdeprecated-non-prototype"
#pragma clang diagnostic ignored "-Wimplicit-function-declaration"
#pragma clang diagnostic ignored "-Wimplicit-int"

double scale();
long widen();
static volatile total = 0;

main() {
  int (*volatile unprototyped)();
  register i;

  CHECK(add(OPAQUE(int, 2), 3) == 5);
  // Arguments travel promoted, and the callee narrows them again.
  CHECK(narrow(OPAQUE(int, 0x141), OPAQUE(short, -2)) == 0x3f);
  CHECK(scale(OPAQUE(float, 1.5f), 4) == 6);
  CHECK(widen(OPAQUE(long, 100000), "ab") == 100098);
  for (i = 1; i <= 3; i++)
    accumulate(i);
  CHECK(total == 6);

  // The callee ignores an argument too many.
  {
    extern add();
    unprototyped = add;
  }
  CHECK(unprototyped(4, 5) == 9 && unprototyped(4, 5, 6) == 9);
  // Library functions need no header.
  CHECK(abs(OPAQUE(int, -3)) == 3 && strcmp(OPAQUE(char*, "a"), "b") < 0);
  return 0;
}

// clang-format off
add(a, b) { return a + b; }
narrow(a, b) unsigned char a; short b; { return a + b; }
double scale(value, factor) float value; { return value * factor; }
long widen(base, text) long base; char* text; { return base + text[1]; }
// clang-format on

// Returns no value, which is allowed as long as no caller uses one.
#pragma clang diagnostic ignored "-Wreturn-type"
accumulate(amount) {
  total += amount;
}
