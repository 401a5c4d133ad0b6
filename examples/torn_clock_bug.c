/* A clock that lives in NVM and needs no checkpoint: after a power failure the device boots and ticks on.
 *
 * The bug: a 32-bit device writes 64 bits as two words. If power fails between them just as the low word
 * wraps round, the carry is lost and the clock jumps back by 4.3 seconds.
 *
 * Try: brownout sweep examples/torn_clock_bug.c
 */
#include <brownout.h>
#include <stdint.h>
#include <stdio.h>

#define MILLISECOND UINT64_C(1000000)
#define TICK (250 * MILLISECOND)
#define ALARM (10000 * MILLISECOND)

NVM volatile uint64_t nanoseconds;

int main(void) {
  while (nanoseconds < ALARM)
    nanoseconds = nanoseconds + TICK;
  printf("alarm at %lu ms\n", (unsigned long)(nanoseconds / MILLISECOND));
  return 0;
}
