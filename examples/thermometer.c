/* A battery-less thermometer that logs a day of temperatures. It survives any power failure.
 *
 * A failure loses the local variables, and the device goes back to its last checkpoint. Variables marked NVM
 * keep whatever was written to them, so code that runs twice must not overwrite one that it has read.
 *
 * Try: brownout sweep examples/thermometer.c
 */
#include <brownout.h>
#include <stdio.h>

enum { HOURS = 24, SAMPLES_PER_HOUR = 4 };

// All temperatures are in tenths of a degree.
NVM int hourly[HOURS];
NVM int warmest;

// Stands in for the sensor: a day that peaks at 14:00, with a little noise.
static int readTemperature(int hour, int sample) {
  int fromPeak = hour - 14;
  return 235 - fromPeak * fromPeak / 2 + (hour * 7 + sample * 3) % 5;
}

int main(void) {
  for (int hour = 0; hour < HOURS; hour++) {
    int sum = 0;
    for (int sample = 0; sample < SAMPLES_PER_HOUR; sample++)
      sum += readTemperature(hour, sample);
    int mean = sum / SAMPLES_PER_HOUR;
    int isRecord = hour == 0 || mean > warmest;

    // Between the read of `warmest` and the write, so that no replay reads what it wrote itself.
    checkpoint();
    hourly[hour] = mean;
    if (isRecord)
      warmest = mean;
  }

  int total = 0;
  for (int hour = 0; hour < HOURS; hour++)
    total += hourly[hour];
  int mean = total / HOURS;
  printf("mean %d.%d C, warmest %d.%d C\n", mean / 10, mean % 10, warmest / 10, warmest % 10);
  return 0;
}
