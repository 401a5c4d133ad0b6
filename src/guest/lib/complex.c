// What clang calls to multiply and divide complex numbers, with the infinities of C's Annex G, and
// <complex.h>.
#include <complex.h>
#include <math.h>

// A part of an infinite number as a direction: 1 if that part is infinite, or else 0, with its sign.
#define DIRECTION(s, x) __builtin_copysign##s(isinf(x) ? 1 : 0, x)
#define NAN_AS_ZERO(s, x) (isnan(x) ? __builtin_copysign##s(0, x) : (x))
#define FACTOR(s, infinite, x) ((infinite) ? DIRECTION(s, x) : NAN_AS_ZERO(s, x))

#define DEFINE_MULTIPLY(T, s, name)                                                                          \
  T complex name(T a, T b, T c, T d) {                                                                       \
    const T x = a * c - b * d, y = a * d + b * c;                                                            \
    const int left = isinf(a) || isinf(b), right = isinf(c) || isinf(d);                                     \
    if (!isnan(x) || !isnan(y) ||                                                                            \
        !(left || right || isinf(a * c) || isinf(b * d) || isinf(a * d) || isinf(b * c)))                    \
      return __builtin_complex(x, y);                                                                        \
    a = FACTOR(s, left, a), b = FACTOR(s, left, b), c = FACTOR(s, right, c), d = FACTOR(s, right, d);        \
    return __builtin_complex(INFINITY * (a * c - b * d), INFINITY * (a * d + b * c));                        \
  }

// The divisor is scaled by a power of two, so that its square neither overflows nor vanishes.
#define DEFINE_DIVIDE(T, s, name)                                                                            \
  T complex name(T a, T b, T c, T d) {                                                                       \
    const T larger = __builtin_fmax##s(__builtin_fabs##s(c), __builtin_fabs##s(d));                          \
    int scale = 0;                                                                                           \
    if (isfinite(larger))                                                                                    \
      (void)__builtin_frexp##s(larger, &scale);                                                              \
    c = __builtin_ldexp##s(c, -scale), d = __builtin_ldexp##s(d, -scale);                                    \
    const T norm = c * c + d * d;                                                                            \
    const T x = __builtin_ldexp##s((a * c + b * d) / norm, -scale);                                          \
    const T y = __builtin_ldexp##s((b * c - a * d) / norm, -scale);                                          \
    if (!isnan(x) || !isnan(y))                                                                              \
      return __builtin_complex(x, y);                                                                        \
    T size = __builtin_copysign##s(INFINITY, c);                                                             \
    if (norm == 0)                                                                                           \
      return __builtin_complex(size * a, size * b);                                                          \
    if ((isinf(a) || isinf(b)) && isfinite(norm))                                                            \
      size = INFINITY, a = DIRECTION(s, a), b = DIRECTION(s, b);                                             \
    else if (isinf(larger) && isfinite(a) && isfinite(b))                                                    \
      size = 0, c = DIRECTION(s, c), d = DIRECTION(s, d);                                                    \
    else                                                                                                     \
      return __builtin_complex(x, y);                                                                        \
    return __builtin_complex(size * (a * c + b * d), size * (b * c - a * d));                                \
  }

#define DEFINE_OPERATORS(T, s, mode)                                                                         \
  DEFINE_MULTIPLY(T, s, __mul##mode##c3)                                                                     \
  DEFINE_DIVIDE(T, s, __div##mode##c3)
DEFINE_OPERATORS(float, f, s)
DEFINE_OPERATORS(double, , d)
#if __LDBL_MANT_DIG__ == 64
DEFINE_OPERATORS(long double, l, x)
#elif __LDBL_MANT_DIG__ == 113
DEFINE_OPERATORS(long double, l, t)
#endif

#define DEFINE_COMPLEX(T, s)                                                                                 \
  T creal##s(T complex z) {                                                                                  \
    return __real__ z;                                                                                       \
  }                                                                                                          \
  T cimag##s(T complex z) {                                                                                  \
    return __imag__ z;                                                                                       \
  }                                                                                                          \
  T cabs##s(T complex z) {                                                                                   \
    return hypot##s(__real__ z, __imag__ z);                                                                 \
  }                                                                                                          \
  T carg##s(T complex z) {                                                                                   \
    return __builtin_atan2##s(__imag__ z, __real__ z);                                                       \
  }                                                                                                          \
  T complex conj##s(T complex z) {                                                                           \
    return ~z;                                                                                               \
  }                                                                                                          \
  T complex cexp##s(T complex z) {                                                                           \
    const T size = __builtin_exp##s(__real__ z), angle = __imag__ z;                                         \
    return __builtin_complex(size * __builtin_cos##s(angle),                                                 \
                             angle == 0 ? angle : size * __builtin_sin##s(angle));                           \
  }
DEFINE_COMPLEX(float, f)
DEFINE_COMPLEX(double, )
DEFINE_COMPLEX(long double, l)
