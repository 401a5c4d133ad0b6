// Constructors and destructors run in order of priority, and cleanups in reverse order of declaration.
#include "check.h"
#include <stdlib.h>

static volatile long history;
static volatile int verdict;
static void record(int digit) {
  history = history * 10 + digit;
}

__attribute__((constructor)) static void constructLast(void) {
  record(3);
}
__attribute__((constructor(200))) static void constructSecond(void) {
  record(2);
}
__attribute__((constructor(101))) static void constructFirst(void) {
  record(1);
}

static void cleanUp(const int* digit) {
  record(*digit);
}

static int checkInMain(void) {
  CHECK(history == 123);
  {
    __attribute__((cleanup(cleanUp))) int a = 5;
    __attribute__((cleanup(cleanUp))) int b = 4;
  }
  CHECK(history == 12345);
  return 0;
}

static int checkAtEnd(void) {
  RUN(verdict);
  CHECK(history == 1234567);
  return 0;
}

__attribute__((destructor(101))) static void destroyLast(void) {
  _Exit(checkAtEnd());
}
__attribute__((destructor(200))) static void destroySecond(void) {
  record(7);
}
__attribute__((destructor)) static void destroyFirst(void) {
  record(6);
}

int main(void) {
  verdict = checkInMain();
  // The last destructor replaces this status, so the program fails if destructors do not run.
  return __LINE__;
}
