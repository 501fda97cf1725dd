#pragma once

#include "model/common/viewport.h"
#include "widgets/common/canvas.h"

/* Shared by canvas.c, which has the input and the tools, and canvas-view.c, which has the geometry.
 */

const SwViewport *sw_canvas_get_viewport (SwCanvas *self);
gboolean sw_canvas_is_fitted (SwCanvas *self);
void sw_canvas_set_viewport (SwCanvas *self, SwViewport viewport, gboolean is_fitted);
