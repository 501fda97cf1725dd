#include "model/stage/controller-keys.h"

#include "model/stage/playback.h"

static gint64
find_repeat (gint64 key, gint64 period, int tick, int direction)
{
  if (direction > 0 && key > tick)
    return key;
  if (direction > 0)
    return period > 0 ? key + ((tick - key) / period + 1) * period : SW_NO_KEY;
  if (key >= tick)
    return SW_NO_KEY;
  return period > 0 ? key + (tick - 1 - key) / period * period : key;
}

int
sw_controllers_find_key (const GPtrArray *controllers, SwEngine engine, int tick, int direction)
{
  gint64 nearest = SW_NO_KEY;

  for (guint i = 0; i < controllers->len; i++)
    {
      SwSchedule schedule = sw_controller_get_schedule (controllers->pdata[i], engine);
      gint64 keys[] = {
        schedule.first - sw_controller_get_lead (controllers->pdata[i]),
        schedule.first + (schedule.length == SW_NEVER ? 0 : schedule.length - 1),
      };

      for (guint k = 0; schedule.length > 0 && k < G_N_ELEMENTS (keys); k++)
        {
          gint64 key = find_repeat (keys[k], schedule.period, tick, direction);

          if (key != SW_NO_KEY && key <= SW_LAST_TICK
              && (nearest == SW_NO_KEY || (key - nearest) * direction < 0))
            nearest = key;
        }
    }
  return (int)nearest;
}

GPtrArray *
sw_list_motion (const SwStage *stage, const SwLayer *layer)
{
  GPtrArray *motion = g_ptr_array_new ();

  for (guint i = 0; i < stage->n_controllers; i++)
    if (sw_controller_is_motion (&stage->controllers[i])
        && sw_targets_include (&stage->controllers[i].targets, layer->id))
      g_ptr_array_add (motion, &stage->controllers[i]);
  return motion;
}

static gint64
get_common_divisor (gint64 a, gint64 b)
{
  return b == 0 ? a : get_common_divisor (b, a % b);
}

int
sw_controllers_get_period (const GPtrArray *controllers, SwEngine engine)
{
  gint64 together = 0;

  for (guint i = 0; i < controllers->len; i++)
    {
      gint64 period = sw_controller_get_schedule (controllers->pdata[i], engine).period;

      if (period == 0 || period > SW_LAST_TICK)
        continue;

      gint64 both = together ? together / get_common_divisor (together, period) * period : period;
      together = both <= SW_LAST_TICK ? both : MAX (together, period);
    }
  return (int)together;
}

int
sw_controllers_get_horizon (const GPtrArray *controllers, SwEngine engine)
{
  gint64 horizon = 0;

  for (guint i = 0; i < controllers->len; i++)
    {
      SwSchedule schedule = sw_controller_get_schedule (controllers->pdata[i], engine);
      gint64 ticks[] = {
        schedule.first,
        schedule.period,
        schedule.first + MIN (schedule.length, G_MAXINT) - 1,
      };

      for (guint k = 0; k < G_N_ELEMENTS (ticks); k++)
        if (ticks[k] <= SW_LAST_TICK)
          horizon = MAX (horizon, ticks[k]);
    }
  return (int)horizon;
}

gboolean
sw_layer_changes (const SwStage *stage, const SwLayer *layer)
{
  return sw_stage_controls_layer (stage, layer) || layer->anim || sw_layer_moves_by_itself (layer)
         || (layer->leader != SW_NO_LEADER
             && sw_layer_moves_by_itself (&stage->layers[layer->leader]));
}

void
sw_layer_get_speed (const SwStage *stage, const SwLayer *layer, const SwLayerState *state, int tick,
                    double speed[SW_N_AXES])
{
  g_autoptr (GPtrArray) motion = sw_list_motion (stage, layer);

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      speed[axis] = state->velocity[axis];
      for (guint i = 0; i < motion->len; i++)
        {
          const SwController *controller = motion->pdata[i];

          if (controller->type == SW_CONTROLLER_POS_ADD && sw_is_given (controller->amount[axis])
              && sw_schedule_is_active (sw_controller_get_schedule (controller, stage->engine),
                                        tick))
            speed[axis] += controller->amount[axis];
        }
    }
}

void
sw_layer_get_drift (SwPlayback *playback, guint layer, int tick, double drift[SW_N_AXES])
{
  SwLayerState first = *sw_playback_seek_layer (playback, layer, 0);
  const SwLayerState *later = sw_playback_seek_layer (playback, layer, tick);

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    drift[axis]
        = later->position[axis] - later->wave[axis] - (first.position[axis] - first.wave[axis]);
}
