// setjmp and longjmp, across frames and more than once.
#include "check.h"
#include <setjmp.h>
#include <stdint.h>

static jmp_buf outer, inner;
static volatile int returned;

__attribute__((noinline)) static void descend(int depth, jmp_buf target, int value) {
  volatile char frame[depth + 1];
  frame[depth] = 1;
  if (depth > 0)
    descend(depth - 1, target, value);
  else if (frame[0])
    longjmp(target, value);
  returned = 1;
}

static int values(void) {
  int64_t unchanged = OPAQUE(int64_t, 5000000000);
  volatile int stage = 0;
  switch (setjmp(outer)) {
  case 0:
    CHECK(stage++ == 0);
    descend(5, outer, -7);
    break;
  case -7:
    CHECK(stage++ == 1);
    // setjmp returns 1 in place of 0.
    longjmp(outer, 0);
  case 1: CHECK(stage++ == 2);
  }
  CHECK(stage == 3 && unchanged == 5000000000);
  return 0;
}

__attribute__((noinline)) static void rethrow(volatile int* caught) {
  if (setjmp(inner) == 0)
    descend(2, inner, 1);
  ++*caught;
  descend(1, outer, 2);
}

static int nested(void) {
  volatile int caught = 0;
  if (setjmp(outer) == 0)
    rethrow(&caught);
  CHECK(caught == 1);
  return 0;
}

__attribute__((noinline)) static uintptr_t stackPosition(void) {
  char local = 0;
  return OPAQUE(uintptr_t, (uintptr_t)&local);
}

static int releasesTheStack(void) {
  uintptr_t before = stackPosition();
  volatile int jumps = 0;
  setjmp(outer);
  if (++jumps < 30)
    descend(3, outer, 1);
  CHECK(jumps == 30 && stackPosition() == before);
  return 0;
}

int main(void) {
  RUN(values());
  RUN(nested());
  RUN(releasesTheStack());
  CHECK(!returned);
  return 0;
}
