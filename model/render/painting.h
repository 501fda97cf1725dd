#pragma once

#include "model/render/brush.h"

/* What is to be drawn, and where. */
typedef struct
{
  cairo_rectangle_int_t region;
  guint8 *pixels;
  int stride;
  gboolean clears;
  SwPixel backdrop;
  const SwBrush *brushes; /* back to front */
  guint n_brushes;
} SwPainting;

/* Shares the work with other threads where there is enough of it. */
void sw_painting_run (const SwPainting *painting);
