#include "widgets/stage/compare.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "widgets/common/controls.h"

typedef enum
{
  COMPARING,
  SIDE_BY_SIDE,
  WIPE,
  MARKING,
} Setting;

static gboolean
is_on (gpointer comparison, int setting)
{
  SwCompareSettings settings = sw_comparison_get_settings (comparison);

  if (setting == COMPARING || setting == MARKING)
    return setting == COMPARING ? settings.is_on : settings.marks_pixels;
  return settings.is_wipe == (setting == WIPE);
}

static void
toggle (gpointer comparison, int setting)
{
  SwCompareSettings settings = sw_comparison_get_settings (comparison);

  if (setting == COMPARING)
    settings.is_on = !settings.is_on;
  else if (setting == MARKING)
    settings.marks_pixels = !settings.marks_pixels;
  else
    settings.is_wipe = setting == WIPE;
  sw_comparison_set_settings (comparison, settings);
}

static gboolean
is_comparing (gpointer comparison)
{
  return is_on (comparison, COMPARING);
}

// clang-format off
static const SwActionEntry actions[] = {
  { "compare", N_("Compare Engines"), "<Primary><Shift>k", toggle, NULL, is_on, COMPARING,
    .starts_section = TRUE },
  { "compare-beside", N_("Side by Side"), NULL, toggle, is_comparing, is_on, SIDE_BY_SIDE },
  { "compare-wipe", N_("Wipe"), NULL, toggle, is_comparing, is_on, WIPE },
  { "compare-marks", N_("Mark Differences"), NULL, toggle, is_comparing, is_on, MARKING },
};
// clang-format on

/* The tab is there only while it has something to say. */
static void
show_pane_cb (SwComparison *comparison, GtkWidget *pane)
{
  if (gtk_widget_get_visible (pane) == is_comparing (comparison))
    return;
  gtk_widget_set_visible (pane, is_comparing (comparison));
  if (is_comparing (comparison))
    sw_workspace_show_tab (pane);
}

void
sw_compare_attach (const SwStagePanes *panes)
{
  g_autoptr (SwComparison) comparison = sw_comparison_new (panes->editor);

  sw_compare_tool_add (panes->canvas, comparison);
  sw_action_set_add (panes->actions, _("View"), actions, G_N_ELEMENTS (actions), comparison);
  sw_workspace_add (panes->workspace, SW_AREA_TOOLBAR_END,
                    sw_action_set_make_button (panes->actions, "compare", "view-dual-symbolic"));

  GtkWidget *pane = sw_compare_pane_new (panes, comparison);
  gtk_widget_hide (pane);
  sw_workspace_add_tab (panes->workspace, SW_TABS_BOTTOM, pane, _("Differences"));
  g_signal_connect_object (comparison, "changed", G_CALLBACK (show_pane_cb), pane, 0);
  sw_signal_follow (comparison, "changed", gtk_widget_queue_draw, panes->canvas);
}
