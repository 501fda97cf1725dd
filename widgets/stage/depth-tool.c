#include <glib/gi18n.h>

#include "model/stage-editor/depth.h"
#include "model/stage-editor/floor.h"
#include "widgets/common/notices.h"
#include "widgets/stage/layer-tools.h"

/* The dragging itself is the select tool's. */
static void
draw (SwCanvas *canvas, gpointer state, cairo_t *cr)
{
  const char *hint = sw_depth_can_be_seen (sw_stage_canvas_get_editor (canvas))
                         ? _("Drag a layer to where it should be seen from this camera")
                         : _("Move the camera away from its start, then drag a layer");

  sw_stage_canvas_paint_hint (canvas, cr, hint);
}

static const SwTool tool = { .mode = SW_MODE_DEPTH, .draw = draw };

static gboolean
is_on (gpointer data, int unused)
{
  const SwStagePanes *panes = data;

  return g_str_equal (sw_canvas_get_mode (panes->canvas), SW_MODE_DEPTH);
}

static void
toggle (gpointer data, int unused)
{
  const SwStagePanes *panes = data;
  gboolean was_on = is_on (data, 0);

  sw_canvas_set_mode (panes->canvas, was_on ? SW_MODE_SELECT : SW_MODE_DEPTH);
  if (was_on)
    sw_stage_editor_set_camera (panes->editor, NULL);
  else if (!sw_depth_can_be_seen (panes->editor))
    sw_depth_look_aside (panes->editor);
}

static void
fit_to_art (gpointer data, int unused)
{
  const SwStagePanes *panes = data;

  if (!sw_depth_fit_to_art (panes->editor))
    sw_toast_show (GTK_WIDGET (panes->canvas),
                   _("The art sets no limit here: no hidden edge of it can scroll into view."));
}

static void
match_floor (gpointer data, int unused)
{
  sw_floor_match_pace (((const SwStagePanes *)data)->editor);
}

// clang-format off
static const SwActionEntry actions[] = {
  { "delta-by-eye", N_("Delta by Eye"), "e", toggle, NULL, is_on, .on_canvas = TRUE },
  { "delta-by-art", N_("As Far as the Art Allows"), NULL, fit_to_art, sw_layer_tools_has_editable },
  { "delta-by-floor", N_("Moves with the Floor"), NULL, match_floor, sw_layer_tools_has_editable },
};
// clang-format on

void
sw_depth_tool_attach (const SwStagePanes *panes)
{
  sw_canvas_add_tool (panes->canvas, &tool);
  sw_action_set_add (panes->actions, _("Depth"), actions, G_N_ELEMENTS (actions), (gpointer)panes);
  sw_workspace_add (panes->workspace, SW_AREA_TOOLBAR_START,
                    sw_action_set_make_short_button (panes->actions, "delta-by-eye", _("Depth")));
}
