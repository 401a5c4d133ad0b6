// Counts bell-shaped readings into a histogram that lasts for the life of the device.
#include "workload.h"

enum { BINS = 64, BURST = 32, BURSTS = 24 };

NVM uint32_t bins[BINS];

// The sum of four uniform bytes, from 0 to 1020.
static unsigned readSensor(uint32_t* random) {
  uint32_t bits = nextRandom(random);
  return (unsigned)((bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24));
}

// Works out the new counts, takes a checkpoint, and only then stores them.
static void countBurst(uint32_t* random) {
  uint8_t hits[BINS] = {0};
  uint8_t touched[BURST];
  uint32_t counts[BURST];
  for (int i = 0; i < BURST; i++) {
    unsigned bin = readSensor(random) / (1024 / BINS);
    touched[i] = (uint8_t)bin;
    counts[i] = bins[bin] + ++hits[bin];
  }
  checkpoint();
  for (int i = 0; i < BURST; i++)
    bins[touched[i]] = counts[i];
}

int main(void) {
  uint32_t random = 10;
  for (uint32_t round = 0; round < SIZE; round++)
    for (int burst = 0; burst < BURSTS; burst++)
      countBurst(&random);

  uint32_t total = 0, checksum = 0;
  for (int bin = 0; bin < BINS; bin++) {
    total += bins[bin];
    checksum = mix(checksum, bins[bin]);
  }
  if (total != (uint32_t)SIZE * BURSTS * BURST)
    return failedSelfTest("histogram");
  return report("histogram", checksum);
}
