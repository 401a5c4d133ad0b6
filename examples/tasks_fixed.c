/* A task-based runtime with no checkpoints: after a power failure the device boots and runs its task again.
 *
 * Unlike in tasks_bug.c, a task works on a spare copy of the state, and one small write commits that copy.
 * So each task takes effect once or not at all.
 *
 * Try: brownout sweep examples/tasks_fixed.c
 */
#include <brownout.h>
#include <stdio.h>

enum { SAMPLES_PER_REPORT = 4, REPORTS = 3 };
enum { SAMPLE, ACCUMULATE, REPORT, DONE };

// Everything that one task hands to the next.
typedef struct {
  int task;
  int samples;
  int moisture;
  int sum;
} State;

// A task does a little work and returns the task to run next.

static int sample(State* state) {
  state->moisture = 40 + state->samples * 7 % 13; // Stands in for the sensor.
  return ACCUMULATE;
}

static int accumulate(State* state) {
  state->sum += state->moisture;
  state->samples++;
  return state->samples % SAMPLES_PER_REPORT == 0 ? REPORT : SAMPLE;
}

static int report(State* state) {
  printf("soil moisture %d%% after %d samples\n", state->sum / SAMPLES_PER_REPORT, state->samples);
  state->sum = 0;
  return state->samples < REPORTS * SAMPLES_PER_REPORT ? SAMPLE : DONE;
}

static int (*const tasks[])(State*) = {[SAMPLE] = sample, [ACCUMULATE] = accumulate, [REPORT] = report};

NVM State copies[2];
NVM volatile unsigned char committed;

int main(void) {
  while (copies[committed].task != DONE) {
    State* spare = &copies[!committed];
    *spare = copies[committed];
    spare->task = tasks[spare->task](spare);
    // Stops the compiler from moving the task's writes past the commit.
    __asm__ volatile("" ::: "memory");
    committed = !committed;
  }
  return 0;
}
