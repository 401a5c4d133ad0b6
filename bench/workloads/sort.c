// Finds the quartiles of a batch of readings with a bottom-up merge sort.
#include "workload.h"

enum { READINGS = 192, PER_CHECKPOINT = 64 };

// Each pass reads one of these and writes the other.
NVM uint16_t buffers[2][READINGS];
NVM uint16_t quartiles[3];

static int clampToEnd(int index) {
  return index < READINGS ? index : READINGS;
}

static void merge(uint16_t* to, const uint16_t* from, int start, int middle, int end) {
  int left = start, right = middle;
  for (int i = start; i < end; i++) {
    if (i % PER_CHECKPOINT == 0)
      checkpoint();
    if (right == end || (left < middle && from[left] <= from[right]))
      to[i] = from[left++];
    else
      to[i] = from[right++];
  }
}

// Sorts buffers[0], and returns the buffer that holds the result.
static const uint16_t* sort(void) {
  int current = 0;
  for (int width = 1; width < READINGS; width *= 2, current ^= 1)
    for (int start = 0; start < READINGS; start += 2 * width)
      merge(buffers[current ^ 1], buffers[current], start, clampToEnd(start + width),
            clampToEnd(start + 2 * width));
  return buffers[current];
}

int main(void) {
  uint32_t random = 9, checksum = 0;
  for (uint32_t round = 0; round < SIZE; round++) {
    uint32_t total = 0;
    for (int i = 0; i < READINGS; i++) {
      if (i % PER_CHECKPOINT == 0)
        checkpoint();
      buffers[0][i] = nextRandom(&random) & 0xfff;
      total += buffers[0][i];
    }

    const uint16_t* sorted = sort();
    checkpoint();
    total -= sorted[0];
    for (int i = 1; i < READINGS; i++) {
      if (sorted[i - 1] > sorted[i])
        return failedSelfTest("sort");
      total -= sorted[i];
    }
    if (total != 0)
      return failedSelfTest("sort");
    for (int i = 0; i < 3; i++) {
      quartiles[i] = sorted[(i + 1) * READINGS / 4];
      checksum = mix(checksum, quartiles[i]);
    }
  }
  return report("sort", checksum);
}
