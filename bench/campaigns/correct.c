// Logs readings, and survives every failure.
#include "campaign.h"

NVM uint32_t readings[SIZE];

int main(void) {
  for (uint32_t i = 0; i < SIZE; i++) {
    checkpoint();
    STORE(readings[i], measure(i));
  }
  uint32_t checksum = 0;
  for (uint32_t i = 0; i < SIZE; i++)
    checksum = mix(checksum, readings[i]);
  return report("correct", checksum);
}
