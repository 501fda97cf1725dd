#pragma once

#include "model/common/geometry.h"
#include "model/stage/controller-keys.h"

typedef struct
{
  int tick;
  SwPoint at; /* the layer's position, in sprite pixels */
  gboolean is_key;
} SwPathPoint;

/* The ticks whose path is worth showing at `tick`: the pass of the layer's loop that holds it, or
 * else a stretch long enough for its keys. */
void sw_path_choose_span (const SwStage *stage, guint layer, int tick, int *first, int *last);

/* Of SwPathPoint: a few hundred even samples, and the keys of its motion. */
GArray *sw_path_trace (const SwStage *stage, SwPlayback *playback, guint layer, int first,
                       int last);
