// Finds the strongest tone in a noisy vibration signal with a single-precision Stockham FFT.
#include "workload.h"

// Fused multiply-adds would make the checksum depend on the target.
#pragma STDC FP_CONTRACT OFF

enum { POINTS = 64, FRAMES = 4 };

typedef struct {
  float re, im;
} Complex;

NVM Complex twiddles[POINTS];
// Each stage reads one of these and writes the other.
NVM Complex buffers[2][POINTS];
NVM uint8_t peaks[FRAMES];

static Complex multiply(Complex a, Complex b) {
  return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static void buildTwiddles(void) {
  const Complex step = {0.99518472667f, -0.09801714033f}; // exp(-2 pi i / POINTS)
  Complex twiddle = {1, 0};
  for (int i = 0; i < POINTS; i++) {
    twiddles[i] = twiddle;
    twiddle = multiply(twiddle, step);
  }
}

// Transforms buffers[0], and returns the buffer that holds the spectrum.
static const Complex* transform(void) {
  Complex *from = buffers[0], *to = buffers[1];
  for (int stride = 1; stride < POINTS; stride *= 2) {
    checkpoint();
    for (int group = 0; group < POINTS / 2; group += stride) {
      Complex twiddle = twiddles[group];
      for (int i = 0; i < stride; i++) {
        Complex a = from[group + i], b = from[group + i + POINTS / 2];
        to[2 * group + i] = (Complex){a.re + b.re, a.im + b.im};
        to[2 * group + i + stride] = multiply((Complex){a.re - b.re, a.im - b.im}, twiddle);
      }
    }
    Complex* written = to;
    to = from;
    from = written;
  }
  return from;
}

int main(void) {
  buildTwiddles();
  uint32_t random = 3, checksum = 0;
  for (uint32_t round = 0; round < SIZE; round++) {
    for (int frame = 0; frame < FRAMES; frame++) {
      checkpoint();
      unsigned tone = 1 + (unsigned)(nextRandom(&random) % (POINTS / 2 - 1));
      for (unsigned i = 0; i < POINTS; i++) {
        float noise = (float)((int)(nextRandom(&random) & 255) - 128) / 1024;
        buffers[0][i] = (Complex){twiddles[i * tone % POINTS].re + noise, 0};
      }

      const Complex* spectrum = transform();
      float strongest = 0;
      unsigned peak = 0;
      for (unsigned bin = 0; bin < POINTS / 2; bin++) {
        float power = spectrum[bin].re * spectrum[bin].re + spectrum[bin].im * spectrum[bin].im;
        checksum = mix(checksum, (uint32_t)(power * 4096));
        if (power > strongest) {
          strongest = power;
          peak = bin;
        }
      }
      peaks[frame] = (uint8_t)peak;
      // A unit cosine has magnitude POINTS / 2 in its bin, and the noise can move that by 8 at most.
      if (peak != tone || strongest < 24 * 24 || strongest > 40 * 40)
        return failedSelfTest("fft");
    }
  }
  return report("fft", checksum);
}
