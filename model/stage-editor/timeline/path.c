#include "model/stage-editor/timeline/path.h"

#define UNKEYED_TICKS 600
#define N_SAMPLES 400

/* More would only thicken the line. */
#define MAX_KEYS 200

void
sw_path_choose_span (const SwStage *stage, guint layer, int tick, int *first, int *last)
{
  g_autoptr (GPtrArray) motion = sw_list_motion (stage, &stage->layers[layer]);
  int length = sw_controllers_get_period (motion, stage->engine);
  gboolean loops = length > 0;

  if (!loops)
    length = MAX (sw_controllers_get_horizon (motion, stage->engine), UNKEYED_TICKS);
  *first = !loops && tick <= length ? 0 : MIN (tick, SW_LAST_TICK) / length * length;
  *last = *first + length - loops;
}

GArray *
sw_path_trace (const SwStage *stage, SwPlayback *playback, guint layer, int first, int last)
{
  g_autoptr (GPtrArray) motion = sw_list_motion (stage, &stage->layers[layer]);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (SwPathPoint));
  int step = (last - first) / N_SAMPLES + 1;
  int key = motion->len > 0 ? first : SW_NO_KEY;

  for (int tick = first, n_keys = 0;;)
    {
      const SwLayerState *state = sw_playback_seek_layer (playback, layer, tick);

      g_array_append_vals (
          points,
          &(SwPathPoint){ tick, { state->position[SW_X], state->position[SW_Y] }, tick == key }, 1);
      if (tick == last)
        return points;
      if (tick == key)
        key = ++n_keys < MAX_KEYS ? sw_controllers_find_key (motion, stage->engine, tick, 1)
                                  : SW_NO_KEY;
      tick = MIN (tick + step, key == SW_NO_KEY ? last : MIN (key, last));
    }
}
