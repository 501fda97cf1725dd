#pragma once

#include "model/editor/stage-editor.h"
#include "widgets/common/canvas.h"

/* The game's screen, with the art beyond it dimmed. Its plane is the pixels of the editor's view.
 * It emits "draw-players" (cairo_t, in the plane's units) between the back and front layers. */
#define SW_TYPE_STAGE_CANVAS (sw_stage_canvas_get_type ())
G_DECLARE_FINAL_TYPE (SwStageCanvas, sw_stage_canvas, SW, STAGE_CANVAS, SwCanvas)

SwCanvas *sw_stage_canvas_new (SwStageEditor *editor);

/* For tools, which are given the canvas. */
SwStageEditor *sw_stage_canvas_get_editor (SwCanvas *canvas);

/* The shown layers in the visible part of the plane. */
SwDrawList *sw_stage_canvas_place (SwCanvas *canvas);
