#pragma once

#include "model/stage-editor/stage-editor.h"
#include "model/stage-edits/link-repair.h"

/* Makes one animated layer of these still ones, as one undo step. The first plays the sprites of
 * them all, each in its old place, and the others go. `ids` are in file order. Fails, changing
 * nothing, if the layers differ in something that a frame cannot hold. */
gboolean sw_layers_merge (SwStageEditor *editor, const GArray *ids, SwLinkRepair *repair,
                          GError **error);
