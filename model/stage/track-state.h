#pragma once

#include "model/stage/schedule.h"

#define SW_NO_CONTROLLER (-1)

typedef enum
{
  SW_PAL_WAVE_ADD,
  SW_PAL_WAVE_MUL,
  SW_PAL_WAVE_COLOUR,
  SW_PAL_WAVE_HUE,
  SW_N_PAL_WAVES,
} SwPalWave;

/* Counts of ticks. Those called `…_AT` are readings of the first, taken when a controller ran. */
typedef enum
{
  SW_COUNTER_ENABLED,
  SW_COUNTER_ANIM_RUN_AT,
  SW_COUNTER_ANIM_SET_AT,
  SW_COUNTER_WAVE_SET_AT,
  SW_COUNTER_OWN_WAVE = SW_COUNTER_WAVE_SET_AT + SW_N_AXES, /* enabled, before any SinX or SinY */
  SW_COUNTER_SET_WAVE = SW_COUNTER_OWN_WAVE + SW_N_AXES, /* enabled, under one that has a period */
  SW_COUNTER_PAL_WAVE = SW_COUNTER_SET_WAVE + SW_N_AXES,
  SW_N_COUNTERS = SW_COUNTER_PAL_WAVE + SW_N_PAL_WAVES,
} SwTickCounter;

/* What controllers have done so far, in terms that suit any layer and either engine. */
typedef struct
{
  gint64 n_played;
  gboolean enabled, visible;
  float travel[SW_N_AXES], velocity[SW_N_AXES];
  int anim_controller, wave_controller[SW_N_AXES],
      pal_fx_controller; /* the latest of each, or SW_NO_CONTROLLER */
  gint64 counters[SW_N_COUNTERS];
} SwTrackState;

SwTrackState sw_track_state_make (const float velocity[SW_N_AXES]);

/* Runs one controller once. */
void sw_track_state_apply (SwTrackState *state, const SwTimedController *timed, int which);

/* Lets time pass without controllers. */
void sw_track_state_advance (SwTrackState *state, const SwTimedController *timed, gint64 n_ticks);

/* Whether the two differ only in their counters. */
gboolean sw_track_state_repeats (const SwTrackState *state, const SwTrackState *before);

/* Adds the change between `from` and `to`, so many times. */
void sw_track_state_extrapolate (SwTrackState *state, const SwTrackState *from,
                                 const SwTrackState *to, gint64 times);

/* The result of adding `step` to `sum` `count` times, rounding each time, without doing so. */
float sw_add_repeatedly (float sum, float step, gint64 count);

int sw_pal_fx_get_period (const SwPalFx *fx, SwPalWave wave);
