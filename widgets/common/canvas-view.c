#include "widgets/common/canvas-view.h"

double
sw_canvas_get_zoom (SwCanvas *self)
{
  return sw_canvas_get_viewport (self)->zoom;
}

void
sw_canvas_set_zoom (SwCanvas *self, double zoom)
{
  SwViewport viewport = *sw_canvas_get_viewport (self);

  sw_viewport_zoom_at (&viewport, zoom,
                       (SwPoint){ gtk_widget_get_allocated_width (GTK_WIDGET (self)) / 2.0,
                                  gtk_widget_get_allocated_height (GTK_WIDGET (self)) / 2.0 });
  sw_canvas_set_viewport (self, viewport, FALSE);
}

void
sw_canvas_fit (SwCanvas *self)
{
  sw_canvas_set_viewport (self,
                          sw_viewport_fit (SW_CANVAS_GET_CLASS (self)->get_bounds (self),
                                           gtk_widget_get_allocated_width (GTK_WIDGET (self)),
                                           gtk_widget_get_allocated_height (GTK_WIDGET (self))),
                          TRUE);
}

void
sw_canvas_carry (SwCanvas *self, SwBox was, SwBox now)
{
  SwPoint corner = sw_canvas_to_widget (self, (SwPoint){ was.left, was.top });
  double zoom = sw_canvas_get_zoom (self) * (was.right - was.left) / (now.right - now.left);

  sw_canvas_set_viewport (
      self, (SwViewport){ { corner.x - now.left * zoom, corner.y - now.top * zoom }, zoom },
      sw_canvas_is_fitted (self));
}

SwPoint
sw_canvas_to_widget (SwCanvas *self, SwPoint point)
{
  return sw_viewport_to_widget (sw_canvas_get_viewport (self), point);
}

SwPoint
sw_canvas_from_widget (SwCanvas *self, SwPoint point)
{
  return sw_viewport_from_widget (sw_canvas_get_viewport (self), point);
}

SwBox
sw_canvas_box_to_widget (SwCanvas *self, SwBox box)
{
  SwPoint first = sw_canvas_to_widget (self, (SwPoint){ box.left, box.top });
  SwPoint second = sw_canvas_to_widget (self, (SwPoint){ box.right, box.bottom });

  return (SwBox){ first.x, first.y, second.x, second.y };
}

SwBox
sw_canvas_get_visible (SwCanvas *self)
{
  SwPoint first = sw_canvas_from_widget (self, (SwPoint){ 0, 0 });
  SwPoint second = sw_canvas_from_widget (
      self, (SwPoint){ gtk_widget_get_allocated_width (GTK_WIDGET (self)),
                       gtk_widget_get_allocated_height (GTK_WIDGET (self)) });

  return (SwBox){ first.x, first.y, second.x, second.y };
}

void
sw_canvas_transform (SwCanvas *self, cairo_t *cr)
{
  const SwViewport *viewport = sw_canvas_get_viewport (self);

  cairo_translate (cr, viewport->origin.x, viewport->origin.y);
  cairo_scale (cr, viewport->zoom, viewport->zoom);
}
