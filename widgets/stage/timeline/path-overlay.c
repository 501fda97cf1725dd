#include <glib/gi18n.h>

#include "model/stage-editor/timeline/path.h"
#include "widgets/common/controls.h"
#include "widgets/common/paint.h"
#include "widgets/stage/timeline/parts.h"

/* In the widget's pixels. */
#define SHORTEST_STRIDE 3
#define DOT_RADIUS 3.5
#define LABEL_ROOM 30

typedef struct
{
  SwTimelineParts *parts;
  gboolean is_known;
  guint layer;
  int first, last;
  GArray *points; /* NULL if there is no path */
} State;

/* From a layer's position to the widget. */
typedef struct
{
  SwPoint position, on_widget, scale;
} Map;

static void
forget (gpointer data)
{
  State *state = data;

  g_clear_pointer (&state->points, g_array_unref);
  state->is_known = FALSE;
}

static void
trace (State *state, int tick)
{
  const SwStage *stage = sw_parts_get_stage (state->parts);
  const SwLayer *layer = sw_timeline_get_subject (state->parts->timeline);

  forget (state);
  state->is_known = TRUE;
  if (!layer || !sw_layer_changes (stage, layer))
    return;

  SwPlayback *playback = sw_timeline_get_playback (state->parts->timeline);

  state->layer = layer - stage->layers;
  sw_path_choose_span (stage, state->layer, tick, &state->first, &state->last);
  state->points = sw_path_trace (stage, playback, state->layer, state->first, state->last);
}

static Map
make_map (SwCanvas *canvas, const State *state, int tick)
{
  SwScene *scene = sw_stage_editor_get_scene (state->parts->editor);
  SwView view = sw_stage_editor_get_view (state->parts->editor);
  SwPoint axis = sw_scene_locate (scene, tick, &view, state->layer);
  SwPoint scale = sw_scene_get_drag_scale (scene, tick, &view, state->layer, axis);
  const double *position = sw_scene_seek (scene, tick)[state->layer].position;
  double zoom = sw_canvas_get_zoom (canvas);

  return (Map){ { position[SW_X], position[SW_Y] },
                sw_canvas_to_widget (canvas, axis),
                { scale.x * zoom, scale.y * zoom } };
}

static SwPoint
locate (const Map *map, const SwPathPoint *point)
{
  return (SwPoint){ map->on_widget.x + (point->at.x - map->position.x) * map->scale.x,
                    map->on_widget.y + (point->at.y - map->position.y) * map->scale.y };
}

static double
measure (SwPoint a, SwPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

static void
draw_line (cairo_t *cr, const Map *map, const GArray *points, SwBox visible)
{
  SwPoint pen = locate (map, &g_array_index (points, SwPathPoint, 0));

  for (guint i = 1; i < points->len; i++)
    {
      const SwPathPoint *point = &g_array_index (points, SwPathPoint, i);
      SwPoint at = locate (map, point);

      if (measure (pen, at) < SHORTEST_STRIDE && !point->is_key)
        continue;
      if (!sw_box_contains (visible, pen) && !sw_box_contains (visible, at))
        cairo_new_sub_path (cr);
      else
        {
          if (!cairo_has_current_point (cr))
            sw_paint_line_to (cr, pen);
          sw_paint_line_to (cr, at);
        }
      pen = at;
    }
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  sw_paint_stroke (cr, SW_OVERLAY_MOTION);
}

static void
draw_keys (SwCanvas *canvas, cairo_t *cr, const Map *map, const State *state, SwBox visible)
{
  g_autoptr (GArray) labelled = g_array_new (FALSE, FALSE, sizeof (SwPoint));

  for (guint i = 0; i < state->points->len; i++)
    {
      const SwPathPoint *point = &g_array_index (state->points, SwPathPoint, i);
      SwPoint at = locate (map, point);
      gboolean has_room = TRUE;

      if (!point->is_key || !sw_box_contains (visible, at))
        continue;
      cairo_new_sub_path (cr);
      cairo_arc (cr, at.x, at.y, DOT_RADIUS, 0, 2 * G_PI);
      sw_paint_set_colour (cr, SW_OVERLAY_MOTION, 1);
      cairo_fill_preserve (cr);
      cairo_set_source_rgba (cr, 0, 0, 0, 0.8);
      cairo_stroke (cr);

      for (guint k = 0; k < labelled->len; k++)
        has_room &= measure (g_array_index (labelled, SwPoint, k), at) >= LABEL_ROOM;
      if (!has_room || sw_clock_is_playing (state->parts->clock))
        continue;

      g_autofree char *text = g_strdup_printf ("%d", point->tick);
      sw_paint_tag (GTK_WIDGET (canvas), cr, (SwPoint){ at.x, at.y + 2 * DOT_RADIUS },
                    (SwPoint){ 0.5, 0 }, text, SW_OVERLAY_MOTION);
      g_array_append_val (labelled, at);
    }
}

static void
draw (SwCanvas *canvas, gpointer data, cairo_t *cr)
{
  State *state = data;
  int tick = sw_clock_get_tick (state->parts->clock);

  if (!g_settings_get_boolean (state->parts->settings, "show-path") || tick > SW_LAST_TICK)
    return;
  if (!state->is_known || (state->points && (tick < state->first || tick > state->last)))
    trace (state, tick);
  if (!state->points)
    return;

  SwBox visible = sw_canvas_box_to_widget (canvas, sw_canvas_get_visible (canvas));
  Map map = make_map (canvas, state, tick);

  draw_line (cr, &map, state->points, visible);
  draw_keys (canvas, cr, &map, state, visible);
}

// clang-format off
static const SwActionEntry actions[] = {
  { "show-path", N_("Path of the Selected Layer") },
};
// clang-format on

void
sw_path_overlay_attach (SwTimelineParts *parts)
{
  static const SwTool overlay
      = { .mode = SW_MODE_SELECT, .state_size = sizeof (State), .clear = forget, .draw = draw };
  SwCanvas *canvas = parts->panes->canvas;
  State *state = sw_canvas_add_tool (canvas, &overlay);

  state->parts = parts;
  sw_widget_follow (canvas, parts->timeline, "changed", forget, state);
  sw_widget_follow (canvas, parts->clock, "changed", gtk_widget_queue_draw, canvas);
  sw_action_set_add (parts->panes->actions, _("Overlays"), actions, G_N_ELEMENTS (actions),
                     parts->settings);
}
