#include <glib/gi18n.h>

#include "model/editor/layer-drag.h"
#include "model/editor/picking.h"
#include "widgets/common/paint.h"
#include "widgets/stage/stage-panes.h"

#define AXIS_ARM 5
#define LARGE_NUDGE 10

typedef struct
{
  SwSectionId picked;
  SwLayerDrag *drag;
} State;

static void
trace_outline (SwCanvas *canvas, cairo_t *cr, const SwDrawItem *item)
{
  SwPoint corners[4];

  sw_draw_item_get_outline (item, corners);
  cairo_new_sub_path (cr);
  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    sw_paint_line_to (cr, sw_canvas_to_widget (canvas, corners[i]));
  cairo_close_path (cr);
}

static void
trace_axis (SwCanvas *canvas, cairo_t *cr, guint layer)
{
  SwStageEditor *editor = sw_stage_canvas_get_editor (canvas);
  SwView view = sw_stage_editor_get_view (editor);
  SwPoint axis = sw_canvas_to_widget (canvas, sw_scene_locate (sw_stage_editor_get_scene (editor),
                                                               sw_stage_editor_get_tick (editor),
                                                               &view, layer));

  sw_paint_line (cr, (SwPoint){ axis.x - AXIS_ARM, axis.y },
                 (SwPoint){ axis.x + AXIS_ARM, axis.y });
  sw_paint_line (cr, (SwPoint){ axis.x, axis.y - AXIS_ARM },
                 (SwPoint){ axis.x, axis.y + AXIS_ARM });
}

static void
draw (SwCanvas *canvas, gpointer state, cairo_t *cr)
{
  SwStageEditor *editor = sw_stage_canvas_get_editor (canvas);
  SwSelection *selection = sw_stage_editor_get_selection (editor);
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  const SwLayer *current = sw_stage_editor_get_current_layer (editor);

  if (!sw_stage_editor_has_selected (editor, SW_SECTION_LAYER))
    return;

  g_autoptr (SwDrawList) list = sw_stage_canvas_place (canvas);
  for (guint i = 0; i < list->n_items; i++)
    if (sw_selection_contains (selection, stage->layers[list->items[i].layer].section->id))
      trace_outline (canvas, cr, &list->items[i]);
  if (current)
    trace_axis (canvas, cr, current - stage->layers);
  sw_paint_stroke (cr, SW_INK_SELECTION);
}

static gboolean
extends (const SwPointer *pointer)
{
  return (pointer->modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
}

static gboolean
press (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  State *state = data;
  SwStageEditor *editor = sw_stage_canvas_get_editor (canvas);
  SwSelection *selection = sw_stage_editor_get_selection (editor);

  if (pointer->is_double_click)
    return FALSE;
  state->picked = sw_pick_layer (editor, pointer->at, (pointer->modifiers & GDK_MOD1_MASK) != 0);
  if (extends (pointer) && state->picked != SW_NO_SECTION)
    sw_selection_toggle (selection, state->picked);
  else if (!extends (pointer) && !sw_selection_contains (selection, state->picked))
    sw_selection_set_one (selection, state->picked);
  return sw_selection_contains (selection, state->picked);
}

static void
drag (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  State *state = data;

  if (!state->drag)
    state->drag = sw_layer_drag_begin (sw_stage_canvas_get_editor (canvas), pointer->pressed_at);
  sw_layer_drag_move (state->drag, pointer->at);
}

static void
end (SwCanvas *canvas, gpointer data, const SwPointer *pointer, SwGestureEnd how)
{
  State *state = data;

  if (state->drag)
    sw_layer_drag_end (g_steal_pointer (&state->drag), how == SW_GESTURE_DROPPED);
  else if (how == SW_GESTURE_CLICKED && !extends (pointer))
    sw_selection_set_one (sw_stage_editor_get_selection (sw_stage_canvas_get_editor (canvas)),
                          state->picked);
}

static const SwTool tool = {
  .mode = SW_MODE_SELECT,
  .state_size = sizeof (State),
  .draw = draw,
  .press = press,
  .drag = drag,
  .end = end,
};

static void
pick_neighbour (gpointer editor, int step)
{
  sw_pick_neighbour (editor, step);
}

static void
select_nothing (gpointer editor, int unused)
{
  sw_selection_set_one (sw_stage_editor_get_selection (editor), SW_NO_SECTION);
}

static void
nudge_across (gpointer editor, int pixels)
{
  sw_nudge_layers (editor, pixels, 0);
}

static void
nudge_down (gpointer editor, int pixels)
{
  sw_nudge_layers (editor, 0, pixels);
}

static gboolean
has_layers (gpointer editor)
{
  return sw_stage_editor_has_selected (editor, SW_SECTION_LAYER);
}

#define NUDGE(name, label, keys, function, pixels)                                                 \
  {                                                                                                \
    name, label, keys, function, has_layers, .variant = (pixels), .on_canvas = TRUE                \
  }

static const SwVerb selecting_verbs[] = {
  { "next-layer", N_("Next Layer"), "Page_Down", pick_neighbour, .variant = 1, .on_canvas = TRUE },
    { "previous-layer",
      N_("Previous Layer"), "Page_Up", pick_neighbour, .variant = -1, .on_canvas = TRUE },
      { "select-none", N_("Select None"), "<Primary><Shift>a", select_nothing },
    };

static const SwVerb nudging_verbs[] = {
  NUDGE ("nudge-left", N_("Nudge Left"), "Left", nudge_across, -1),
         NUDGE ("nudge-right", N_("Nudge Right"), "Right", nudge_across, 1),
                NUDGE ("nudge-up", N_("Nudge Up"), "Up", nudge_down, -1),
                       NUDGE ("nudge-down", N_("Nudge Down"), "Down", nudge_down, 1),
                              NUDGE ("shove-left", NULL, "<Shift>Left", nudge_across, -LARGE_NUDGE),
                              NUDGE ("shove-right", NULL, "<Shift>Right", nudge_across,
                                     LARGE_NUDGE),
                              NUDGE ("shove-up", NULL, "<Shift>Up", nudge_down, -LARGE_NUDGE),
                              NUDGE ("shove-down", NULL, "<Shift>Down", nudge_down, LARGE_NUDGE),
                };

void
sw_select_tool_attach (const SwStagePanes *panes)
{
  sw_canvas_add_tool (panes->canvas, &tool);
  sw_verbs_add (panes->verbs, _("Select"), selecting_verbs, G_N_ELEMENTS (selecting_verbs),
                                 panes->editor);
  sw_verbs_add (panes->verbs, _("Arrange"), nudging_verbs, G_N_ELEMENTS (nudging_verbs),
                                 panes->editor);
}
