#pragma once

#include "model/editor/stage-editor.h"

/* Moves the selected, unlocked layers' `start` by whole sprite pixels. A run of it is one step. */
void sw_nudge_layers (SwStageEditor *editor, int right, int down);

/* Moves the selected, unlocked layers so that each stays under the pointer, at any camera, zoom and
 * scale. It holds a transaction open until it ends. Points are pixels of the editor's screen. */
typedef struct SwLayerDrag SwLayerDrag;

SwLayerDrag *sw_layer_drag_begin (SwStageEditor *editor, SwPoint grip);
void sw_layer_drag_move (SwLayerDrag *drag, SwPoint pointer);

/* Commits or cancels, and frees the drag. */
void sw_layer_drag_end (SwLayerDrag *drag, gboolean keep);
