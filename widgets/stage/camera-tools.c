#include "widgets/stage/camera-tools.h"

#include <glib/gi18n.h>

#include "model/stage-editor/camera/gizmo.h"
#include "widgets/common/controls.h"

typedef struct
{
  const SwStagePanes *panes;
  gboolean overview_is_the_modes; /* it came with Camera mode, and goes with it */
} Tools;

static const char *const modes[]
    = { SW_MODE_SELECT, SW_MODE_CAMERA, SW_MODE_PLAYERS, SW_MODE_WALK };

static void
set_mode (gpointer data, int mode)
{
  SwCanvas *canvas = ((Tools *)data)->panes->canvas;

  if (!sw_canvas_is_in_mode (canvas, modes[mode]))
    sw_canvas_set_mode (canvas, modes[mode]);
  gtk_widget_grab_focus (GTK_WIDGET (canvas));
}

static gboolean
is_mode (gpointer data, int mode)
{
  return sw_canvas_is_in_mode (((Tools *)data)->panes->canvas, modes[mode]);
}

static gboolean
has_overview (gpointer data, int unused)
{
  return sw_stage_canvas_get_overview (((Tools *)data)->panes->canvas);
}

/* The map would hide a corner of the overview, or a fighter who walks to the right. */
static void
fold_map (Tools *tools)
{
  sw_camera_map_set_folded (tools->panes->camera_map,
                            has_overview (tools, 0)
                                || sw_canvas_is_in_mode (tools->panes->canvas, SW_MODE_WALK));
}

static void
toggle_overview (gpointer data, int unused)
{
  Tools *tools = data;
  gboolean wanted = !has_overview (tools, 0);

  tools->overview_is_the_modes = FALSE;
  sw_stage_canvas_set_overview (tools->panes->canvas, wanted);
  fold_map (tools);
}

static void
mode_changed_cb (Tools *tools)
{
  gboolean is_camera = sw_canvas_is_in_mode (tools->panes->canvas, SW_MODE_CAMERA);

  if (is_camera ? !has_overview (tools, 0) : tools->overview_is_the_modes)
    {
      toggle_overview (tools, 0);
      tools->overview_is_the_modes = is_camera;
    }
  fold_map (tools);
  sw_action_set_refresh (tools->panes->actions);
}

static void
look_from (gpointer data, int gizmo)
{
  sw_gizmo_look_from (((Tools *)data)->panes->editor, gizmo);
}

static void
settings_changed_cb (Tools *tools)
{
  sw_stage_canvas_set_dimming (tools->panes->canvas,
                               g_settings_get_boolean (tools->panes->settings, "dim-outside"));
  gtk_widget_queue_draw (GTK_WIDGET (tools->panes->canvas));
}

// clang-format off
static const SwActionEntry mode_actions[] = {
  { "mode-select", N_("Select"), "1", set_mode, NULL, is_mode, 0, .on_canvas = TRUE },
  { "mode-camera", N_("Camera"), "2", set_mode, NULL, is_mode, 1, .on_canvas = TRUE },
  { "mode-players", N_("Players"), "3", set_mode, NULL, is_mode, 2, .on_canvas = TRUE },
  { "mode-walk", N_("Test Walk"), "4", set_mode, NULL, is_mode, 3, .on_canvas = TRUE },
};

static const SwActionEntry view_actions[] = {
  { "overview", N_("Overview"), "o", toggle_overview, .is_on = has_overview, .on_canvas = TRUE },
  { "look-top-left", N_("Top Left Corner"), "6", look_from, .variant = SW_GIZMO_TOP_LEFT,
    .on_canvas = TRUE, .starts_section = TRUE },
  { "look-top-right", N_("Top Right Corner"), "7", look_from, .variant = SW_GIZMO_TOP_RIGHT,
    .on_canvas = TRUE },
  { "look-bottom-left", N_("Bottom Left Corner"), "8", look_from, .variant = SW_GIZMO_BOTTOM_LEFT,
    .on_canvas = TRUE },
  { "look-bottom-right", N_("Bottom Right Corner"), "9", look_from,
    .variant = SW_GIZMO_BOTTOM_RIGHT, .on_canvas = TRUE },
  { "look-start", N_("Start Camera"), "0", look_from, .variant = SW_GIZMO_START,
    .on_canvas = TRUE },
};

