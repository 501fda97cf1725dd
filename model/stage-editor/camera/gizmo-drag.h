#pragma once

#include "model/stage-editor/camera/gizmo.h"

/* Moves a gizmo so that it stays under the pointer, and meanwhile shows the view from it. It holds
 * a transaction open until it ends. */
typedef struct SwGizmoDrag SwGizmoDrag;

SwGizmoDrag *sw_gizmo_drag_begin (SwStageEditor *editor, SwGizmoId id);

/* `offset` is on the map, from where the gizmo was. With `mirrored` its opposite goes the other
 * way. */
void sw_gizmo_drag_move (SwGizmoDrag *drag, SwPoint offset, gboolean mirrored);

/* Commits or cancels, brings the camera back, and frees the drag. */
void sw_gizmo_drag_end (SwGizmoDrag *drag, gboolean keep);

/* Moves it by whole stage units, or a zoom by hundredths. A run of it is one step. */
void sw_gizmo_nudge (SwStageEditor *editor, SwGizmoId id, int right, int down);

/* Makes a player's gizmo face the other way. */
void sw_gizmo_turn_player (SwStageEditor *editor, SwGizmoId id);
