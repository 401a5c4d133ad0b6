// Switches, computed goto, short circuits and loops whose phis depend on each other.
#include "check.h"
#include <stdint.h>

// The optimiser makes lookup tables of these two.
static int daysIn(int month) {
  switch (month) {
  case 2: return 28;
  case 4:
  case 6:
  case 9:
  case 11: return 30;
  case 1:
  case 3:
  case 5:
  case 7:
  case 8:
  case 10:
  case 12: return 31;
  default: return 0;
  }
}

static const char* nameOf(unsigned digit) {
  switch (digit) {
  case 0: return "zero";
  case 1: return "one";
  case 2: return "two";
  case 3: return "three";
  default: return "many";
  }
}

static int sparse(int64_t value) {
  volatile int score = 0;
  switch (value) {
  case INT64_MIN: score += 1; // Falls through.
  case -1: score += 2; break;
  default: score += 4; // Falls through.
  case 0x100000000: score += 8; break;
  case 10 ... 500: score += 16;
  }
  return score;
}

// Duff's device: a loop with four ways in.
static int sumInFours(const volatile int* values, int count) {
  int sum = 0, passes = (count + 3) / 4;
  switch (count % 4) {
  case 0: do { sum += *values++;
    case 3: sum += *values++;
    case 2: sum += *values++;
    case 1: sum += *values++;
    } while (--passes > 0);
  }
  return sum;
}

static int interpret(const volatile uint8_t* code) {
  static void* const handlers[] = {&&stop, &&increment, &&twice, &&negate};
  int value = 0;
  goto* handlers[*code++];
increment:
  value++;
  goto* handlers[*code++];
twice:
  value *= 2;
  goto* handlers[*code++];
negate:
  value = -value;
  goto* handlers[*code++];
stop:
  return value;
}

static int calls;
static int counted(int value) {
  calls++;
  return OPAQUE(int, value);
}

int main(void) {
  int days = 0;
  for (volatile int month = -1; month < 15; month++)
    days += daysIn(month);
  CHECK(days == 365);
  CHECK(nameOf(OPAQUE(unsigned, 3))[OPAQUE(int, 1)] == 'h' &&
        nameOf(OPAQUE(unsigned, 4))[OPAQUE(int, 0)] == 'm');
  CHECK(sparse(OPAQUE(int64_t, INT64_MIN)) == 3 && sparse(OPAQUE(int64_t, -1)) == 2);
  CHECK(sparse(OPAQUE(int64_t, 0)) == 12 && sparse(OPAQUE(int64_t, 0x100000000)) == 8);
  CHECK(sparse(OPAQUE(int64_t, 500)) == 16 && sparse(OPAQUE(int64_t, 0xffffffff)) == 12);

  const int values[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  for (volatile int count = 1; count <= 9; count++)
    CHECK(sumInFours(values, count) == count * (count + 1) / 2);
  CHECK(interpret((const uint8_t[]){1, 2, 2, 1, 3, 2, 0}) == -10);

  CHECK(((counted(0) && counted(1)) || counted(1) || counted(1)) && calls == 2);

  // The three phis must all be read before any is written.
  int a = OPAQUE(int, 1), b = OPAQUE(int, 2), c = OPAQUE(int, 3);
  for (volatile int i = 0; i < 10; i++) {
    int first = a;
    a = b;
    b = c;
    c = first;
  }
  CHECK(a == 2 && b == 3 && c == 1);
  return 0;
}
