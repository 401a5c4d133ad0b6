// Activity recognition: labels windows of accelerometer samples by their nearest neighbour in a trained
// model.
#include "workload.h"

enum { RESTING, WALKING, RUNNING, ACTIVITIES };
enum { AXES = 3, WINDOW = 8, EXAMPLES = 4, WINDOWS = 12 };

typedef struct {
  int16_t mean, deviation;
} Features;

NVM int16_t samples[WINDOW][AXES];
NVM Features model[ACTIVITIES][EXAMPLES];
NVM uint32_t windowsSpent[ACTIVITIES];

// Gravity on the last axis, a swing that grows with the activity, and noise.
static void sampleWindow(int activity, uint32_t* random) {
  for (int i = 0; i < WINDOW; i++) {
    int swing = (i & 2 ? 60 : -60) * activity;
    uint32_t noise = nextRandom(random);
    for (int axis = 0; axis < AXES; axis++, noise >>= 4)
      samples[i][axis] = (int16_t)((axis == AXES - 1 ? 256 : 0) + swing / (axis + 1) + (int)(noise & 15) - 8);
  }
}

static int16_t squareRoot(uint32_t value) {
  uint32_t root = 0;
  for (uint32_t bit = 1 << 11; bit != 0; bit >>= 1)
    if ((root + bit) * (root + bit) <= value)
      root += bit;
  return (int16_t)root;
}

static uint32_t square(int32_t value) {
  return (uint32_t)(value * value);
}

static Features extractFeatures(void) {
  uint32_t meanSquared = 0, variance = 0;
  for (int axis = 0; axis < AXES; axis++) {
    int32_t sum = 0;
    for (int i = 0; i < WINDOW; i++)
      sum += samples[i][axis];
    int32_t mean = sum / WINDOW;
    meanSquared += square(mean);
    for (int i = 0; i < WINDOW; i++)
      variance += square(samples[i][axis] - mean);
  }
  return (Features){squareRoot(meanSquared), squareRoot(variance / WINDOW)};
}

static int classify(Features seen) {
  uint32_t nearest = UINT32_MAX;
  int label = RESTING;
  for (int activity = 0; activity < ACTIVITIES; activity++) {
    for (int i = 0; i < EXAMPLES; i++) {
      const Features* known = &model[activity][i];
      uint32_t distance = square(known->mean - seen.mean) + square(known->deviation - seen.deviation);
      if (distance < nearest) {
        nearest = distance;
        label = activity;
      }
    }
  }
  return label;
}

int main(void) {
  uint32_t random = 6, checksum = 0;
  for (int activity = 0; activity < ACTIVITIES; activity++) {
    for (int i = 0; i < EXAMPLES; i++) {
      sampleWindow(activity, &random);
      model[activity][i] = extractFeatures();
      checkpoint();
    }
  }

  for (uint32_t round = 0; round < SIZE; round++) {
    for (int window = 0; window < WINDOWS; window++) {
      int actual = (int)(nextRandom(&random) % ACTIVITIES);
      sampleWindow(actual, &random);
      Features features = extractFeatures();
      int label = classify(features);
      if (label != actual)
        return failedSelfTest("activity");
      checksum = mix(checksum, (uint32_t)features.mean << 16 | (uint32_t)features.deviation);
      uint32_t spent = windowsSpent[label];
      checkpoint();
      windowsSpent[label] = spent + 1;
    }
  }
  for (int activity = 0; activity < ACTIVITIES; activity++)
    checksum = mix(checksum, windowsSpent[activity]);
  return report("activity", checksum);
}