static const SwActionEntry overlay_actions[] = {
  { "show-fighters", N_("Fighters"), "f", .on_canvas = TRUE },
  { "show-floor", N_("Floor") },
  { "show-bounds", N_("Bounds") },
  { "show-tension", N_("Tension") },
  { "show-margins", N_("Margins and Limits") },
  { "show-camera-map", N_("Camera Map"), NULL,
    .starts_section = TRUE },
  { "dim-outside", N_("Dim Beyond the Screen") },
};
// clang-format on

/* A click lets a toggle out, even where its mode stays. */
static void
keep_pressed_cb (GtkToggleButton *button, Tools *tools)
{
  for (guint mode = 0; mode < G_N_ELEMENTS (modes); mode++)
    if (is_mode (tools, (int)mode)
        && g_str_has_suffix (gtk_actionable_get_action_name (GTK_ACTIONABLE (button)),
                             mode_actions[mode].name))
      gtk_toggle_button_set_active (button, TRUE);
}

static void
add_buttons (Tools *tools)
{
  const SwStagePanes *panes = tools->panes;
  GtkWidget *row = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 0, GTK_STYLE_CLASS_LINKED);

  for (guint mode = 0; mode < G_N_ELEMENTS (modes); mode++)
    {
      GtkWidget *button = sw_action_set_make_button (panes->actions, mode_actions[mode].name, NULL);

      gtk_button_set_relief (GTK_BUTTON (button), GTK_RELIEF_NORMAL);
      gtk_label_set_ellipsize (GTK_LABEL (gtk_bin_get_child (GTK_BIN (button))),
                               PANGO_ELLIPSIZE_END);
      g_signal_connect_after (button, "clicked", G_CALLBACK (keep_pressed_cb), tools);
      gtk_container_add (GTK_CONTAINER (row), button);
    }
  sw_workspace_add (panes->workspace, SW_AREA_TOOLBAR_START, row);
  sw_workspace_add (panes->workspace, SW_AREA_TOOLBAR_END,
                    sw_action_set_make_menu_button (panes->actions, _("Overlays")));
  sw_camera_map_add_button (
      panes->camera_map,
      sw_action_set_make_button (panes->actions, "overview", "zoom-fit-best-symbolic"));
}

SwStandIns *
sw_camera_tools_attach (const SwStagePanes *panes)
{
  GSettings *settings = panes->settings;
  Tools *tools = g_new0 (Tools, 1);
  SwStandIns *stand_ins = sw_stand_ins_attach (panes->canvas, settings);

  *tools = (Tools){ panes };
  sw_workspace_keep (panes->workspace, tools, g_free);
  sw_action_set_add (panes->actions, _("Tools"), mode_actions, G_N_ELEMENTS (mode_actions), tools);
  sw_action_set_add (panes->actions, _("View"), view_actions, G_N_ELEMENTS (view_actions), tools);
  sw_action_set_add (panes->actions, _("Overlays"), overlay_actions,
                     G_N_ELEMENTS (overlay_actions), settings);
  sw_scale_overlays_attach (panes);
  sw_guide_tool_attach (panes);
  add_buttons (tools);
  sw_gizmo_tool_attach (panes, stand_ins);
  sw_walk_tool_attach (panes, stand_ins);

  g_settings_bind (settings, "show-camera-map", panes->camera_map, "visible", G_SETTINGS_BIND_GET);
  sw_widget_follow (panes->canvas, panes->canvas, "mode-changed", mode_changed_cb, tools);
  sw_widget_follow (panes->canvas, settings, "changed", settings_changed_cb, tools);
  settings_changed_cb (tools);
  return stand_ins;
}
