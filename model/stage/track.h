#pragma once

#include "model/stage/track-state.h"

/* Two hours of play. Up to here positions are summed tick by tick, as in the engines; later, whole
 * loops are skipped and their travel is carried forward, so that no tick takes long to reach. */
#define SW_EXACT_TICKS 432000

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
