#pragma once

#include "model/stage-editor/stage-editor.h"

/* Moves a layer that was added in the open transaction so that the middle of its first picture lies
 * at `point` of the editor's screen, at any camera and zoom. */
void sw_layer_drop_centre (SwStageEditor *editor, SwSectionId id, SwPoint point);

/* These two add a layer for each sprite, as one undo step, and select them. The first takes indices
 * in the bank, and centres them on `point`, in front of all. */
void sw_layers_drop_sprites (SwStageEditor *editor, const GArray *indices, SwPoint point);

/* In the middle of the screen, in front of the current layer. */
void sw_layers_add_sprites (SwStageEditor *editor, const SwSpriteNumber *numbers, guint count);
