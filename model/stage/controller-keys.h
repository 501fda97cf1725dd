#pragma once

#include "model/stage/members.h"
#include "model/stage/playback.h"
#include "model/stage/schedule.h"

/* A controller's keys are the ticks on which each of its runs begins and ends. */

/* The timeline shows an hour. */
#define SW_LAST_TICK 216000

#define SW_NO_KEY (-1)

/* The nearest key before (-1) or after (1) `tick`, or SW_NO_KEY. */
int sw_controllers_find_key (const GPtrArray *controllers, SwEngine engine, int tick,
                             int direction);

/* The controllers that set or add to this layer's position or velocity, lent and in file order. */
GPtrArray *sw_list_motion (const SwStage *stage, const SwLayer *layer);

/* How long it takes them all to come round together; 0 if none loops. */
int sw_controllers_get_period (const GPtrArray *controllers, SwEngine engine);

/* Long enough to show each one's first pass. */
int sw_controllers_get_horizon (const GPtrArray *controllers, SwEngine engine);

/* Whether anything moves, animates or controls it. */
gboolean sw_layer_changes (const SwStage *stage, const SwLayer *layer);

/* Its velocity, with what `PosAdd` controllers add on this tick. */
void sw_layer_get_speed (const SwStage *stage, const SwLayer *layer, const SwLayerState *state,
                         int tick, double speed[SW_N_AXES]);

/* How far the layer is from where it was on tick 0, leaving waves aside. */
void sw_layer_get_drift (SwPlayback *playback, guint layer, int tick, double drift[SW_N_AXES]);
