// The functions of <math.h> that touch memory. The machine provides the rest, and the intrinsics that these
// built-ins become.
#include <math.h>

#define DEFINE_MATH(T, s)                                                                                    \
  T frexp##s(T x, int* exponent) {                                                                           \
    return __builtin_frexp##s(x, exponent);                                                                  \
  }                                                                                                          \
  T modf##s(T x, T* whole) {                                                                                 \
    return __builtin_modf##s(x, whole);                                                                      \
  }                                                                                                          \
  void sincos##s(T x, T* sine, T* cosine) {                                                                  \
    __builtin_sincos##s(x, sine, cosine);                                                                    \
  }                                                                                                          \
  T nan##s(const char*) {                                                                                    \
    return __builtin_nan##s("");                                                                             \
  }                                                                                                          \
  T remquo##s(T x, T y, int* quotient) {                                                                     \
    const T result = remainder##s(x, y), divisor = __builtin_fabs##s(y);                                     \
    /* Taking out multiples of 8y is exact, and keeps the three low bits of the quotient that C asks for. */ \
    const T reduced = __builtin_fmod##s(__builtin_fabs##s(x), 8 * divisor);                                  \
    const T multiples = reduced / divisor - (signbit(x) ? -result : result) / divisor;                       \
    const int low = isnan(result) ? 0 : (int)(multiples + (T)0.5) & 7;                                       \
    *quotient = !signbit(x) == !signbit(y) ? low : -low;                                                     \
    return result;                                                                                           \
  }
DEFINE_MATH(float, f)
DEFINE_MATH(double, )
DEFINE_MATH(long double, l)
