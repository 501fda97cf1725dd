#pragma once

#include "model/sprites/bank.h"
#include "model/stage/camera.h"

#define SW_BENCHMARK_FRAMES 600

/* In milliseconds. */
typedef struct
{
  double load;              /* starting an editor, and decoding every sprite in use */
  double frame, slow_frame; /* the median and 99th percentile, under a sweeping camera */
  double cold_seek;         /* to tick 36,000, without checkpoints */
  double seek;              /* the median, to random ticks before that */
  double edit;              /* the median from moving a layer to its frame, at that tick */
} SwBenchmark;

/* Drives an editor as the window does. `sprites` may be NULL. */
SwBenchmark sw_benchmark_run (const SwStage *stage, SwSpriteBank *sprites, const SwView *view);

/* At tick 0 to SW_BENCHMARK_FRAMES - 1: from the left bound to the right, rising to the top and
 * back on the way. */
SwCamera sw_benchmark_get_camera (const SwStage *stage, const SwView *view, int tick);

/* `began` is from g_get_monotonic_time(). */
double sw_milliseconds_since (gint64 began);

/* Sorts `times`. `share` is 0.5 for the median. */
double sw_percentile (double *times, guint count, double share);
