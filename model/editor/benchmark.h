#pragma once

#include "model/render/compositor.h"
#include "model/stage/camera.h"

/* In milliseconds. */
typedef struct
{
  double load;              /* starting an editor, and decoding every sprite in use */
  double frame, slow_frame; /* the median and 99th percentile of 600, under a sweeping camera */
  double cold_seek;         /* to tick 36,000, without checkpoints */
  double seek;              /* the median, to random ticks before that */
  double edit;              /* the median from moving a layer to its frame, at that tick */
} SwBenchmark;

typedef void (*SwCompositeFunc) (const SwDrawList *list, cairo_surface_t *surface);

/* Drives an editor as the window does. `sprites` may be NULL. */
SwBenchmark sw_benchmark_run (const SwStage *stage, SwSpriteBank *sprites, const SwView *view,
                              SwCompositeFunc composite);

/* `began` is from g_get_monotonic_time(). */
double sw_milliseconds_since (gint64 began);

/* Sorts `times`. `share` is 0.5 for the median. */
double sw_percentile (double *times, guint count, double share);
