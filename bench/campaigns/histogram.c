// Sparse damage: a failure counts one reading twice.
#include "campaign.h"

enum { BINS = 256 };
NVM uint32_t bins[BINS];

int main(void) {
  for (uint32_t i = 0; i < SIZE; i++) {
    checkpoint();
    uint32_t bin = measure(i) % BINS;
    STORE(bins[bin], bins[bin] + 1);
  }
  uint32_t checksum = 0;
  for (int bin = 0; bin < BINS; bin++)
    checksum = mix(checksum, bins[bin]);
  return report("histogram", checksum);
}
