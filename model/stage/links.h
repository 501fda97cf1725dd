#pragma once

#include "model/stage/stage.h"
#include "model/text/document.h"

/* A layer with `positionlink` follows the nearest earlier one without it, so adding, moving or
 * deleting one layer can hand others to a new leader. */

/* NULL for a layer that follows none. */
const SwLayer *sw_layer_get_leader (const SwStage *stage, const SwLayer *layer);

/* The layer whose `delta` is in force for this one: its leader, or itself. */
const SwLayer *sw_layer_get_pacer (const SwStage *stage, const SwLayer *layer);

/* Rewrites the linked layers whose leader, or its `start`, is no longer as in `before`, so that
 * they stay where they were at every tick and camera. `originals`, which may be NULL, maps the ids
 * of copies to their layers in `before`. Needs an open transaction; returns how many it rewrote. */
guint sw_links_mend (SwDocument *document, const SwStage *before, GHashTable *originals);
