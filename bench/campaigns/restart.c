// No checkpoints: after a failure it starts from main, and carries on from a cursor in NVM.
#include "campaign.h"

NVM uint32_t readings[SIZE];
NVM volatile uint32_t cursor;

int main(void) {
  while (cursor < SIZE) {
    STORE(readings[cursor], measure(cursor));
    __asm__ volatile("" ::: "memory");
    STORE(*(uint32_t*)&cursor, cursor + 1);
  }
  uint32_t checksum = 0;
  for (uint32_t i = 0; i < SIZE; i++)
    checksum = mix(checksum, readings[i]);
  return report("restart", checksum);
}
