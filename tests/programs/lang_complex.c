// Complex numbers. Division, and multiplication that meets a NaN, call the compiler's run-time library.
#include "check.h"

#define DEFINE_CHECKS(name, T)                                                                               \
  __attribute__((noinline)) static _Complex T name##Conjugate(_Complex T value) {                            \
    return ~value;                                                                                           \
  }                                                                                                          \
  static int name(void) {                                                                                    \
    volatile _Complex T a = {-5, 10}, b = {2, 4}, zero = 0;                                                  \
    CHECK(a + b == ((_Complex T){-3, 14}) && a - b == ((_Complex T){-7, 6}) && a != b);                      \
    CHECK(a * b == -50 && a / b == ((_Complex T){1.5, 2}));                                                  \
    CHECK(__real__(a * 2) == -10 && __imag__(-a) == -10);                                                    \
    CHECK(name##Conjugate(b) * b == 20);                                                                     \
    CHECK((_Complex float)a == ((_Complex double){-5, 10}));                                                 \
    /* C's Annex G keeps these infinite, where the plain formulas give NaN. */                               \
    volatile _Complex T infinite = {__builtin_inf(), __builtin_nan("")};                                     \
    CHECK(__builtin_isinf(__real__(infinite * b)) && __builtin_isinf(__real__(a / zero)));                   \
    return 0;                                                                                                \
  }

DEFINE_CHECKS(singles, float)
DEFINE_CHECKS(doubles, double)
DEFINE_CHECKS(longDoubles, long double)

int main(void) {
  RUN(singles());
  RUN(doubles());
  RUN(longDoubles());
  volatile _Complex int a = {-5, 10}, b = {1, 2};
  CHECK(__real__(a * b) == -25 && __real__(a / b) == 3 && __imag__(a / b) == 4);
  return 0;
}
