#pragma once

#include "model/stage/camera.h"

#define SW_N_PLAYERS 2

/* How the camera follows the players, whose places are in stage units from the middle of the floor,
 * up negative. */

/* The camera one tick after the view's. */
SwCamera sw_follow_players (const SwStage *stage, const SwView *view,
                            const SwPoint players[SW_N_PLAYERS]);

/* The nearest place to `x` where a player may be: within the screen's margins and the limits. */
double sw_follow_confine_player (const SwStage *stage, const SwView *view, double x);

/* FALSE for an engine whose own following is not known, and which borrows M.U.G.E.N's. */
gboolean sw_follow_is_measured (SwEngine engine);
