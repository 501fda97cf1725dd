#include <glib/gi18n.h>

#include "widgets/common/paint.h"
#include "widgets/stage/layer-tools.h"

/* In the order of SwDragFlags. */
static const char *const keys[] = { "snap-to-pixels", "snap-to-guides", "snap-to-layers" };

SwDragFlags
sw_snapping_get_flags (GSettings *settings, const SwPointer *pointer)
{
  SwDragFlags flags = pointer->modifiers & GDK_SHIFT_MASK ? SW_DRAG_MODIFIED : 0;

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    flags |= g_settings_get_boolean (settings, keys[i]) ? SW_BIT (i) : 0;
  if ((flags & SW_DRAG_SCREEN) && g_settings_get_boolean (settings, "show-guides"))
    flags |= SW_DRAG_GUIDES;
  return pointer->modifiers & GDK_CONTROL_MASK ? flags & ~SW_DRAG_SNAPS : flags;
}

double
sw_snapping_get_reach (SwCanvas *canvas)
{
  return SW_HANDLE_REACH / sw_canvas_get_zoom (canvas);
}

void
sw_snapping_draw (SwCanvas *canvas, cairo_t *cr, SwPoint lines)
{
  SwBox all = sw_canvas_box_to_widget (canvas, sw_canvas_get_visible (canvas));
  SwPoint at = sw_canvas_to_widget (canvas, lines);

  if (sw_is_given (lines.x))
    sw_paint_line (cr, (SwPoint){ at.x, all.top }, (SwPoint){ at.x, all.bottom });
  if (sw_is_given (lines.y))
    sw_paint_line (cr, (SwPoint){ all.left, at.y }, (SwPoint){ all.right, at.y });
  sw_paint_stroke (cr, SW_OVERLAY_MOTION);
}

static const SwActionEntry actions[] = {
  { "snap-to-pixels", N_("Snap to Pixels") },
  { "snap-to-guides", N_("Snap to Floor, Screen and Guides") },
  { "snap-to-layers", N_("Snap to Layers") },
};

void
sw_snapping_attach (const SwStagePanes *panes)
{
  sw_action_set_add (panes->actions, _("Snapping"), actions, G_N_ELEMENTS (actions),
                     panes->settings);
}
