#pragma once

#include "model/stage-edits/layers.h"

/* A folder is the layers that are neighbours on one plane and have the same `folder` annotation.
 * The edits ask what those of layers.h do. */

/* The name in the file's encoding; empty for a layer in no folder, and for NULL. */
SwSlice sw_layer_get_folder (const SwLayer *layer);

/* The ids of all the layers in this layer's folder, in file order. */
GArray *sw_folder_list_layers (const SwStage *stage, const SwLayer *member);

/* Gathers the layers behind the foremost of them, and puts them in a folder with a name that no
 * other has. They stay on their side of the players. */
SwLinkRepair sw_folder_make (SwDocument *document, const SwStage *stage, const GArray *ids);

/* Gives these layers a folder's name that begins with `stem` and that `stage` does not have. */
void sw_folder_name_anew (SwDocument *document, const SwStage *stage, const GArray *ids,
                          SwSlice stem);

/* `name` is UTF-8. The caller cancels if it fails. */
gboolean sw_folder_rename (SwDocument *document, const SwStage *stage, const SwLayer *member,
                           const char *name, GError **error);

/* Dissolves every folder that one of these layers is in. */
void sw_folders_dissolve (SwDocument *document, const SwStage *stage, const GArray *ids);

/* Reorders the layers into the folder of `member`, or out of theirs for NULL. With `keeps_folders`,
 * a folder that moves whole stays a folder, and so passes over the other. */
SwLinkRepair sw_folders_reorder (SwDocument *document, const SwStage *stage, const GArray *ids,
                                 SwLayerSlot slot, const SwLayer *member, gboolean keeps_folders);

/* The `member` for layers that step to this slot: one of the folder around it, or of their own. */
const SwLayer *sw_folder_find_at (const SwStage *stage, const GArray *ids, SwLayerSlot slot);

/* Layers that were added since `before` in the middle of a folder join it. */
void sw_folders_take_in (SwDocument *document, const SwStage *before);

/* Like sw_layers_duplicate(), and with `keeps_folders` the copies of a whole folder are a
 * folder of their own. */
GArray *sw_folders_duplicate (SwDocument *document, const SwStage *stage, const GArray *ids,
                              gboolean keeps_folders);
