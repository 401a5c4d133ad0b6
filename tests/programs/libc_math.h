// The checks of libc_math.c, included once for each type T.
static int SUFFIXED(check)(void) {
  int n;
  T a, b;
  CHECK(LIBM(frexp)(-48, &n) == -0.75 && n == 6 && LIBM(frexp)(0, &n) == 0 && n == 0);
  CHECK(LIBM(modf)(-2.25, &a) == -0.25 && a == -2);
  CHECK(LIBM(remquo)(29, 3, &n) == -1 && (n & 7) == 2);
  CHECK(LIBM(remquo)(-5, 2, &n) == -1 && n == -2 && LIBM(remquo)(-7, -2, &n) == 1 && n == 4);
  CHECK(LIBM(remquo)(1, INFINITY, &n) == 1 && n == 0 && isnan(LIBM(remquo)(1, 0, &n)));
  LIBM(sincos)(1, &a, &b);
  CHECK(a > 0.84147 && a < 0.84148 && b > 0.54030 && b < 0.54031);
  CHECK(isnan(LIBM(nan)("")));
  T complex z = VALUE(-5, 10) / VALUE(3, 4);
  CHECK(IS(z, 1, 2));
  z = VALUE(LARGEST / 4, 0) / VALUE(0, LARGEST / 2);
  CHECK(__real__ z == 0 && __imag__ z < -0.49 && __imag__ z > -0.51);
  z = VALUE(1, -1) / VALUE(0, 0);
  CHECK(IS(z, INFINITY, -INFINITY));
  z = VALUE(1, 1) / VALUE(INFINITY, NAN);
  CHECK(IS(z, 0, 0));
  z = VALUE(INFINITY, NAN) / VALUE(1, 1);
  CHECK(IS(z, INFINITY, -INFINITY));
  z = VALUE(INFINITY, NAN) * VALUE(1, -2);
  CHECK(IS(z, INFINITY, -INFINITY));
  z = VALUE(NAN, 1) * VALUE(1, 1);
  CHECK(isnan(__real__ z) && isnan(__imag__ z));
  z = LIBM(conj)(3 + 4 * I);
  CHECK(LIBM(creal)(z) == 3 && LIBM(cimag)(z) == -4 && LIBM(cabs)(z) == 5);
  z = LIBM(cexp)(VALUE(0, 1));
  CHECK(fabsl(__real__ z - b) < 1e-6 && fabsl(LIBM(carg)(z) - 1) < 1e-6);
  return 0;
}

#undef T
#undef LARGEST
#undef SUFFIXED
