#pragma once

#include <gtk/gtk.h>

#include "model/common/geometry.h"
#include "model/stage-editor/timeline/frame-selection.h"

/* An action's frames side by side, each as wide as it lasts. Put it in a scrolled window. */
#define SW_TYPE_FRAME_STRIP (sw_frame_strip_get_type ())
G_DECLARE_FINAL_TYPE (SwFrameStrip, sw_frame_strip, SW, FRAME_STRIP, GtkDrawingArea)

GtkWidget *sw_frame_strip_new (SwFrameSelection *frame_selection);
SwBox sw_frame_strip_get_cell (SwFrameStrip *self, guint frame);
