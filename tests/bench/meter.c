#include "tests/bench/meter.h"

#include <sys/resource.h>
#include <time.h>

#include "model/stage-editor/benchmark.h"

static gint64 woke;
static double longest_stall;

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double
bench_get_thread_time (void)
{
  return read_clock (CLOCK_THREAD_CPUTIME_ID);
}

double
bench_get_process_time (void)
{
  return read_clock (CLOCK_PROCESS_CPUTIME_ID);
}

double
bench_get_peak_memory (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return (double)usage.ru_maxrss * 1024 / 1e6;
}

double
bench_get_longest_stall (void)
{
  return MAX (longest_stall, sw_milliseconds_since (woke));
}

static int
poll_and_time (GPollFD *fds, guint n_fds, int timeout)
{
  longest_stall = bench_get_longest_stall ();

  int result = g_poll (fds, n_fds, timeout);
  woke = g_get_monotonic_time ();
  return result;
}

void
bench_watch_stalls (void)
{
  g_main_context_set_poll_func (NULL, poll_and_time);
  woke = g_get_monotonic_time ();
  longest_stall = 0;
}

void
bench_run_main_loop (guint milliseconds)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);

  g_timeout_add_once (milliseconds, (GSourceOnceFunc)g_main_loop_quit, loop);
  g_main_loop_run (loop);
}
