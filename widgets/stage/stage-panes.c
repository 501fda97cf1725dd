#include "widgets/stage/stage-panes.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/stage-editor/advice.h"
#include "widgets/common/controls.h"

static void
show_status (const SwStagePanes *panes)
{
  SwView view = sw_stage_editor_get_view (panes->editor);
  g_autofree char *camera = sw_pair_format ((double[]){ view.camera.x, view.camera.y }, 1);
  g_autofree char *zoom = sw_number_format (sw_number_round (view.camera.zoom, 2));
  g_autoptr (GString) status = g_string_new (NULL);
  SwPoint pointer;

  /* Translators: the status bar; a position such as “-84, 0”, then a number. */
  g_string_printf (status, _("Camera %s · zoom %s"), camera, zoom);
  if (sw_canvas_get_pointer (panes->canvas, &pointer))
    {
      /* In stage units from the top centre, like a layer's start. */
      double unit = (double)view.width
                    / sw_stage_get_start_view (sw_stage_editor_get_stage (panes->editor)).width;
      g_autofree char *position = sw_pair_format (
          (double[]){ floor ((pointer.x - view.width / 2.0) / unit), floor (pointer.y / unit) }, 0);

      g_string_append (status, " · ");
      /* Translators: the status bar; %s is a position such as “112, 180”. */
      g_string_append_printf (status, _("pointer %s"), position);
    }
  sw_workspace_set_status (panes->workspace, status->str);
}

static void
build_status (const SwStagePanes *panes)
{
  sw_widget_follow (panes->canvas, panes->canvas, "pointer-moved", show_status, panes);
  sw_widget_follow (panes->canvas, panes->editor, "view-changed", show_status, panes);
  sw_widget_follow (panes->canvas, panes->editor, "stage-changed", show_status, panes);
  show_status (panes);
}

static void
choose_manual_page (SwCanvas *canvas)
{
  const char *mode = sw_canvas_get_mode (canvas);
  gboolean is_for_layers = g_str_equal (mode, SW_MODE_SELECT) || g_str_equal (mode, SW_MODE_DEPTH);

  sw_widget_set_manual_page (canvas, is_for_layers ? "window" : "camera-and-players");
}

void
sw_stage_panes_build (SwStagePanes *panes)
{
  panes->canvas = sw_stage_canvas_new (panes->editor);
  panes->camera_map = sw_camera_map_new (panes->editor);
  panes->layer_list = sw_layer_list_new (panes->editor);

  sw_canvas_set_mode (panes->canvas, SW_MODE_SELECT);
  sw_action_set_listen (panes->actions, GTK_WIDGET (panes->canvas));
  sw_workspace_add (panes->workspace, SW_AREA_CANVAS, GTK_WIDGET (panes->canvas));
  sw_workspace_add (panes->workspace, SW_AREA_CANVAS, GTK_WIDGET (panes->camera_map));
  sw_workspace_add_tab (panes->workspace, SW_TABS_SIDE, GTK_WIDGET (panes->layer_list),
                        _("Layers"), "layers");
  sw_stage_inspector_attach (panes);
  build_status (panes);
  sw_widget_set_manual_page (gtk_widget_get_parent (GTK_WIDGET (panes->form_view)), "keys");
  g_signal_connect (panes->canvas, "mode-changed", G_CALLBACK (choose_manual_page), NULL);

  sw_signal_follow (panes->editor, "stage-changed", sw_action_set_refresh, panes->actions);
  sw_signal_follow (panes->editor, "view-changed", sw_action_set_refresh, panes->actions);
  sw_signal_follow (sw_stage_editor_get_selection (panes->editor), "changed", sw_action_set_refresh,
                    panes->actions);
  sw_signal_follow (sw_stage_editor_get_clock (panes->editor), "changed", sw_action_set_refresh,
                    panes->actions);
}

void
sw_stage_panes_add_source (SwStagePanes *panes)
{
  SwStageEditor *editor = panes->editor;

  panes->source = sw_source_pane_attach (
      panes->workspace, panes->actions, sw_stage_editor_get_document (editor),
      sw_stage_editor_get_selection (editor), sw_stage_editor_get_problems (editor),
      (SwAdviser){ &sw_stage_source_format, editor });
}
