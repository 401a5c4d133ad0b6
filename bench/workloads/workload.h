// What the workloads share. Each does SIZE rounds of work in fixed memory and prints the same checksum on
// every target. None overwrites NVM that it has read since its last checkpoint, so all survive any failure.
#ifndef BROWNOUT_WORKLOAD_H
#define BROWNOUT_WORKLOAD_H

#include <brownout.h>
#include <stdint.h>
#include <stdio.h>

#ifndef SIZE
#define SIZE 1
#endif

// Marsaglia's xorshift32. The state must not be zero.
static inline uint32_t nextRandom(uint32_t* state) {
  uint32_t x = *state;
  x ^= x << 13;
  x ^= x >> 17;
  x ^= x << 5;
  return *state = x;
}

// Adds a value to a checksum that depends on order.
static inline uint32_t mix(uint32_t checksum, uint32_t value) {
  return (checksum << 5 | checksum >> 27) + value + UINT32_C(0x9e3779b9);
}

// These two give main's result.
static inline int report(const char* workload, uint32_t checksum) {
  printf("%s %08lx\n", workload, (unsigned long)checksum);
  return 0;
}

static inline int failedSelfTest(const char* workload) {
  printf("%s failed its self-test\n", workload);
  return 1;
}

#endif
