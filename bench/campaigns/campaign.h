// Programs for timing a power sweep beside native brute force. They write NVM through STORE, which is how the
// native build knows where to fail.
#ifndef BROWNOUT_CAMPAIGN_H
#define BROWNOUT_CAMPAIGN_H

#include "../workloads/workload.h"

#ifdef BRUTE_FORCE
#include <stddef.h>
extern int logsStores;
void logStore(void* address, size_t size);
#define STORE(place, value) ((place) = (value), logsStores ? logStore(&(place), sizeof(place)) : (void)0)
#else
#define STORE(place, value) ((place) = (value))
#endif

// Stands for the filtering and feature extraction between one result and the next.
static inline uint32_t measure(uint32_t seed) {
  uint32_t random = seed * 2654435761u | 1, sum = 0;
  for (int i = 0; i < 1000; i++)
    sum += nextRandom(&random) >> 12;
  return sum;
}

#endif
