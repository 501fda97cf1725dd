#pragma once

#include "model/stage/schedule.h"

/* Two hours of play. Up to here positions are summed tick by tick, as in the engines; later, whole
 * loops are skipped and their travel is carried forward, so that no tick takes long to reach. */
#define SW_EXACT_TICKS 432000

#define SW_NO_CONTROLLER (-1)

/* A controller as a track runs it. */
typedef struct
{
  const SwController *controller;
  SwSchedule schedule;
  gboolean has_anim; /* its `value` names an action that exists */
} SwTimedController;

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

/* The history that layers share when they have the same controllers and first velocity. */
typedef struct SwTrack SwTrack;

/* Takes a reference to `timed`, an array of SwTimedController in file order. */
SwTrack *sw_track_new (GArray *timed, const float velocity[SW_N_AXES]);
void sw_track_free (SwTrack *track);

/* Takes the checkpoints of `previous`, if its controllers are the same. */
void sw_track_inherit (SwTrack *track, SwTrack *previous);

/* The state once `tick` has been played; lent until the next seek. */
const SwTrackState *sw_track_seek (SwTrack *track, int tick);

/* NULL for SW_NO_CONTROLLER. */
const SwController *sw_track_get_controller (const SwTrack *track, int which);
