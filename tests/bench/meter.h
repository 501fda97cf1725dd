#pragma once

#include <glib.h>

/* Both are processor time in milliseconds, so other busy programs change them little. */
double bench_get_thread_time (void);
double bench_get_process_time (void);

/* In MB, since the process began. */
double bench_get_peak_memory (void);

/* A stall is the time between two polls of the main loop, in which the program answers nothing. */
void bench_watch_stalls (void);

/* In milliseconds by the clock, since bench_watch_stalls() was last called. */
double bench_get_longest_stall (void);

void bench_run_main_loop (guint milliseconds);
