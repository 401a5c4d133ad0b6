// Damage that spreads: every later step of a running hash depends on it, so no run can be cut short.
#include "campaign.h"

NVM uint32_t hash = 1;

int main(void) {
  for (uint32_t i = 0; i < SIZE; i++) {
    checkpoint();
    STORE(hash, mix(hash, measure(hash + i)));
  }
  return report("hash", hash);
}
