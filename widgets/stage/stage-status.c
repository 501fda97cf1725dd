#include <glib/gi18n.h>

#include "widgets/common/controls.h"
#include "widgets/stage/stage-panes.h"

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
      g_autofree char *place = sw_pair_format (
          (double[]){ floor ((pointer.x - view.width / 2.0) / unit), floor (pointer.y / unit) }, 0);

      g_string_append (status, " · ");
      /* Translators: the status bar; %s is a position such as “112, 180”. */
      g_string_append_printf (status, _("pointer %s"), place);
    }
  sw_workspace_set_status (panes->workspace, status->str);
}

void
sw_stage_status_attach (const SwStagePanes *panes)
{
  sw_widget_follow (panes->canvas, panes->canvas, "pointer-moved", show_status, panes);
  sw_widget_follow (panes->canvas, panes->editor, "view-changed", show_status, panes);
  sw_widget_follow (panes->canvas, panes->editor, "stage-changed", show_status, panes);
  show_status (panes);
}
