#pragma once

#include "widgets/common/thumbnails.h"
#include "widgets/timeline/film-strip.h"

/* Shared by the film strip, its drawing and its input. */

#define PICTURE_SIZE 64
#define PIXELS_PER_TICK 3

struct _SwFilmStrip
{
  GtkDrawingArea parent_instance;

  SwFilm *film;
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
int sw_film_strip_find_frame (SwFilmStrip *self, double x);
guint sw_film_strip_find_gap (SwFilmStrip *self, double x);

gboolean sw_film_strip_draw (GtkWidget *widget, cairo_t *cr);
void sw_film_strip_install_input (GtkWidgetClass *class);
void sw_film_strip_end_gesture (SwFilmStrip *self, gboolean keep);
