#include "model/stage-editor/handles.h"
#include "widgets/common/paint.h"
#include "widgets/stage/layer-tools.h"

#define N_BOARDS 5

typedef struct
{
  GSettings *settings;
  SwHandle held;
  SwSectionId layer; /* whose handle it is */
  gboolean is_hovering;
  SwHandleDrag *drag;
  SwPoint lines;
} State;

static const SwOverlayColour colours[] = {
  [SW_HANDLE_SCALE] = SW_OVERLAY_SELECTION,
  [SW_HANDLE_SPACING] = SW_OVERLAY_MOTION,
  [SW_HANDLE_WINDOW] = SW_OVERLAY_WARNING,
  [SW_HANDLE_PARALLAX] = SW_OVERLAY_PLAYERS,
};

static GArray *
list_handles (SwCanvas *canvas, const State *state)
{
  return sw_handles_list (sw_stage_canvas_get_editor (canvas), sw_snapping_get_reach (canvas),
                          state->drag ? &state->held : NULL);
}

/* The window's outline, or a fan of floorboards, through the handles on their corners. */
static void
draw_outlines (SwCanvas *canvas, cairo_t *cr, const GArray *handles, SwHandleKind kind)
{
  SwLayerBounds frame = { FALSE };

  for (guint i = 0; i < handles->len; i++)
    {
      const SwHandle *handle = &g_array_index (handles, SwHandle, i);

      if (handle->kind != kind || handle->part.x == 0.5 || handle->part.y == 0.5)
        continue;
      frame.has_art = TRUE;
      frame.corners[(int)(handle->part.y == 0 ? handle->part.x : 3 - handle->part.x)]
          = sw_canvas_to_widget (canvas, handle->at);
    }
  if (frame.has_art && kind == SW_HANDLE_WINDOW)
    sw_paint_box_path (cr, sw_layer_bounds_get_box (&frame));
  for (int i = 0; frame.has_art && kind == SW_HANDLE_PARALLAX && i < N_BOARDS; i++)
    sw_paint_line (cr, sw_layer_bounds_locate (&frame, (SwPoint){ i / (N_BOARDS - 1.0), 0 }),
                   sw_layer_bounds_locate (&frame, (SwPoint){ i / (N_BOARDS - 1.0), 1 }));
  sw_paint_stroke (cr, colours[kind]);
}

static void
draw (SwCanvas *canvas, gpointer data, cairo_t *cr)
{
  State *state = data;
  const SwLayer *layer = sw_stage_editor_get_current_layer (sw_stage_canvas_get_editor (canvas));
  g_autoptr (GArray) handles = list_handles (canvas, state);
  SwPoint pointer;

  draw_outlines (canvas, cr, handles, SW_HANDLE_PARALLAX);
  draw_outlines (canvas, cr, handles, SW_HANDLE_WINDOW);
  for (guint i = 0; i < handles->len; i++)
    {
      const SwHandle *handle = &g_array_index (handles, SwHandle, i);

      sw_paint_handle (cr, sw_canvas_to_widget (canvas, handle->at), colours[handle->kind]);
    }
  if (state->drag)
    sw_snapping_draw (canvas, cr, state->lines);
  if (layer && (state->drag || (state->is_hovering && sw_canvas_get_pointer (canvas, &pointer))))
    sw_layer_tools_draw_value (canvas, cr, layer, sw_handle_get_key (&state->held, layer));
}

static SwSectionId
get_current_id (SwCanvas *canvas)
{
  return sw_selection_get_current (
      sw_stage_editor_get_selection (sw_stage_canvas_get_editor (canvas)));
}

static gboolean
press (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  State *state = data;
  g_autoptr (GArray) handles = list_handles (canvas, state);
  double reach = sw_snapping_get_reach (canvas);
  gboolean found = FALSE;

  for (guint i = 0; i < handles->len; i++)
    {
      const SwHandle *handle = &g_array_index (handles, SwHandle, i);
      double distance = hypot (handle->at.x - pointer->at.x, handle->at.y - pointer->at.y);

      if (distance > reach)
        continue;
      state->held = *handle;
      state->layer = get_current_id (canvas);
      reach = distance;
      found = TRUE;
    }
  return found;
}

static const char *
hover (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  static const char *const cursors[] = { "nwse-resize", "ns-resize", "nesw-resize", "ew-resize" };
  State *state = data;
  gboolean was_hovering = state->is_hovering;
  const SwHandle *handle = &state->held;

  state->is_hovering = press (canvas, state, pointer);
  if (was_hovering || state->is_hovering)
    gtk_widget_queue_draw (GTK_WIDGET (canvas));
  if (!state->is_hovering)
    return NULL;
  if (handle->kind == SW_HANDLE_SPACING || handle->kind == SW_HANDLE_PARALLAX)
    return handle->axis == SW_X ? "col-resize" : "row-resize";

  /* The cursors repeat after half a turn. */
  int index = (int)(handle->part.y * 6 + handle->part.x * 2);
  return cursors[MIN (index, 8 - index)];
}

static void
drag (SwCanvas *canvas, gpointer data, const SwPointer *pointer)
{
  State *state = data;

  /* Keys still work between the press and the first motion, and may have taken the layer away. */
  if (!state->drag && get_current_id (canvas) != state->layer)
    return;
  if (!state->drag)
    state->drag = sw_handle_drag_begin (sw_stage_canvas_get_editor (canvas), &state->held,
                                        pointer->pressed_at, sw_snapping_get_reach (canvas));
  state->lines = sw_handle_drag_move (state->drag, pointer->at,
                                      sw_snapping_get_flags (state->settings, pointer));
}

static void
end (SwCanvas *canvas, gpointer data, const SwPointer *pointer, SwGestureEnd how)
{
  State *state = data;

  state->is_hovering = FALSE;
  if (state->drag)
    sw_handle_drag_end (g_steal_pointer (&state->drag), how == SW_GESTURE_DROPPED);
}

static const SwTool tool = {
  .mode = SW_MODE_SELECT,
  .state_size = sizeof (State),
  .draw = draw,
  .hover = hover,
  .press = press,
  .drag = drag,
  .end = end,
};

static gboolean
leave_cb (GtkWidget *canvas)
{
  gtk_widget_queue_draw (canvas);
  return GDK_EVENT_PROPAGATE;
}

void
sw_handle_tool_attach (const SwStagePanes *panes)
{
  State *state = sw_canvas_add_tool (panes->canvas, &tool);

  state->settings = panes->settings;
  g_signal_connect (panes->canvas, "leave-notify-event", G_CALLBACK (leave_cb), NULL);
}
