#pragma once

#include "model/stage/schedule.h"

/* Two hours of play. Up to here positions are summed tick by tick, as in the engines; later, whole
 * loops are skipped and their travel is carried forward, so that no tick takes long to reach. */
#define SW_EXACT_TICKS 432000

#define SW_NO_CUE (-1)

/* A controller as a track runs it. */
typedef struct
{
  const SwController *controller;
  SwSchedule schedule;
  gboolean has_action; /* its `value` names an action that exists */
} SwCue;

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
  SW_CLOCK_ENABLED,
  SW_CLOCK_ANIM_RUN_AT,
  SW_CLOCK_ACTION_SET_AT,
  SW_CLOCK_WAVE_SET_AT,
  SW_CLOCK_OWN_WAVE = SW_CLOCK_WAVE_SET_AT + SW_N_AXES, /* enabled, before any SinX or SinY */
  SW_CLOCK_SET_WAVE = SW_CLOCK_OWN_WAVE + SW_N_AXES,    /* enabled, under one that has a period */
  SW_CLOCK_PAL_WAVE = SW_CLOCK_SET_WAVE + SW_N_AXES,
  SW_N_CLOCKS = SW_CLOCK_PAL_WAVE + SW_N_PAL_WAVES,
} SwClock;

/* What controllers have done so far, in terms that suit any layer and either engine. */
typedef struct
{
  gint64 n_played;
  gboolean enabled, visible;
  float travel[SW_N_AXES], velocity[SW_N_AXES];
  int action_cue, wave_cue[SW_N_AXES], pal_fx_cue; /* the latest of each, or SW_NO_CUE */
  gint64 clocks[SW_N_CLOCKS];
} SwTrackState;

/* The history that layers share when they have the same controllers and first velocity. */
typedef struct SwTrack SwTrack;

/* Takes a reference to `cues`, an array of SwCue in file order. */
SwTrack *sw_track_new (GArray *cues, const float velocity[SW_N_AXES]);
void sw_track_free (SwTrack *track);

/* Takes the checkpoints of `previous`, if its controllers are the same. */
void sw_track_inherit (SwTrack *track, SwTrack *previous);

/* The state once `tick` has been played; lent until the next seek. */
const SwTrackState *sw_track_seek (SwTrack *track, int tick);

/* NULL for SW_NO_CUE. */
const SwController *sw_track_get_controller (const SwTrack *track, int cue);
