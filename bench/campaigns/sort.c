// Sparse damage: a failure in the middle of a swap loses one key of a selection sort.
#include "campaign.h"

NVM uint32_t keys[SIZE];

int main(void) {
  uint32_t random = 7;
  for (uint32_t i = 0; i < SIZE; i++)
    STORE(keys[i], nextRandom(&random));
  for (uint32_t i = 0; i < SIZE; i++) {
    checkpoint();
    uint32_t least = i, smallest = keys[i], first = smallest;
    for (uint32_t k = i + 1; k < SIZE; k++) {
      if (keys[k] < smallest) {
        smallest = keys[k];
        least = k;
      }
    }
    STORE(keys[i], smallest);
    STORE(keys[least], first);
  }
  uint32_t checksum = 0;
  for (uint32_t i = 0; i < SIZE; i++)
    checksum = mix(checksum, keys[i]);
  return report("sort", checksum);
}
