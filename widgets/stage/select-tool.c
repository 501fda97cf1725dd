#include <glib/gi18n.h>

#include "model/stage-editor/layer-drag.h"
#include "model/stage-editor/layer-probe.h"
#include "model/stage-editor/picking.h"
#include "model/stage-edits/layers.h"
#include "model/stage/links.h"
#include "widgets/common/paint.h"
#include "widgets/stage/layer-tools.h"

#define AXIS_ARM 5
#define LARGE_NUDGE 10
#define BAND_OPACITY 0.15

typedef struct
{
  const SwStagePanes *panes;
  SwSectionId picked;
  SwSectionId last_on_top; /* the last layer that was chosen just by being on top */

  SwLayerDrag *drag;
  SwPoint lines;

  gboolean makes_band;
  GArray *kept; /* the selection before the band */
  SwBox band;
} State;

static void
trace_bounds (SwCanvas *canvas, cairo_t *cr, const SwLayer *layer, gboolean with_axis)
{
  SwLayerProbe probe = sw_layer_probe_take (sw_stage_canvas_get_editor (canvas), NULL, layer);
  SwLayerBounds bounds = sw_layer_probe_measure (&probe);
  SwPoint axis = sw_canvas_to_widget (canvas, bounds.axis);

  if (bounds.has_art
      && sw_box_overlaps (sw_layer_bounds_get_box (&bounds), sw_canvas_get_visible (canvas)))
    {
      cairo_new_sub_path (cr);
      for (guint i = 0; i < G_N_ELEMENTS (bounds.corners); i++)
        sw_paint_line_to (cr, sw_canvas_to_widget (canvas, bounds.corners[i]));
      cairo_close_path (cr);
    }
  if (with_axis)
    {
      sw_paint_line (cr, (SwPoint){ axis.x - AXIS_ARM, axis.y },
                     (SwPoint){ axis.x + AXIS_ARM, axis.y });
      sw_paint_line (cr, (SwPoint){ axis.x, axis.y - AXIS_ARM },
                     (SwPoint){ axis.x, axis.y + AXIS_ARM });
    }
  sw_paint_stroke (cr, SW_OVERLAY_SELECTION);
}

static void
invite (SwCanvas *canvas, cairo_t *cr)
{
  SwView view = sw_stage_editor_get_view (sw_stage_canvas_get_editor (canvas));

  sw_paint_tag (GTK_WIDGET (canvas), cr,
                sw_canvas_to_widget (canvas, (SwPoint){ view.width / 2.0, view.height / 4.0 }),
                (SwPoint){ 0.5, 0.5 },
                _("Add a layer with the + below the list, or drop a picture here"),
                SW_OVERLAY_GUIDE);
}

static gboolean
sets_delta (SwCanvas *canvas)
{
  return g_str_equal (sw_canvas_get_mode (canvas), SW_MODE_DEPTH);
}

static void
draw (SwCanvas *canvas, gpointer data, cairo_t *cr)
{
  State *state = data;
  SwStageEditor *editor = sw_stage_canvas_get_editor (canvas);
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  const SwLayer *current = sw_stage_editor_get_current_layer (editor);
  g_autoptr (GArray) ids = sw_stage_editor_list_selected (editor, SW_SECTION_LAYER);

  for (guint i = 0; i < ids->len; i++)
    {
      const SwLayer *layer = sw_stage_get_listed_layer (stage, ids, i);

      trace_bounds (canvas, cr, layer, layer == current);
    }
  if (stage->n_layers == 0)
    invite (canvas, cr);
  if (state->kept)
    {
      sw_paint_box_path (cr, sw_canvas_box_to_widget (canvas, state->band));
      sw_paint_set_colour (cr, SW_OVERLAY_SELECTION, BAND_OPACITY);
      cairo_fill_preserve (cr);
      sw_paint_stroke (cr, SW_OVERLAY_SELECTION);
    }
  if (state->drag && current)
    {
      sw_snapping_draw (canvas, cr, state->lines);
      sw_layer_tools_draw_value (
          canvas, cr, sets_delta (canvas) ? sw_layer_get_delta_owner (stage, current) : current,
          sw_stage_key (SW_SECTION_LAYER, sets_delta (canvas) ? "delta" : "start"));
    }
}

