#pragma once

#include "model/stage/stage.h"
#include "model/text/document.h"

/* A layer with `positionlink` follows the nearest earlier one without it, so adding, moving or
 * deleting one layer can hand others to a new leader. */

/* NULL for a layer that follows none. */
const SwLayer *sw_layer_get_leader (const SwStage *stage, const SwLayer *layer);

/* The layer whose `delta` is in force for this one: its leader, or itself. */
const SwLayer *sw_layer_get_pacer (const SwStage *stage, const SwLayer *layer);

/* The `delta` of a layer that keeps up with the players. */
double sw_stage_get_players_delta (const SwStage *stage);

/* Rewrites the linked layers whose leader, or its `start`, is no longer as in `before`, so that
 * they stay where they were at every tick and camera. `originals`, which may be NULL, maps the ids
 * of copies to their layers in `before`. Needs an open transaction; returns how many it rewrote,
 * not counting copies. */
guint sw_links_mend (SwDocument *document, const SwStage *before, GHashTable *originals);

typedef struct
{
  guint n_rewritten;
  gboolean has_new_floor;
} SwMending;

/* The same after layers have gone or changed places. If `zoffsetlink` no longer leads to the layer
 * that carried the floor, it also adds a dummy that moves as that one did. */
SwMending sw_links_mend_with_floor (SwDocument *document, const SwStage *before);
