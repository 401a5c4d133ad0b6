// The maths that runs as guest code: results through pointers, and complex numbers.
#define _GNU_SOURCE
#include "libc_check.h"

#include <complex.h>
#include <float.h>
#include <math.h>

#define LIBM(function) REAL(SUFFIXED(function))
#define VALUE(x, y) OPAQUE(T complex, __builtin_complex((T)(x), (T)(y)))
#define IS(z, x, y) (__real__(z) == (x) && __imag__(z) == (y))

#define T float
#define LARGEST FLT_MAX
#define SUFFIXED(name) name##f
#include "libc_math.h"

#define T double
#define LARGEST DBL_MAX
#define SUFFIXED(name) name
#include "libc_math.h"

#define T long double
#define LARGEST LDBL_MAX
#define SUFFIXED(name) name##l
#include "libc_math.h"

int main(void) {
  RUN(checkf());
  RUN(check());
  RUN(checkl());
  return 0;
}
