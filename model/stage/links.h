#pragma once

#include "model/stage/stage.h"

/* A layer with `positionlink` follows the nearest earlier one without it, so adding, moving or
 * deleting one layer can hand others to a new leader. */

/* NULL for a layer that follows none. */
const SwLayer *sw_layer_get_leader (const SwStage *stage, const SwLayer *layer);

/* The layer whose `delta` is in force for this one: its leader, or itself. */
const SwLayer *sw_layer_get_delta_owner (const SwStage *stage, const SwLayer *layer);

/* The `delta` of a layer that keeps up with the players. */
double sw_stage_get_players_delta (const SwStage *stage);

/* Those of `ids` that must be moved for all of them to move: the layers, less any that its leader
 * carries along. A new array of SwSectionId. */
GArray *sw_stage_list_movers (const SwStage *stage, const SwSectionId *ids, guint count);
