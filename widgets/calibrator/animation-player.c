#include <glib/gi18n.h>

#include "model/calibration/paint.h"
#include "model/signals.h"
#include "widgets/calibrator/animation-parts.h"
#include "widgets/common/controls.h"

#define PLAYER_WIDTH 300

static void
draw_side (cairo_t *cr, SwCalibrator *calibrator, SwSide side, double scale)
{
  const SwCalibration *calibration = sw_calibrator_get_calibration (calibrator);
  const SwAnimation *animation = sw_calibrator_get_animation (calibrator);
  int step = sw_clock_get_tick (sw_calibrator_get_clock (calibrator));
  SwCell cell = sw_animation_get_cell (animation, side, step);

  if (cell == SW_CELL_NONE)
    return;

  SwCellFrame frame = sw_animation_get_frame (animation, calibration, cell);
  SwPoint anchor = sw_cell_frame_get_anchor (&frame, &calibration->common);

  cairo_scale (cr, scale, scale);
  sw_paint_step (cr, animation, calibration, sw_calibrator_get_sheet (calibrator), side, step);
  cairo_translate (cr, -anchor.x, -anchor.y);
  if (sw_calibrator_get_aids (calibrator).shows[SW_AID_HITBOX])
    sw_paint_tinted_box (cr, sw_cell_frame_get_hitbox (&frame, &calibration->common),
                         frame.has_offsets ? sw_cell_frame_get_tint (&frame) : SW_TINT_FAULTY,
                         1 / scale);
}

static gboolean
draw_cb (GtkWidget *widget, cairo_t *cr, SwCalibrator *calibrator)
{
  const SwAnimation *animation = sw_calibrator_get_animation (calibrator);
  int width = gtk_widget_get_allocated_width (widget),
      height = gtk_widget_get_allocated_height (widget);

  if (!animation)
    return GDK_EVENT_PROPAGATE;

  SwBox extent = sw_animation_get_extent (animation, sw_calibrator_get_calibration (calibrator),
                                          sw_calibrator_get_sheet (calibrator));
  double scale
      = MIN (width / 2.0 / (extent.right - extent.left), height / (extent.bottom - extent.top));

  scale = scale > 1 ? floor (scale * 2) / 2 : scale; /* halves are exact on doubled pixels */

  double ground = round ((height - (extent.top + extent.bottom) * scale) / 2);

  sw_paint_set_tint (cr, SW_TINT_BACKDROP, 1);
  cairo_paint (cr);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.3);
  cairo_rectangle (cr, 0, ground, width, height - ground);
  cairo_fill (cr);
  for (SwSide side = 0; side < SW_N_SIDES; side++)
    {
      cairo_save (cr);
      cairo_translate (cr, round (width * (2 * side + 1) / 4.0), ground);
      draw_side (cr, calibrator, side, scale);
      cairo_restore (cr);
    }
  return GDK_EVENT_PROPAGATE;
}

GtkWidget *
sw_animation_player_new (SwCalibrator *calibrator)
{
  GtkWidget *player
      = g_object_new (GTK_TYPE_DRAWING_AREA, "width-request", PLAYER_WIDTH, "visible", TRUE, NULL);

  sw_widget_describe (player, _("Preview"),
                      _("Both sides, placed by their hitboxes as in the game"));
  g_signal_connect_object (player, "draw", G_CALLBACK (draw_cb), calibrator, 0);
  sw_signal_follow (calibrator, "changed", gtk_widget_queue_draw, player);
  sw_signal_follow (sw_calibrator_get_clock (calibrator), "ticked", gtk_widget_queue_draw, player);
  return player;
}
