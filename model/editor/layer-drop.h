#pragma once

#include "model/editor/stage-editor.h"

/* Moves a layer that was added in the open transaction so that the middle of its first picture lies
 * at `point` of the editor's screen, at any camera and zoom. */
void sw_layer_drop_centre (SwStageEditor *editor, SwSectionId id, SwPoint point);
