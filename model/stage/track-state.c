#include "model/stage/track-state.h"

#include "model/text/number.h"

#define MANTISSA_BITS 23
#define MANTISSA_MASK ((1u << MANTISSA_BITS) - 1)

typedef union
{
  float number;
  guint32 bits;
} Single;

/* Between two powers of two every addition rounds alike, once the first has settled any tie. */
float
sw_add_repeatedly (float sum, float step, gint64 count)
{
  while (count > 3)
    {
      Single first = { sum + step }, second = { first.number + step },
             third = { second.number + step };

      count -= 3;
      if (second.bits == third.bits || isnan (third.number))
        return third.number;
      if (first.bits >> MANTISSA_BITS == third.bits >> MANTISSA_BITS)
        {
          int stride = (int)((gint64)third.bits - second.bits);
          int mantissa = (int)(third.bits & MANTISSA_MASK);
          int room
              = stride > 0 ? ((int)MANTISSA_MASK - mantissa) / stride : (mantissa - 1) / -stride;
          int jump = (int)CLAMP (room, 0, count);

          third.bits += (guint32)(jump * stride);
          count -= jump;
        }
      sum = third.number;
    }
  for (; count > 0; count--)
    sum += step;
  return sum;
}

int
sw_pal_fx_get_period (const SwPalFx *fx, SwPalWave wave)
{
  const int periods[] = { fx->sin_add[3], fx->sin_mul[3], fx->sin_colour[1], fx->sin_hue[1] };

  return ABS (MAX (periods[wave], -G_MAXINT));
}

SwTrackState
sw_track_state_make (const float velocity[SW_N_AXES])
{
  return (SwTrackState){
    .enabled = TRUE,
    .visible = TRUE,
    .velocity = { velocity[SW_X], velocity[SW_Y] },
    .anim_controller = SW_NO_CONTROLLER,
    .wave_controller = { SW_NO_CONTROLLER, SW_NO_CONTROLLER },
    .pal_fx_controller = SW_NO_CONTROLLER,
  };
}

static void
move (float pair[SW_N_AXES], const SwController *controller, gboolean adds)
{
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    if (sw_is_given (controller->amount[axis]))
      pair[axis] = (float)controller->amount[axis] + (adds ? pair[axis] : 0);
}

static void
set_wave (SwTrackState *state, SwAxis axis, int which)
{
  state->wave_controller[axis] = which;
  state->counters[SW_COUNTER_WAVE_SET_AT + axis] = state->counters[SW_COUNTER_ENABLED];
}

/* The waves keep their place within the period that they had. */
static void
set_pal_fx (SwTrackState *state, const SwTimedController *timed, int which)
{
  for (SwPalWave wave = 0; wave < SW_N_PAL_WAVES && state->pal_fx_controller != SW_NO_CONTROLLER;
       wave++)
    {
      int period = sw_pal_fx_get_period (&timed[state->pal_fx_controller].controller->pal_fx, wave);

      if (period > 0 && period != sw_pal_fx_get_period (&timed[which].controller->pal_fx, wave))
        state->counters[SW_COUNTER_PAL_WAVE + wave] %= period;
    }
  state->pal_fx_controller = which;
}

void
sw_track_state_apply (SwTrackState *state, const SwTimedController *timed, int which)
{
  const SwController *controller = timed[which].controller;

  switch (controller->type)
    {
    case SW_CONTROLLER_VISIBLE:
      state->visible = controller->flag;
      break;
    case SW_CONTROLLER_ENABLE:
      state->enabled = controller->flag;
      break;
    case SW_CONTROLLER_VEL_SET:
    case SW_CONTROLLER_VEL_ADD:
      move (state->velocity, controller, controller->type == SW_CONTROLLER_VEL_ADD);
      break;
    case SW_CONTROLLER_POS_SET:
    case SW_CONTROLLER_POS_ADD:
      move (state->travel, controller, controller->type == SW_CONTROLLER_POS_ADD);
      break;
    case SW_CONTROLLER_ANIM:
      state->counters[SW_COUNTER_ANIM_RUN_AT] = state->counters[SW_COUNTER_ENABLED];
      if (timed[which].has_anim)
        {
          state->anim_controller = which;
          state->counters[SW_COUNTER_ANIM_SET_AT] = state->counters[SW_COUNTER_ENABLED];
        }
      break;
    case SW_CONTROLLER_SIN_X:
    case SW_CONTROLLER_SIN_Y:
      set_wave (state, controller->type == SW_CONTROLLER_SIN_X ? SW_X : SW_Y, which);
      break;
    case SW_CONTROLLER_PAL_FX:
      set_pal_fx (state, timed, which);
      break;
    default:
      break;
    }
}

void
sw_track_state_advance (SwTrackState *state, const SwTimedController *timed, gint64 n_ticks)
{
  gint64 n_enabled = state->enabled ? n_ticks : 0;

  state->n_played += n_ticks;
  state->counters[SW_COUNTER_ENABLED] += n_enabled;
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      if (state->velocity[axis] != 0)
        state->travel[axis]
            = sw_add_repeatedly (state->travel[axis], state->velocity[axis], n_ticks);
      if (state->wave_controller[axis] == SW_NO_CONTROLLER)
        state->counters[SW_COUNTER_OWN_WAVE + axis] += n_enabled;
      else if (timed[state->wave_controller[axis]].controller->wave[1] != 0)
        state->counters[SW_COUNTER_SET_WAVE + axis] += n_enabled;
    }
  for (SwPalWave wave = 0; wave < SW_N_PAL_WAVES && state->pal_fx_controller != SW_NO_CONTROLLER;
       wave++)
    if (sw_pal_fx_get_period (&timed[state->pal_fx_controller].controller->pal_fx, wave) > 0)
      state->counters[SW_COUNTER_PAL_WAVE + wave] += n_ticks;
}

gboolean
sw_track_state_repeats (const SwTrackState *state, const SwTrackState *before)
{
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    if (state->travel[axis] - before->travel[axis] != 0
        || state->velocity[axis] - before->velocity[axis] != 0
        || state->wave_controller[axis] != before->wave_controller[axis])
      return FALSE;
  return state->enabled == before->enabled && state->visible == before->visible
         && state->anim_controller == before->anim_controller
         && state->pal_fx_controller == before->pal_fx_controller;
}

void
sw_track_state_extrapolate (SwTrackState *state, const SwTrackState *from, const SwTrackState *to,
                            gint64 times)
{
  state->n_played += times * (to->n_played - from->n_played);
  for (SwTickCounter counter = 0; counter < SW_N_COUNTERS; counter++)
    state->counters[counter] += times * MAX (to->counters[counter] - from->counters[counter], 0);
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      state->travel[axis] += (float)times * (to->travel[axis] - from->travel[axis]);
      state->velocity[axis] += (float)times * (to->velocity[axis] - from->velocity[axis]);
    }
}
