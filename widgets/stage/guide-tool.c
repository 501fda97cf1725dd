#include <glib/gi18n.h>

#include "model/stage-editor/guides.h"
#include "model/stage-editor/layer-probe.h"
#include "widgets/common/paint.h"
#include "widgets/stage/camera-tools.h"

/* Less than a handle's, since a guide lies across layers that the user also wants to click. */
#define REACH 3
#define TAG_GAP 12

typedef struct
{
  const SwStagePanes *panes;
  gboolean is_dragging;
  SwGuide pressed, moved;
  SwPoint pointer; /* in the widget */
} State;

/* NULL while they are hidden. */
static GArray *
list_shown (const State *state)
{
  return g_settings_get_boolean (state->panes->settings, "show-guides")
             ? sw_stage_list_guides (sw_stage_editor_get_stage (state->panes->editor))
             : NULL;
}

static SwBox
get_widget_box (SwCanvas *canvas)
{
  return sw_canvas_box_to_widget (canvas, sw_canvas_get_visible (canvas));
}

static void
trace (SwCanvas *canvas, cairo_t *cr, SwGuide guide)
{
  SwBox all = get_widget_box (canvas);
  SwPoint at = sw_stage_canvas_from_map (canvas, (SwPoint){ guide.at, guide.at });

  if (guide.axis == SW_X)
    sw_paint_line (cr, (SwPoint){ at.x, all.top }, (SwPoint){ at.x, all.bottom });
  else
    sw_paint_line (cr, (SwPoint){ all.left, at.y }, (SwPoint){ all.right, at.y });
}

static void
draw (SwCanvas *canvas, gpointer data, cairo_t *cr)
{
  State *state = data;
  g_autoptr (GArray) guides = list_shown (state);

  if (!guides || guides->len == 0)
    return;
  for (guint i = 0; i < guides->len; i++)
    {
      SwGuide guide = g_array_index (guides, SwGuide, i);
      gboolean is_held = state->is_dragging && guide.axis == state->pressed.axis
                         && guide.at == state->pressed.at;

      trace (canvas, cr, is_held ? state->moved : guide);
    }
  sw_paint_stroke (cr, SW_OVERLAY_GUIDE);
  if (!state->is_dragging)
    return;

  g_autofree char *place = sw_number_format (state->moved.at);
  sw_paint_tag (GTK_WIDGET (canvas), cr,
                (SwPoint){ state->pointer.x + TAG_GAP, state->pointer.y - TAG_GAP },
                (SwPoint){ 0, 1 }, place, SW_OVERLAY_GUIDE);
  sw_stage_canvas_paint_hint (canvas, cr, _("Drag the guide off the canvas to remove it."));
}

static gboolean
pick (const State *state, SwPoint at, SwGuide *found)
{
  SwCanvas *canvas = state->panes->canvas;
  g_autoptr (GArray) guides = list_shown (state);

  for (guint i = 0; guides && sw_canvas_is_in_mode (canvas, SW_MODE_SELECT) && i < guides->len; i++)
    {
      *found = g_array_index (guides, SwGuide, i);
      if (fabs (sw_guide_locate (state->panes->editor, *found) - sw_point_along (at, found->axis))
          <= REACH / sw_canvas_get_zoom (canvas))
        return TRUE;
    }
  return FALSE;
}

static const char *
hover (SwCanvas *canvas, gpointer state, const SwPointer *pointer)
{
  SwGuide guide;

  if (!pick (state, pointer->at, &guide))
    return NULL;
  return guide.axis == SW_X ? "col-resize" : "row-resize";
}

static gboolean
press (SwCanvas *canvas, gpointer state, const SwPointer *pointer)
{
  return pick (state, pointer->at, &((State *)state)->pressed);
}

static void
drag (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  State *state = data;

  state->is_dragging = TRUE;
  state->moved = sw_guide_through (state->panes->editor, state->pressed.axis, pointer->at);
  state->pointer = sw_canvas_to_widget (canvas, pointer->at);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
}

static void
end (SwCanvas *canvas, gpointer data, const SwPointer *pointer, SwGestureEnd how)
{
  State *state = data;

  state->is_dragging = FALSE;
  if (how == SW_GESTURE_DROPPED)
    sw_guide_move (state->panes->editor, state->pressed,
                   sw_box_contains (get_widget_box (canvas), state->pointer) ? &state->moved
                                                                             : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
}

static void
add (gpointer data, int axis)
{
  const SwStagePanes *panes = ((State *)data)->panes;

  g_settings_set_boolean (panes->settings, "show-guides", TRUE);
  sw_guide_add (panes->editor, axis);
}

static void
remove_all (gpointer data, int unused)
{
  sw_guides_remove_all (((State *)data)->panes->editor);
}

static gboolean
has_guides (gpointer data)
{
  g_autoptr (GArray) guides
      = sw_stage_list_guides (sw_stage_editor_get_stage (((State *)data)->panes->editor));

  return guides->len > 0;
}

// clang-format off
static const SwActionEntry switches[] = {
  { "show-guides", N_("Guides"), .starts_section = TRUE },
};

static const SwActionEntry actions[] = {
  { "add-vertical-guide", N_("Add a Vertical Guide"), NULL, add, .variant = SW_X },
  { "add-horizontal-guide", N_("Add a Horizontal Guide"), NULL, add, .variant = SW_Y },
  { "remove-guides", N_("Remove All Guides"), NULL, remove_all, has_guides },
};
// clang-format on

void
sw_guide_tool_attach (const SwStagePanes *panes)
{
  static const SwTool tool = {
    NULL, sizeof (State), .draw = draw, .hover = hover, .press = press, .drag = drag, .end = end,
  };
  State *state = sw_canvas_add_tool (panes->canvas, &tool);

  state->panes = panes;
  sw_action_set_add (panes->actions, _("Overlays"), switches, G_N_ELEMENTS (switches),
                     panes->settings);
  sw_action_set_add (panes->actions, _("Overlays"), actions, G_N_ELEMENTS (actions), state);
}
