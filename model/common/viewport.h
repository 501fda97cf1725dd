#pragma once

#include "model/common/geometry.h"

/* Which part of a plane a canvas shows: a point is drawn at `origin + point · zoom`. */
typedef struct
{
  SwPoint origin;
  double zoom;
} SwViewport;

SwPoint sw_viewport_to_widget (const SwViewport *viewport, SwPoint point);
SwPoint sw_viewport_from_widget (const SwViewport *viewport, SwPoint point);

/* Centres `bounds` in a widget, at a whole zoom where one nearly fills it. */
SwViewport sw_viewport_fit (SwBox bounds, int width, int height);

/* `anchor`, in the widget, goes on showing the same point. */
void sw_viewport_zoom_at (SwViewport *viewport, double zoom, SwPoint anchor);

/* The next round zoom above or below. */
double sw_zoom_get_next (double zoom, int direction);
