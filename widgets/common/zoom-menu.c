#include "widgets/common/zoom-menu.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/common/viewport.h"
#include "widgets/common/controls.h"

static void
fit (gpointer canvas, int unused)
{
  sw_canvas_fit (canvas);
}

static void
step (gpointer canvas, int direction)
{
  sw_canvas_set_zoom (canvas, sw_zoom_get_next (sw_canvas_get_zoom (canvas), direction));
}

static void
show_actual_size (gpointer canvas, int unused)
{
  sw_canvas_set_zoom (canvas, 1);
}

static const SwActionEntry actions_table[] = {
  { "zoom-in", N_("Zoom In"), "<Primary>plus", step, .variant = 1 },
  { "zoom-in-unshifted", NULL, "<Primary>equal", step, .variant = 1 },
  { "zoom-out", N_("Zoom Out"), "<Primary>minus", step, .variant = -1 },
  { "zoom-fit", N_("Fit in Window"), "<Primary>0", fit },
  { "zoom-actual", N_("Actual Size"), "<Primary>1", show_actual_size },
};

static void
show_zoom (SwCanvas *canvas, GtkWidget *button)
{
  g_autofree char *text = g_strdup_printf ("%.0f%%", round (sw_canvas_get_zoom (canvas) * 100));

  sw_menu_button_set_text (button, text);
}

GtkWidget *
sw_zoom_menu_new (SwCanvas *canvas, SwActionSet *actions)
{
  sw_action_set_add (actions, _("Zoom"), actions_table, G_N_ELEMENTS (actions_table), canvas);

  GtkWidget *button = sw_action_set_make_menu_button (actions, _("Zoom"));
  g_signal_connect_object (canvas, "zoom-changed", G_CALLBACK (show_zoom), button, 0);
  show_zoom (canvas, button);
  return button;
}
