/* step_counter_bug.c, fixed: `steps` is read before the checkpoint and written after it,
 * so a replay writes the same value again.
 *
 * Try: brownout sweep examples/step_counter_fixed.c
 */
#include <brownout.h>
#include <stdio.h>

enum { SAMPLES = 12, THRESHOLD = 150 };
static const int acceleration[SAMPLES] = {98, 171, 64, 102, 183, 70, 95, 166, 59, 104, 177, 81};

NVM int steps;

int main(void) {
  for (int i = 0; i < SAMPLES; i++) {
    int before = steps;
    checkpoint();
    if (acceleration[i] > THRESHOLD)
      steps = before + 1;
  }
  printf("%d steps\n", steps);
  return 0;
}
