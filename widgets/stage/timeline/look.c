#include "widgets/stage/timeline/look.h"

#include <glib/gi18n.h>

#include "model/common/clock.h"
#include "widgets/common/paint.h"

void
sw_look_set_accent (GtkWidget *widget, cairo_t *cr, double alpha)
{
  sw_paint_set_named (widget, cr, "timeline_accent", alpha);
}

void
sw_look_fill (cairo_t *cr, SwBox box)
{
  cairo_rectangle (cr, box.left, box.top, box.right - box.left, box.bottom - box.top);
  cairo_fill (cr);
}

void
sw_look_rounded_path (cairo_t *cr, SwBox box, double radius)
{
  radius = MIN (radius, (box.right - box.left) / 2);
  cairo_new_sub_path (cr);
  cairo_arc (cr, box.right - radius, box.top + radius, radius, -G_PI_2, 0);
  cairo_arc (cr, box.right - radius, box.bottom - radius, radius, 0, G_PI_2);
  cairo_arc (cr, box.left + radius, box.bottom - radius, radius, G_PI_2, G_PI);
  cairo_arc (cr, box.left + radius, box.top + radius, radius, G_PI, -G_PI_2);
  cairo_close_path (cr);
}

double
sw_look_write (GtkWidget *widget, cairo_t *cr, SwBox box, const char *text, guint style)
{
  double room = box.right - box.left;

  if (room < 8)
    return box.left;

  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width, height;

  if (style & SW_TEXT_SMALL)
    pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  if (style & SW_TEXT_BOLD)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_width (layout, (int)room * PANGO_SCALE);
  if (!(style & SW_TEXT_WRAPPED))
    pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  if (style & SW_TEXT_WHOLE && pango_layout_is_ellipsized (layout))
    return box.left;

  pango_layout_get_pixel_size (layout, &width, &height);
  box.left += style & SW_TEXT_CENTRED ? (room - width) / 2 : 0;
  cairo_move_to (cr, (int)box.left, (int)(box.top + box.bottom - height) / 2.0);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  return box.left + width;
}

char *
sw_look_describe_duration (gint64 ticks)
{
  int count = (int)MIN (ticks, G_MAXINT);

  /* Translators: a length of time, in ticks and in seconds. */
  return g_strdup_printf (ngettext ("%d tick · %.2f s", "%d ticks · %.2f s", count), count,
                          (double)ticks / SW_TICKS_PER_SECOND);
}
