// glibc's floating-point functions, each overloaded for the host's four types. They are bound by symbol
// because its headers declare the 128-bit ones only for some compilers, and with a type that depends on the
// compiler.
#pragma once

#include <cstddef>

namespace brownout::semantics::libm {

// clang-format off
template <typename T> using Unary = T(T);
template <typename T> using Binary = T(T, T);
template <typename T> using Scaling = T(T, long);
template <typename T> using WithIntegerOut = T(T, int*);
template <typename T> using WithRealOut = T(T, T*);
template <typename T> using Printing = int(char*, size_t, const char*, T);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names being declared.
#define BIND_SYMBOLS(Shape, name, forFloat, forDouble, forLongDouble, forQuad) \
  Shape<float> name __asm__(forFloat);                                         \
  Shape<double> name __asm__(forDouble);                                       \
  Shape<long double> name __asm__(forLongDouble);                              \
  Shape<__float128> name __asm__(forQuad)
// NOLINTEND(bugprone-macro-parentheses)
#define BIND(Shape, name) BIND_SYMBOLS(Shape, name, #name "f", #name, #name "l", #name "f128")

BIND(Unary, sin);   BIND(Unary, cos);   BIND(Unary, tan);
BIND(Unary, asin);  BIND(Unary, acos);  BIND(Unary, atan);
BIND(Unary, sinh);  BIND(Unary, cosh);  BIND(Unary, tanh);
BIND(Unary, asinh); BIND(Unary, acosh); BIND(Unary, atanh);
BIND(Unary, exp);   BIND(Unary, exp2);  BIND(Unary, exp10); BIND(Unary, expm1);
BIND(Unary, log);   BIND(Unary, log2);  BIND(Unary, log10); BIND(Unary, log1p); BIND(Unary, logb);
BIND(Unary, sqrt);  BIND(Unary, cbrt);
BIND(Unary, erf);   BIND(Unary, erfc);  BIND(Unary, tgamma);
BIND(Unary, j0);    BIND(Unary, j1);    BIND(Unary, y0);    BIND(Unary, y1);
BIND(Binary, atan2); BIND(Binary, pow);       BIND(Binary, hypot);
BIND(Binary, fdim);  BIND(Binary, remainder); BIND(Binary, nextafter);
BIND(Scaling, scalbln);
BIND(WithIntegerOut, frexp);
BIND(WithRealOut, modf);
// Plain lgamma writes a global.
BIND_SYMBOLS(WithIntegerOut, lgamma, "lgammaf_r", "lgamma_r", "lgammal_r", "lgammaf128_r");
BIND_SYMBOLS(Printing, strfrom, "strfromf", "strfromd", "strfroml", "strfromf128");
// clang-format on

#undef BIND
#undef BIND_SYMBOLS

} // namespace brownout::semantics::libm
