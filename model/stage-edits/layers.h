#pragma once

#include "model/stage-edits/link-repair.h"
#include "model/stage/stage.h"
#include "model/text/document.h"
#include "model/text/ids.h"

/* Edits to whole layers. They need an open transaction and a `stage` that was read from the
 * document's text. `ids` are layers' SwSectionIds in file order. Neither the floor nor any other
 * layer moves; see links.h. */

SwLinkRepair sw_layers_delete (SwDocument *document, const SwStage *stage, const GArray *ids);

/* The copies go just in front of the last of them. Returns their ids. */
GArray *sw_layers_duplicate (SwDocument *document, const SwStage *stage, const GArray *ids);

/* `name` is UTF-8, and may be empty. */
gboolean sw_layer_rename (SwDocument *document, SwSectionId id, const char *name, GError **error);

/* A place in the drawing order: on `plane`, in front of its layers that come before `index`. */
typedef struct
{
  int plane;
  guint index;
} SwLayerSlot;

/* Its `layerno`, as -1, 0 or 1. */
int sw_layer_get_plane (const SwLayer *layer);

SwLayerSlot sw_slot_beside_layer (const SwStage *stage, const SwLayer *layer, gboolean in_front);
SwLayerSlot sw_slot_beside_players (const SwStage *stage, gboolean in_front);

/* The SwLayers with these ids. */
GHashTable *sw_layers_make_set (const SwStage *stage, const GArray *ids);

/* The nearest layer on the same plane, or NULL. `moving` is a set to pass over, or NULL. */
const SwLayer *sw_slot_find_neighbour (const SwStage *stage, SwLayerSlot slot, gboolean in_front,
                                       GHashTable *moving);
const SwLayer *sw_layer_get_neighbour (const SwStage *stage, const SwLayer *layer,
                                       gboolean in_front);

/* One step forward or back for these layers, where the players count as a step; or, for
 * `all_the_way`, the end of their plane. */
SwLayerSlot sw_slot_beyond (const SwStage *stage, const GArray *ids, gboolean forward,
                            gboolean all_the_way);

SwLinkRepair sw_layers_reorder (SwDocument *document, const SwStage *stage, const GArray *ids,
                                SwLayerSlot slot);

/* The section above which new layers go to be in front of `layer`, or of all for NULL, without
 * parting a layer from its followers or its action. */
SwSectionId sw_layers_find_room (const SwStage *stage, const SwLayer *layer);

/* Inserts sections in the file's encoding, and returns the ids of the layers among them. Names that
 * `stage` already has get a number. Links are the caller's business. */
GArray *sw_layers_insert (SwDocument *document, const SwStage *stage, const GString *block,
                          SwSectionId before);

/* For sw_links_repair(): maps each of `copies` to the layer at the same index in `ids`. */
GHashTable *sw_layers_map_copies (const SwStage *stage, const GArray *ids, const GArray *copies);

/* The sections' blocks as one, in the file's encoding. */
GString *sw_text_copy_blocks (const SwText *text, const GArray *ids);

static inline const SwLayer *
sw_stage_get_listed_layer (const SwStage *stage, const GArray *ids, guint index)
{
  return sw_stage_lookup_layer (stage, sw_ids_get (ids, index));
}
