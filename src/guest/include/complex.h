#pragma once

#define complex _Complex
#define _Complex_I __builtin_complex(0.0f, 1.0f)
#define I _Complex_I
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))

#define __BROWNOUT_COMPLEX(T, suffix)                                                                        \
  T creal##suffix(T _Complex);                                                                               \
  T cimag##suffix(T _Complex);                                                                               \
  T cabs##suffix(T _Complex);                                                                                \
  T carg##suffix(T _Complex);                                                                                \
  T _Complex conj##suffix(T _Complex);                                                                       \
  T _Complex cexp##suffix(T _Complex);
__BROWNOUT_COMPLEX(float, f)
__BROWNOUT_COMPLEX(double, )
__BROWNOUT_COMPLEX(long double, l)
#undef __BROWNOUT_COMPLEX
