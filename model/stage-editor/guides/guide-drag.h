#pragma once

#include "model/stage-editor/guides/guide.h"

/* Moves a guide so that it stays under the pointer, and meanwhile shows the view from it. It holds
 * a transaction open until it ends. */
typedef struct SwGuideDrag SwGuideDrag;

SwGuideDrag *sw_guide_drag_begin (SwStageEditor *editor, SwGuideId id);

/* `offset` is on the map, from where the guide was. With `mirrored` its opposite goes the other
 * way. */
void sw_guide_drag_move (SwGuideDrag *drag, SwPoint offset, gboolean mirrored);

/* Commits or cancels, brings the camera back, and frees the drag. */
void sw_guide_drag_end (SwGuideDrag *drag, gboolean keep);

/* Moves it by whole stage units, or a zoom by hundredths. A run of it is one step. */
void sw_guide_nudge (SwStageEditor *editor, SwGuideId id, int right, int down);

/* Makes a player's guide face the other way. */
void sw_guide_turn_player (SwStageEditor *editor, SwGuideId id);
