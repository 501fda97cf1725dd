#pragma once

#include "model/stage-editor/gesture.h"

/* Moves the selected, unlocked layers' `start` by whole sprite pixels. A run of it is one step. */
void sw_nudge_layers (SwStageEditor *editor, int right, int down);

/* Moves the selected, unlocked layers so that each stays under the pointer, at any camera, zoom and
 * scale. It holds a transaction open until it ends. Points are pixels of the editor's screen. */
typedef struct SwLayerDrag SwLayerDrag;

typedef enum
{
  SW_DRAG_START,
  SW_DRAG_DELTA, /* they stay put as seen from the start camera; see depth.h */
} SwDragTarget;

SwLayerDrag *sw_layer_drag_begin (SwStageEditor *editor, SwDragTarget target, SwPoint grip,
                                  double reach);

/* Returns the x and y of the lines that they snapped to, or SW_ABSENT. */
SwPoint sw_layer_drag_move (SwLayerDrag *drag, SwPoint pointer, SwDragFlags flags);

/* Commits or cancels, and frees the drag. */
void sw_layer_drag_end (SwLayerDrag *drag, gboolean keep);
