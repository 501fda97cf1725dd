#pragma once

#include <time.h>

/* Both are processor time, in milliseconds, so other busy programs change them little. */

static inline double
bench_read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#define bench_get_thread_time() bench_read_clock (CLOCK_THREAD_CPUTIME_ID)
#define bench_get_process_time() bench_read_clock (CLOCK_PROCESS_CPUTIME_ID)
