#pragma once

#include "widgets/common/thumbnails.h"
#include "widgets/stage/timeline/frame-strip.h"

/* Shared by the frame strip, its drawing and its input. */

#define PICTURE_SIZE 64
#define PIXELS_PER_TICK 3

struct _SwFrameStrip
{
  GtkDrawingArea parent_instance;

  SwFrameSelection *frame_selection;
  SwStageEditor *editor;
  SwThumbnails *pictures;
  GArray *edges; /* of double: where each frame begins, and where the last ends */
  int showing;   /* the frame on the canvas, or -1 */
  guint anchor;  /* from which Shift extends the choice */

  struct
  {
    int frame; /* -1 between gestures */
    gboolean holds_edge, has_moved, extends;
    double from, to;
    SwStage *origin; /* while a transaction is open */
  } gesture;
};

/* The frame at `x`, or -1; and the gap between frames that is nearest to it. */
int sw_frame_strip_find_frame (SwFrameStrip *self, double x);
guint sw_frame_strip_find_gap (SwFrameStrip *self, double x);

gboolean sw_frame_strip_draw (GtkWidget *widget, cairo_t *cr);
void sw_frame_strip_install_input (GtkWidgetClass *class);
void sw_frame_strip_end_gesture (SwFrameStrip *self, gboolean keep);
