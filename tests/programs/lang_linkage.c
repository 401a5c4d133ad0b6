// Aliases, weak symbols and the other kinds of linkage.
#include "check.h"
#include <stddef.h>

int counter = 5;
extern int sameCounter __attribute__((alias("counter")));

int defaultHandler(int value) {
  return value + 1;
}
int timerHandler(int) __attribute__((weak, alias("defaultHandler")));
int radioHandler(int) __attribute__((alias("defaultHandler")));
static int referenced(int) __attribute__((weakref("defaultHandler")));

__attribute__((weak)) int weakValue = 7;
__attribute__((weak)) int weakFunction(void) {
  return 8;
}
__attribute__((weak)) extern int absentValue;
__attribute__((weak)) int absentFunction(int);

int (*volatile vectors[])(int) = {timerHandler, radioHandler, absentFunction};

__attribute__((common)) int commonValue;
__attribute__((used)) static int kept = 9;
__attribute__((visibility("hidden"))) int hiddenValue = 10;
#ifndef __MSP430__ // It has no thread-local storage.
_Thread_local
#endif
    int threadValue = 11;

inline int twice(int value) {
  return 2 * value;
}
extern int twice(int);

int main(void) {
  *OPAQUE(int*, &sameCounter) += 1;
  CHECK(*OPAQUE(int*, &counter) == 6 && OPAQUE(int*, &counter) == &sameCounter);
  CHECK(timerHandler(OPAQUE(int, 1)) == 2 && radioHandler(OPAQUE(int, 2)) == 3 &&
        referenced(OPAQUE(int, 3)) == 4);
  CHECK(vectors[0] == defaultHandler && vectors[1](4) == 5 && vectors[2] == NULL);
  CHECK(weakValue == 7 && weakFunction() == 8);
  CHECK(&absentValue == NULL);
  CHECK((absentFunction != NULL ? absentFunction(1) : -1) == -1);
  CHECK(*OPAQUE(int*, &commonValue) == 0 && *OPAQUE(int*, &kept) == 9 && *OPAQUE(int*, &hiddenValue) == 10);
  CHECK(++*OPAQUE(int*, &threadValue) == 12 && threadValue == 12);
  CHECK(OPAQUE(__typeof__(&twice), twice)(21) == 42);
  return 0;
}
