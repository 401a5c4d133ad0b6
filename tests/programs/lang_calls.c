// Function pointers, recursion, tail calls and long argument lists.
#include "check.h"
#include <stddef.h>
#include <stdint.h>

typedef int (*Operation)(int, int);
static int add(int a, int b) {
  return a + b;
}
static int subtract(int a, int b) {
  return a - b;
}
static int multiply(int a, int b) {
  return a * b;
}
static const Operation operations[] = {add, subtract, multiply, NULL};
__attribute__((noinline)) static Operation choose(int index) {
  return operations[index];
}

static int fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
static int ackermann(int m, int n) {
  return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

static int isOdd(int n);
__attribute__((noinline)) static int isEven(int n) {
  return n == 0 ? 1 : isOdd(n - 1);
}
__attribute__((noinline)) static int isOdd(int n) {
  return n == 0 ? 0 : isEven(n - 1);
}

// Each call reaches the locals of all its callers.
typedef struct Link {
  const struct Link* caller;
  int depth;
} Link;

static int sumDepths(const Link* caller, int depth) {
  Link link = {caller, depth};
  if (depth > 0)
    return sumDepths(OPAQUE(const Link*, &link), depth - 1);
  int sum = 0;
  for (; caller != NULL; caller = caller->caller)
    sum += caller->depth;
  return sum;
}

static double weigh(int8_t a, uint8_t b, int16_t c, uint16_t d, int32_t e, int64_t f, float g, double h,
                    const int* i, _Bool j, int64_t k, int8_t l) {
  return a + 2.0 * b + 3.0 * c + 4.0 * d + 5.0 * e + 6.0 * f + 7 * g + 8 * h + 9 * *i + 10 * j + 11.0 * k +
         12 * l;
}

static int8_t narrow(int value) {
  return (int8_t)value;
}

static int nextTicket(void) {
  static int ticket = 40;
  return ++ticket;
}

int main(void) {
  int value = 10;
  for (volatile int i = 0; choose(i) != NULL; i++)
    value = choose(i)(value, i + 2);
  CHECK(value == 36);
  CHECK(choose(OPAQUE(int, 1)) == subtract && choose(OPAQUE(int, 1)) != add);
  CHECK(((Operation)OPAQUE(uintptr_t, (uintptr_t)multiply))(6, 7) == 42);

  CHECK(fibonacci(OPAQUE(int, 12)) == 144);
  CHECK(ackermann(OPAQUE(int, 2), OPAQUE(int, 3)) == 9);
  CHECK(isEven(OPAQUE(int, 20)) && !isEven(OPAQUE(int, 21)));
  CHECK(sumDepths(NULL, OPAQUE(int, 12)) == 78);

  CHECK(OPAQUE(__typeof__(&weigh), weigh)(-1, 200, -3, 60000, -100000, 5000000000, 0.5f, 0.25, &value, 1, -2,
                                          -4) == 29999740659.5);
  CHECK(OPAQUE(__typeof__(&narrow), narrow)(0x1fe) == -2);
  CHECK(nextTicket() == 41 && OPAQUE(__typeof__(&nextTicket), nextTicket)() == 42);
  return 0;
}
