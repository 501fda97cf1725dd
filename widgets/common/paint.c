#include "widgets/common/paint.h"

#include <math.h>

#define HANDLE_RADIUS 3.5
#define TAG_PADDING 4

/* cairo's coordinates wrap not far beyond this. */
#define FAR_AWAY 1e6

void
sw_paint_set_colour (cairo_t *cr, SwOverlayColour colour, double alpha)
{
  static const guint8 colours[][3] = {
    [SW_OVERLAY_SELECTION] = { 98, 176, 255 }, [SW_OVERLAY_GUIDE] = { 255, 255, 255 },
    [SW_OVERLAY_CAMERA] = { 248, 228, 92 },    [SW_OVERLAY_PLAYERS] = { 87, 227, 137 },
    [SW_OVERLAY_MOTION] = { 220, 138, 221 },   [SW_OVERLAY_WARNING] = { 255, 163, 72 },
    [SW_OVERLAY_ERROR] = { 246, 97, 81 },
  };

  cairo_set_source_rgba (cr, colours[colour][0] / 255.0, colours[colour][1] / 255.0,
                         colours[colour][2] / 255.0, alpha);
}

void
sw_paint_set_text (GtkWidget *widget, cairo_t *cr, double alpha)
{
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  GdkRGBA colour;

  gtk_style_context_get_color (style, gtk_style_context_get_state (style), &colour);
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, alpha);
}

void
sw_paint_set_named (GtkWidget *widget, cairo_t *cr, const char *name, double alpha)
{
  GdkRGBA colour = { 0.5, 0.5, 0.5, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), name, &colour);
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, alpha);
}

static double
snap (double coordinate)
{
  return round (CLAMP (coordinate, -FAR_AWAY, FAR_AWAY));
}

void
sw_paint_box_path (cairo_t *cr, SwBox box)
{
  cairo_rectangle (cr, snap (box.left) - 0.5, snap (box.top) - 0.5,
                   snap (box.right) - snap (box.left) + 1, snap (box.bottom) - snap (box.top) + 1);
}

void
sw_paint_line_to (cairo_t *cr, SwPoint to)
{
  cairo_line_to (cr, snap (to.x) + 0.5, snap (to.y) + 0.5);
}

void
sw_paint_line (cairo_t *cr, SwPoint from, SwPoint to)
{
  cairo_new_sub_path (cr);
  sw_paint_line_to (cr, from);
  sw_paint_line_to (cr, to);
}

void
sw_paint_stroke (cairo_t *cr, SwOverlayColour colour)
{
  cairo_set_source_rgba (cr, 0, 0, 0, 0.45);
  cairo_set_line_width (cr, 3);
  cairo_stroke_preserve (cr);
  sw_paint_set_colour (cr, colour, 1);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

void
sw_paint_handle (cairo_t *cr, SwPoint at, SwOverlayColour colour)
{
  sw_paint_box_path (cr, (SwBox){ at.x - HANDLE_RADIUS, at.y - HANDLE_RADIUS, at.x + HANDLE_RADIUS,
                                  at.y + HANDLE_RADIUS });
  sw_paint_set_colour (cr, colour, 1);
  cairo_fill_preserve (cr);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.8);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

void
sw_paint_tag (GtkWidget *widget, cairo_t *cr, SwPoint at, SwPoint align, const char *text,
              SwOverlayColour colour)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  g_autoptr (PangoAttrList) small = pango_attr_list_new ();
  int width, height;

  pango_attr_list_insert (small, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, small);
  pango_layout_get_pixel_size (layout, &width, &height);
  width += 2 * TAG_PADDING;
  height += TAG_PADDING / 2;

  SwPoint corner = { snap (at.x - width * align.x), snap (at.y - height * align.y) };
  cairo_rectangle (cr, corner.x, corner.y, width, height);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.72);
  cairo_fill (cr);
  cairo_move_to (cr, corner.x + TAG_PADDING, corner.y + 1);
  sw_paint_set_colour (cr, colour, 1);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}
