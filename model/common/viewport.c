#include "model/common/viewport.h"

#include <math.h>

#define FIT_MARGIN 14
#define NEARLY 0.85

static const double round_zooms[]
    = { 0.0625, 0.125, 0.25, 1 / 3.0, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32 };

static double
limit_zoom (double zoom)
{
  return CLAMP (zoom, round_zooms[0], round_zooms[G_N_ELEMENTS (round_zooms) - 1]);
}

SwPoint
sw_viewport_to_widget (const SwViewport *viewport, SwPoint point)
{
  return (SwPoint){ viewport->origin.x + point.x * viewport->zoom,
                    viewport->origin.y + point.y * viewport->zoom };
}

SwPoint
sw_viewport_from_widget (const SwViewport *viewport, SwPoint point)
{
  return (SwPoint){ (point.x - viewport->origin.x) / viewport->zoom,
                    (point.y - viewport->origin.y) / viewport->zoom };
}

SwViewport
sw_viewport_fit (SwBox bounds, int width, int height)
{
  double zoom = limit_zoom (MIN ((width - 2 * FIT_MARGIN) / MAX (bounds.right - bounds.left, 1),
                                 (height - 2 * FIT_MARGIN) / MAX (bounds.bottom - bounds.top, 1)));

  if (floor (zoom) >= zoom * NEARLY)
    zoom = floor (zoom);
  return (SwViewport){ { round ((width - (bounds.left + bounds.right) * zoom) / 2),
                         round ((height - (bounds.top + bounds.bottom) * zoom) / 2) },
                       zoom };
}

void
sw_viewport_zoom_at (SwViewport *viewport, double zoom, SwPoint anchor)
{
  SwPoint point = sw_viewport_from_widget (viewport, anchor);

  viewport->zoom = limit_zoom (zoom);
  viewport->origin = (SwPoint){ round (anchor.x - point.x * viewport->zoom),
                                round (anchor.y - point.y * viewport->zoom) };
}

double
sw_zoom_get_next (double zoom, int direction)
{
  for (guint i = 0; i < G_N_ELEMENTS (round_zooms); i++)
    {
      double next = round_zooms[direction > 0 ? i : G_N_ELEMENTS (round_zooms) - 1 - i];

      if ((next / zoom - 1) * direction > 0.01)
        return next;
    }
  return zoom;
}
