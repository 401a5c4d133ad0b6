/* torn_clock_bug.c, fixed: the new time goes into a spare copy, and a one-byte write, which cannot tear,
 * makes that copy the current one. `volatile` keeps the two writes in that order.
 *
 * Try: brownout sweep examples/torn_clock_fixed.c
 */
#include <brownout.h>
#include <stdint.h>
#include <stdio.h>

#define MILLISECOND UINT64_C(1000000)
#define TICK (250 * MILLISECOND)
#define ALARM (10000 * MILLISECOND)

NVM volatile uint64_t nanoseconds[2];
NVM volatile uint8_t current;

int main(void) {
  while (nanoseconds[current] < ALARM) {
    uint8_t spare = !current;
    nanoseconds[spare] = nanoseconds[current] + TICK;
    current = spare;
  }
  printf("alarm at %lu ms\n", (unsigned long)(nanoseconds[current] / MILLISECOND));
  return 0;
}
