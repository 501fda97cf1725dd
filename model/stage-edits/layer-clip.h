#pragma once

#include "model/sprites/bank.h"
#include "model/stage/stage.h"
#include "model/text/document.h"

/* Layers on the clipboard, with the actions and sprites that they need. Immutable. */
#define SW_TYPE_LAYER_CLIP (sw_layer_clip_get_type ())
G_DECLARE_FINAL_TYPE (SwLayerClip, sw_layer_clip, SW, LAYER_CLIP, GObject)

/* `stage` is the document's, and `ids` are layers in file order. */
SwLayerClip *sw_layer_clip_new (SwDocument *document, const SwStage *stage, const GArray *ids);

/* From another program, and so without sprites. NULL if the text has no layer. */
SwLayerClip *sw_layer_clip_new_from_text (const char *utf8);

char *sw_layer_clip_dup_text (SwLayerClip *self);

/* Adds the layers above the section `before`, and returns their ids. Actions and sprites that the
 * stage lacks are added too, under new numbers where theirs mean something else here. It needs an
 * open transaction, which the caller cancels if it fails. */
GArray *sw_layer_clip_paste (SwLayerClip *self, SwDocument *document, const SwStage *stage,
                             SwSectionId before, GError **error);

/* Whether pasting would bring characters outside ASCII that are not the document's own. */
gboolean sw_layer_clip_needs_encoding (SwLayerClip *self, SwDocument *document);
