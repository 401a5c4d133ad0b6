/* A step counter with a write-after-read bug: a power failure just after `steps` is written
 * goes back to the checkpoint, reads the new value and counts the same step again.
 *
 * Try: brownout sweep examples/step_counter_bug.c
 */
#include <brownout.h>
#include <stdio.h>

enum { SAMPLES = 12, THRESHOLD = 150 };
static const int acceleration[SAMPLES] = {98, 171, 64, 102, 183, 70, 95, 166, 59, 104, 177, 81};

NVM int steps;

int main(void) {
  for (int i = 0; i < SAMPLES; i++) {
    checkpoint();
    if (acceleration[i] > THRESHOLD)
      steps = steps + 1;
  }
  printf("%d steps\n", steps);
  return 0;
}