static gboolean
extends (const SwPointer *pointer)
{
  return (pointer->modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
}

/* A layer that was chosen on purpose, in the list or with Alt, can be dragged from under others. */
static gboolean
grips_selection (SwStageEditor *editor, const State *state, SwPoint point)
{
  SwSelection *selection = sw_stage_editor_get_selection (editor);
  gboolean is_casual = sw_selection_count (selection) == 1
                       && sw_selection_get_current (selection) == state->last_on_top;

  return !is_casual && sw_pick_is_on_selection (editor, point);
}

/* With Alt it is the one layer, even in a closed folder. */
static void
select_picked (const State *state, const SwPointer *pointer)
{
  if (pointer->modifiers & GDK_MOD1_MASK)
    sw_selection_set_one (sw_stage_editor_get_selection (state->panes->editor), state->picked);
  else
    sw_layer_list_pick (state->panes->layer_list, state->picked);
}

static gboolean
press (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  State *state = data;
  SwStageEditor *editor = sw_stage_canvas_get_editor (canvas);
  gboolean goes_under = (pointer->modifiers & GDK_MOD1_MASK) != 0;

  if (pointer->is_double_click)
    return FALSE;
  state->picked = sw_pick_layer (editor, pointer->at, goes_under);
  gboolean grips = !goes_under && grips_selection (editor, state, pointer->at);
  state->makes_band = extends (pointer) || (!grips && state->picked == SW_NO_SECTION);
  if (!extends (pointer) && !grips)
    {
      select_picked (state, pointer);
      state->last_on_top = goes_under ? SW_NO_SECTION : state->picked;
    }
  return TRUE;
}

static void
stretch_band (SwStageEditor *editor, State *state, const SwPointer *pointer)
{
  SwSelection *selection = sw_stage_editor_get_selection (editor);
  SwPoint a = pointer->pressed_at, b = pointer->at;

  if (!state->kept)
    state->kept = sw_stage_editor_list_selected (editor, SW_SECTION_LAYER);
  state->band = (SwBox){ fmin (a.x, b.x), fmin (a.y, b.y), fmax (a.x, b.x), fmax (a.y, b.y) };

  g_autoptr (GArray) ids = sw_pick_layers_within (editor, state->band);
  g_array_prepend_vals (ids, state->kept->data, state->kept->len);
  sw_selection_set (selection, (SwSectionId *)ids->data, ids->len);
}

static void
drag (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  State *state = data;
  SwStageEditor *editor = sw_stage_canvas_get_editor (canvas);

  if (state->makes_band)
    {
      stretch_band (editor, state, pointer);
      return;
    }
  if (!state->drag)
    state->drag = sw_layer_drag_begin (editor, sets_delta (canvas) ? SW_DRAG_DELTA : SW_DRAG_START,
                                       pointer->pressed_at, sw_snapping_get_reach (canvas));
  state->lines = sw_layer_drag_move (state->drag, pointer->at,
                                     sw_snapping_get_flags (state->panes->settings, pointer));
}

static void
click (SwSelection *selection, State *state, const SwPointer *pointer)
{
  if (!extends (pointer))
    select_picked (state, pointer);
  else if (state->picked != SW_NO_SECTION)
    sw_selection_toggle (selection, state->picked);
  state->last_on_top = pointer->modifiers & GDK_MOD1_MASK ? SW_NO_SECTION : state->picked;
}

static void
end (SwCanvas *canvas, gpointer data, const SwPointer *pointer, SwGestureEnd how)
{
  State *state = data;
  SwSelection *selection = sw_stage_editor_get_selection (sw_stage_canvas_get_editor (canvas));
  g_autoptr (GArray) kept = g_steal_pointer (&state->kept);

  if (state->drag)
    sw_layer_drag_end (g_steal_pointer (&state->drag), how == SW_GESTURE_DROPPED);
  else if (how == SW_GESTURE_CLICKED)
    click (selection, state, pointer);
  else if (kept && how == SW_GESTURE_CANCELLED)
    sw_selection_set (selection, (SwSectionId *)kept->data, kept->len);
}

static const SwTool tools[] = {
  { SW_MODE_SELECT, sizeof (State), .draw = draw, .press = press, .drag = drag, .end = end },
  { SW_MODE_DEPTH, sizeof (State), .draw = draw, .press = press, .drag = drag, .end = end },
};

static void
pick_neighbour (gpointer editor, int step)
{
  sw_pick_neighbour (editor, step);
}

static void
select_all (gpointer editor, int unused)
{
  g_autoptr (GArray) ids
      = sw_pick_layers_within (editor, (SwBox){ -INFINITY, -INFINITY, INFINITY, INFINITY });

  sw_selection_set (sw_stage_editor_get_selection (editor), (SwSectionId *)ids->data, ids->len);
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

// clang-format off
#define NUDGE(name, label, keys, function, pixels) \
  { name, label, keys, function, has_layers, .variant = (pixels), .on_canvas = TRUE }

static const SwActionEntry selecting_actions[] = {
  { "next-layer", N_("Next Layer"), "Page_Down", pick_neighbour, .variant = 1, .on_canvas = TRUE },
  { "previous-layer", N_("Previous Layer"), "Page_Up", pick_neighbour, .variant = -1,
    .on_canvas = TRUE },
  { "select-all-layers", N_("Select All Layers"), "<Primary>a", select_all, .on_canvas = TRUE },
  { "select-none", N_("Select None"), "<Primary><Shift>a", select_nothing },
};

static const SwActionEntry nudging_actions[] = {
  NUDGE ("nudge-left", N_("Nudge Left"), "Left", nudge_across, -1),
  NUDGE ("nudge-right", N_("Nudge Right"), "Right", nudge_across, 1),
  NUDGE ("nudge-up", N_("Nudge Up"), "Up", nudge_down, -1),
  NUDGE ("nudge-down", N_("Nudge Down"), "Down", nudge_down, 1),
  NUDGE ("shove-left", NULL, "<Shift>Left", nudge_across, -LARGE_NUDGE),
  NUDGE ("shove-right", NULL, "<Shift>Right", nudge_across, LARGE_NUDGE),
  NUDGE ("shove-up", NULL, "<Shift>Up", nudge_down, -LARGE_NUDGE),
  NUDGE ("shove-down", NULL, "<Shift>Down", nudge_down, LARGE_NUDGE),
};
// clang-format on

void
sw_select_tool_attach (const SwStagePanes *panes)
{
  for (guint i = 0; i < G_N_ELEMENTS (tools); i++)
    ((State *)sw_canvas_add_tool (panes->canvas, &tools[i]))->panes = panes;
  sw_action_set_add (panes->actions, _("Select"), selecting_actions,
                     G_N_ELEMENTS (selecting_actions), panes->editor);
  sw_action_set_add (panes->actions, _("Arrange"), nudging_actions, G_N_ELEMENTS (nudging_actions),
                     panes->editor);
}
