#pragma once

#include "model/stage-editor/timeline/timeline.h"

/* The action on the frame strip, and which of its frames are chosen. It follows the selection: a
 * layer's action, an `Anim` controller's, or an action itself. Frames are chosen only while their
 * action is selected. It emits "changed", also after every edit. */
#define SW_TYPE_FRAME_SELECTION (sw_frame_selection_get_type ())
G_DECLARE_FINAL_TYPE (SwFrameSelection, sw_frame_selection, SW, FRAME_SELECTION, GObject)

SwFrameSelection *sw_frame_selection_new (SwTimeline *timeline);
SwStageEditor *sw_frame_selection_get_editor (SwFrameSelection *self);

/* NULL while there is none. */
const SwAnim *sw_frame_selection_get_anim (SwFrameSelection *self);

/* Ascending indices, as guint; lent until "changed". */
const GArray *sw_frame_selection_get_chosen (SwFrameSelection *self);
gboolean sw_frame_selection_is_chosen (SwFrameSelection *self, guint frame);

/* The first chosen frame, or NULL. */
const SwFrame *sw_frame_selection_get_frame (SwFrameSelection *self);

/* These select the action too. */
void sw_frame_selection_choose (SwFrameSelection *self, guint first, guint count);
void sw_frame_selection_toggle (SwFrameSelection *self, guint frame);

/* The index of a layer that plays the action, by preference the one selected last; or -1. */
int sw_frame_selection_find_layer (SwFrameSelection *self);

/* The frame that this layer shows at the playhead, or -1. */
int sw_frame_selection_get_showing (SwFrameSelection *self);

/* A tick on which it shows the frame before (-1) or after (1) that one, or -1. */
int sw_frame_selection_find_neighbour (SwFrameSelection *self, int direction);

/* Pauses on the first tick on which that layer shows the frame, if it ever does. */
void sw_frame_selection_seek_frame (SwFrameSelection *self, guint frame);

/* Each of these is one undo step, and chooses what it made or moved. */
void sw_frame_selection_add_sprites (SwFrameSelection *self, const SwSpriteNumber *sprites,
                                     guint count);
void sw_frame_selection_add_anim (SwFrameSelection *self, const SwSpriteNumber *sprites,
                                  guint count);
void sw_frame_selection_duplicate_chosen (SwFrameSelection *self);
void sw_frame_selection_move_chosen (SwFrameSelection *self, guint index);

/* An action keeps at least one frame. */
gboolean sw_frame_selection_can_remove_chosen (SwFrameSelection *self);
void sw_frame_selection_remove_chosen (SwFrameSelection *self);
