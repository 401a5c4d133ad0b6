// Plain loops that -O2 turns into vector code on x86_64. The count leaves a scalar remainder.
#include "check.h"
#include <stdint.h>

enum { COUNT = 75 };
#define KERNEL __attribute__((noinline)) static

static int32_t words[COUNT], others[COUNT];
static int16_t pairs[2 * COUNT];
static uint8_t bytes[COUNT];
static float reals[COUNT];
static int32_t* pointers[COUNT];

KERNEL void ramp(int32_t* out, int n) {
  for (int i = 0; i < n; i++)
    out[i] = 3 * i - 100;
}
KERNEL void reverse(int32_t* out, const int32_t* in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[n - 1 - i];
}
KERNEL void differences(int32_t* out, const int32_t* in, int n) {
  for (int i = 1; i < n; i++)
    out[i] = in[i] - in[i - 1];
}
KERNEL void addresses(int32_t** out, int32_t* base, int n) {
  for (int i = 0; i < n; i++)
    out[i] = base + i;
}
KERNEL void toFloats(float* out, const int32_t* in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = (float)in[i] * 0.5f + 1;
}

KERNEL void clamp(uint8_t* out, const int32_t* in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = (uint8_t)(in[i] < 0 ? 0 : in[i] > 100 ? 100 : in[i]);
}

KERNEL void brighten(uint8_t* values, int n) {
  for (int i = 0; i < n; i++)
    values[i] = values[i] > 55 ? 255 : values[i] + 200;
}

KERNEL void interleave(int16_t* out, const int32_t* in, int n) {
  for (int i = 0; i < n; i++) {
    out[2 * i] = (int16_t)in[i];
    out[2 * i + 1] = (int16_t)-in[i];
  }
}

KERNEL int64_t dot(const int16_t* in, int n) {
  int64_t sum = 0;
  for (int i = 0; i < n; i++)
    sum += (int32_t)in[2 * i] * in[2 * i + 1];
  return sum;
}

KERNEL int32_t sum(const uint8_t* in, int n) {
  int32_t total = 0;
  for (int i = 0; i < n; i++)
    total += in[i];
  return total;
}

KERNEL int32_t smallest(const int32_t* in, int n) {
  int32_t least = INT32_MAX;
  for (int i = 0; i < n; i++)
    least = in[i] < least ? in[i] : least;
  return least;
}

KERNEL int contains(const int32_t* in, int32_t value, int n) {
  int found = 0;
  for (int i = 0; i < n; i++)
    if (in[i] == value)
      found = 1;
  return found;
}

KERNEL float sumInAnyOrder(const float* in, int n) {
#pragma clang fp reassociate(on)
  float total = 0;
  for (int i = 0; i < n; i++)
    total += in[i];
  return total;
}

int main(void) {
  int n = OPAQUE(int, COUNT);
  ramp(words, n);
  reverse(OPAQUE(int32_t*, others), words, n);
  addresses(pointers, words, n);
  // A volatile index keeps the checks themselves scalar.
  for (volatile int i = 0; i < n; i++)
    CHECK(words[i] == 3 * i - 100 && others[i] == 122 - 3 * i && pointers[i] == &words[i]);
  CHECK(smallest(others, n) == -100 && contains(words, 2, n) && !contains(words, 3, n));

  differences(OPAQUE(int32_t*, others), words, n);
  for (volatile int i = 1; i < n; i++)
    CHECK(others[i] == 3);
  clamp(bytes, words, n);
  CHECK(sum(bytes, n) == 2450);
  brighten(bytes, n);
  CHECK(sum(bytes, n) == 16760);
  interleave(pairs, words, n);
  CHECK(dot(pairs, n) == -325425);
  toFloats(reals, words, n);
  CHECK(reals[0] == -49 && reals[74] == 62 && sumInAnyOrder(reals, n) == 487.5f);

  // These overlap, so the run-time check must choose the scalar loop.
  reverse(OPAQUE(int32_t*, words), words, n);
  CHECK(words[0] == 122 && words[37] == 11 && words[74] == 122);
  return 0;
}
