// Counts set bits by five methods, called through a table, which must all agree.
#include "workload.h"

enum { METHODS = 5, WORDS = 16, BATCHES = 4 };

NVM uint32_t words[WORDS];
NVM uint32_t totals[METHODS];

static const uint8_t bitsInNibble[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

static unsigned byShifting(uint32_t word) {
  unsigned count = 0;
  for (; word != 0; word >>= 1)
    count += word & 1;
  return count;
}

static unsigned byClearingLowest(uint32_t word) {
  unsigned count = 0;
  for (; word != 0; word &= word - 1)
    count++;
  return count;
}

static unsigned byTable(uint32_t word) {
  unsigned count = 0;
  for (int shift = 0; shift < 32; shift += 4)
    count += bitsInNibble[word >> shift & 15];
  return count;
}

static unsigned byRecursion(uint32_t word) {
  return word == 0 ? 0 : bitsInNibble[word & 15] + byRecursion(word >> 4);
}

static unsigned byPairwiseSums(uint32_t word) {
  word -= word >> 1 & 0x55555555;
  word = (word & 0x33333333) + (word >> 2 & 0x33333333);
  word = (word + (word >> 4)) & 0x0f0f0f0f;
  return (unsigned)(word * 0x01010101 >> 24);
}

static unsigned (*const methods[METHODS])(uint32_t) = {byShifting, byClearingLowest, byTable, byRecursion,
                                                       byPairwiseSums};

int main(void) {
  uint32_t random = 11, checksum = 0;
  for (uint32_t round = 0; round < SIZE; round++) {
    for (int batch = 0; batch < BATCHES; batch++) {
      for (int i = 0; i < WORDS; i++)
        words[i] = nextRandom(&random);
      for (int method = 0; method < METHODS; method++) {
        uint32_t total = totals[method];
        for (int i = 0; i < WORDS; i++)
          total += methods[method](words[i]);
        checkpoint();
        totals[method] = total;
        if (total != totals[0])
          return failedSelfTest("bitcount");
      }
      checksum = mix(checksum, totals[0]);
    }
  }
  return report("bitcount", checksum);
}
