#pragma once

#include "model/stage/track.h"

SwTrackState sw_track_state_make (const float velocity[SW_N_AXES]);

/* Runs one controller once. */
void sw_track_state_apply (SwTrackState *state, const SwTimedController *timed, int which);

/* Lets time pass without controllers. */
void sw_track_state_advance (SwTrackState *state, const SwTimedController *timed, gint64 n_ticks);

/* Repeats, `times` over, the change from `before` to `state`. */
void sw_track_state_extrapolate (SwTrackState *state, const SwTrackState *before, gint64 times);

/* The result of adding `step` to `sum` `count` times, rounding each time, without doing so. */
float sw_add_repeatedly (float sum, float step, gint64 count);

int sw_pal_fx_get_period (const SwPalFx *fx, SwPalWave wave);
