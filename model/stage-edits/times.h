#pragma once

#include "model/stage/members.h"
#include "model/text/document.h"

/* When controllers act. These need an open transaction, and start from the times that `stage` has.
 * `ids` are of controllers, and of groups, which stand for theirs. A controller inside its loop
 * stays there, since the engines disagree about the rest, and a move keeps its distance. */

void sw_controller_set_span (SwDocument *document, const SwStage *stage,
                             const SwController *controller, int start, int end);

/* Sets `x` and `y` so that `ticks` of them add up to `distance`. */
void sw_move_set_distance (SwDocument *document, SwEngine engine, SwSectionId id, double ticks,
                           const double distance[SW_N_AXES]);

/* They keep their spacing, so all stop when one meets tick 0 or the end of its loop. */
void sw_controllers_shift (SwDocument *document, const SwStage *stage, const GArray *ids,
                           int ticks);

/* Moves each one's first tick, or else its last. A key that a lone move shares with the next moves
 * for both. */
void sw_controllers_resize (SwDocument *document, const SwStage *stage, const GArray *ids,
                            int start_by, int end_by);

/* Scales time about `pivot`, with their own loops and those of the groups among `ids`. */
void sw_controllers_stretch (SwDocument *document, const SwStage *stage, const GArray *ids,
                             int pivot, double factor);

/* The first tick, and the last key or the tick after the last bar. FALSE without controllers. */
gboolean sw_controllers_get_extent (const SwStage *stage, const GArray *ids, int *first, int *last);

/* Sets the loop that this group or controller obeys: its own, or else its group's. */
void sw_loop_set_length (SwDocument *document, const SwStage *stage, SwSectionId id, int length);
