#pragma once

#include "model/stage/stage.h"
#include "model/text/document.h"

/* Rewrites the linked layers whose leader, or its `start`, is no longer as in `before`, so that
 * they stay where they were at every tick and camera. `originals`, which may be NULL, maps the ids
 * of copies to their layers in `before`. Needs an open transaction; returns how many it rewrote,
 * not counting copies. */
guint sw_links_repair (SwDocument *document, const SwStage *before, GHashTable *originals);

typedef struct
{
  guint n_rewritten;
  gboolean has_new_floor;
} SwLinkRepair;

/* The same after layers have gone or changed places. If `zoffsetlink` no longer leads to the layer
 * that carried the floor, it also adds a dummy that moves as that one did. */
SwLinkRepair sw_links_repair_with_floor (SwDocument *document, const SwStage *before);
