#pragma once

#include <__brownout_common.h>
#include <__brownout_time.h>

#define CLOCKS_PER_SEC 1000000L

struct timespec {
  time_t tv_sec;
  long tv_nsec;
};

struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};

// The device has no clock. A program can define these or take them as inputs.
clock_t clock(void);
time_t time(time_t*);
