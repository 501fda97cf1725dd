#pragma once

#include "model/stage-editor/stage-editor.h"

/* Changes to what layers are, as the editor's engine draws them. `ids` are layers in file order.
 * Each is one undo step. */

/* They keep their place, size and tile pitch as seen from the start camera, as far as the new type
 * can; FALSE if it cannot. A still layer gets an action, and an animated one the sprite of the
 * frame at the playhead. */
gboolean sw_layers_set_type (SwStageEditor *editor, const GArray *ids, SwLayerType type);

/* Repeats them without end, edge to edge unless they have a spacing; or draws them once. */
void sw_layers_set_tiled (SwStageEditor *editor, const GArray *ids, SwAxis axis, gboolean on);

/* Gives them a window that scrolls with them, a little smaller than they are; or takes it away. */
void sw_layers_set_windowed (SwStageEditor *editor, const GArray *ids, gboolean on);
