#pragma once

#include "model/text/document.h"
#include "model/timeline/keys.h"

/* One layer of a document that is edited step by step, and played again after each step. */
typedef struct
{
  SwDocument *document;
  SwSectionId id;
  SwSectionId group; /* the one for its moves, once that is settled */

  /* As of the last refresh. */
  SwStage *stage;
  SwPlayback *playback;
  const SwLayer *layer;
  GPtrArray *motion;
} SwLayerDraft;

/* `earlier` gives the engine, and saves reading what has not changed since. */
SwLayerDraft sw_layer_draft_begin (SwDocument *document, const SwStage *earlier, SwSectionId id);
void sw_layer_draft_clear (SwLayerDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwLayerDraft, sw_layer_draft_clear)

void sw_layer_draft_refresh (SwLayerDraft *draft);
void sw_layer_draft_choose (SwLayerDraft *draft, SwSectionId id);
SwLayerState sw_layer_draft_play (SwLayerDraft *draft, int tick);

/* Adds a group that acts on this layer alone, below all others, and refreshes. */
SwSectionId sw_layer_draft_add_group (SwLayerDraft *draft, GError **error);

/* Adds a controller with an `x` and a `y`, as sw_controller_add_bare() does. */
SwSectionId sw_layer_draft_add_pair (SwLayerDraft *draft, SwSectionId anchor, const char *name,
                                     SwControllerType type, int start, int end,
                                     const double pair[SW_N_AXES]);

/* The ids of the layer and of those that are linked to it. */
GArray *sw_list_with_followers (const SwStage *stage, const SwLayer *layer);
