/* A task-based runtime with no checkpoints: after a power failure the device boots and runs its task again.
 *
 * The bug: tasks change the only copy of the state. One that is cut short starts again from its own half-made
 * changes, and adds a sample twice or reports a sum that it has already cleared.
 *
 * Try: brownout sweep examples/tasks_bug.c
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

NVM State saved;

int main(void) {
  while (saved.task != DONE)
    saved.task = tasks[saved.task](&saved);
  return 0;
}
