#include "model/stage-editor/handles.h"

#include <glib/gi18n.h>

#include "model/stage-editor/snap.h"
#include "model/stage-edits/link-repair.h"

#define SCALE_DECIMALS 3
#define SMALLEST_SCALE 0.01
#define SPEED_DECIMALS 2

/* In reaches: a smaller side would leave no room to grip the layer itself. */
#define ROOM_FOR_CORNERS 3
#define ROOM_FOR_EDGES 6

/* Floorboards, as shares of the screen's width: where one of `xscale` 1 ends, and the furthest. */
#define USUAL_BOARD 0.2
#define FURTHEST_BOARD 0.48

/* Clear of the scale handles in the middle of each edge. */
#define SPACING_PART 0.25

struct SwHandleDrag
{
  SwGesture gesture;
  SwHandle handle;
  SwLayerProbe probe;
  SwMagnets *magnets;
};

static void
add_frame (GArray *handles, SwHandleKind kind, const SwLayerBounds *bounds, double reach)
{
  double width = fabs (bounds->size[SW_X]), height = fabs (bounds->size[SW_Y]);

  for (int i = 0; i < 9 && fmax (width, height) >= reach * ROOM_FOR_CORNERS; i++)
    {
      int column = i % 3, row = i / 3;
      SwHandle handle = { kind, .part = { column / 2.0, row / 2.0 } };

      handle.at = sw_layer_bounds_locate (bounds, handle.part);
      if ((column != 1 || width >= reach * ROOM_FOR_EDGES)
          && (row != 1 || height >= reach * ROOM_FOR_EDGES) && (column != 1 || row != 1))
        g_array_append_val (handles, handle);
    }
}

static void
add_window (GArray *handles, const SwLayerProbe *probe, double reach)
{
  SwBox box;

  if (!sw_layer_probe_measure_window (probe, &box))
    return;

  SwLayerBounds frame = {
    .corners = { { box.left, box.top },
                 { box.right, box.top },
                 { box.right, box.bottom },
                 { box.left, box.bottom } },
    /* A window that has been dragged shut must still have corners to open it by. */
    .size = { fmax (box.right - box.left, reach * ROOM_FOR_CORNERS), box.bottom - box.top },
  };
  add_frame (handles, SW_HANDLE_WINDOW, &frame, reach);
}

static void
add_spacing (GArray *handles, const SwLayerBounds *bounds, SwAxis axis)
{
  /* The side of the second copy that faces the first. */
  double side = (bounds->size[axis] < 0) != (bounds->step[axis] < 0);
  SwHandle handle = { SW_HANDLE_SPACING, .axis = axis };

  handle.part = axis == SW_X ? (SwPoint){ side, SPACING_PART } : (SwPoint){ SPACING_PART, side };
  handle.at = sw_layer_bounds_locate (bounds, handle.part);
  *(axis == SW_X ? &handle.at.x : &handle.at.y) += bounds->step[axis];
  g_array_append_val (handles, handle);
}

static double *
get_edges (SwLayer *layer)
{
  double *edges = sw_is_given (layer->width[0]) ? layer->width : layer->x_scale;

  edges[0] = sw_given_or (edges[0], 1);
  edges[1] = sw_given_or (edges[1], 1);
  return edges;
}

/* A board in the art that runs between a top and a bottom handle stays straight at any camera. */
static void
add_boards (GArray *handles, const SwLayerProbe *probe, const SwLayerBounds *bounds,
            const SwHandle *held)
{
  SwLayer layer = probe->layer;
  const double *edges = get_edges (&layer);
  double screen = probe->shot.view.width;
  double unit = edges == layer.width ? fabs (sw_divide_or_zero (bounds->size[SW_X], edges[0])) / 2
                                     : screen * USUAL_BOARD;

  while (unit * fmax (fabs (edges[0]), fabs (edges[1])) > screen * FURTHEST_BOARD)
    unit /= 2;
  if (held && held->kind == SW_HANDLE_PARALLAX)
    unit = held->unit;
  for (int i = 0; i < 4; i++)
    {
      int side = i / 2, end = i % 2;
      SwHandle handle = { SW_HANDLE_PARALLAX, .part = { side, end }, .unit = unit };

      handle.at = (SwPoint){ screen / 2 + (2 * side - 1) * edges[end] * unit,
                             bounds->corners[end == 0 ? 0 : 3].y };
      g_array_append_val (handles, handle);
    }
}

GArray *
sw_handles_list (SwStageEditor *editor, double reach, const SwHandle *held)
{
  GArray *handles = g_array_new (FALSE, FALSE, sizeof (SwHandle));
  const SwLayer *layer = sw_stage_editor_get_current_layer (editor);

  if (!layer || sw_selection_count (sw_stage_editor_get_selection (editor)) > 1
      || !sw_has_editable_layers (editor) || !sw_stage_editor_is_shown (editor, layer->section->id))
    return handles;

  SwLayerProbe probe = sw_layer_probe_take (editor, NULL, layer);
  SwLayerBounds bounds = sw_layer_probe_measure (&probe);

  if (!bounds.has_art)
    return handles;
  add_frame (handles, SW_HANDLE_SCALE, &bounds, reach);
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    if (layer->tile[axis] != 0 && layer->type != SW_LAYER_PARALLAX)
      add_spacing (handles, &bounds, axis);
  if (layer->type == SW_LAYER_PARALLAX)
    add_boards (handles, &probe, &bounds, held);
  add_window (handles, &probe, reach);
  return handles;
}

static gboolean
has_mask_window (const SwLayer *layer)
{
  return sw_is_given (layer->mask_window[0]);
}

const SwKey *
sw_handle_get_key (const SwHandle *handle, const SwLayer *layer)
{
  const char *const names[] = {
    [SW_HANDLE_SCALE] = "scalestart",
    [SW_HANDLE_SPACING] = "tilespacing",
    [SW_HANDLE_WINDOW] = has_mask_window (layer) ? "maskwindow" : "window",
    [SW_HANDLE_PARALLAX] = sw_is_given (layer->width[0]) ? "width" : "xscale",
  };

  return sw_stage_key (SW_SECTION_LAYER, names[handle->kind]);
}

SwHandleDrag *
sw_handle_drag_begin (SwStageEditor *editor, const SwHandle *handle, SwPoint grip, double reach)
{
  SwHandleDrag *drag = g_new (SwHandleDrag, 1);
  const SwLayer *layer = sw_stage_editor_get_current_layer (editor);
  g_autofree char *label
      = g_strdup_printf (_("Change “%s”"), _(sw_handle_get_key (handle, layer)->label));

  *drag = (SwHandleDrag){ sw_gesture_begin (editor, label, grip, reach), *handle,
                          sw_layer_probe_take (editor, NULL, layer), sw_magnets_new (editor) };
  return drag;
}

/* A whole scale is the only kind that keeps pixel art crisp, so the handle lingers there. */
static double
scale_by (double scale, double factor, double pixels, double detent)
{
  double wanted = scale * factor, whole = round (wanted);

  if (whole != 0 && fabs ((wanted - whole) / scale) * pixels < detent)
    return whole;
  return copysign (fmax (fabs (sw_number_round (wanted, SCALE_DECIMALS)), SMALLEST_SCALE), wanted);
}

/* The opposite handle stays where it is. */
static void
drag_scale (const SwHandleDrag *drag, SwLayerProbe *probe, SwPoint travel, SwDragFlags flags,
            double detent)
{
  SwLayerBounds bounds = sw_layer_probe_measure (probe);
  SwPoint part = drag->handle.part, opposite = { 1 - part.x, 1 - part.y };
  SwPoint anchor = sw_layer_bounds_locate (&bounds, opposite);
  SwPoint arm = { drag->handle.at.x - anchor.x, drag->handle.at.y - anchor.y };
  double length = hypot (arm.x, arm.y);
  double factor = 1 + sw_divide_or_zero (travel.x * arm.x + travel.y * arm.y, length * length);
  gboolean is_corner = part.x != 0.5 && part.y != 0.5;
  gboolean is_free = !bounds.is_turned && (!is_corner || (flags & SW_DRAG_MODIFIED));

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      double own = sw_point_along (arm, axis), *scale = &probe->layer.scale_start[axis];

      if (sw_point_along (part, axis) == 0.5)
        continue;
      *scale = is_free
                   ? scale_by (*scale, 1 + sw_divide_or_zero (sw_point_along (travel, axis), own),
                               fabs (own), detent)
                   : scale_by (*scale, factor, length, detent);
    }

  double start[] = { probe->layer.start[SW_X], probe->layer.start[SW_Y] };
  sw_layer_probe_pin (probe, opposite, anchor, sw_drag_get_decimals (flags));
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    if (sw_point_along (part, axis) == 0.5 && !bounds.is_turned)
      probe->layer.start[axis] = start[axis];
}

static void
drag_spacing (const SwHandleDrag *drag, SwLayerProbe *probe, SwPoint travel, SwDragFlags flags,
              double detent)
{
  SwAxis axis = drag->handle.axis;
  SwLayerBounds bounds = sw_layer_probe_measure (probe);
  double step
      = fabs (bounds.step[axis]) + sw_point_along (travel, axis) * copysign (1, bounds.step[axis]);

  if (fabs (step - fabs (bounds.size[axis])) < detent)
    step = fabs (bounds.size[axis]);
  sw_layer_probe_solve_spacing (probe, axis, step, sw_drag_get_decimals (flags));
}

static void
drag_window (const SwHandleDrag *drag, SwLayerProbe *probe, SwPoint travel)
{
  double *window = has_mask_window (&probe->layer) ? probe->layer.mask_window : probe->layer.window;
  SwPoint unit = sw_layer_probe_get_unit (probe, (SwPoint){ 0, 0 });

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      double side = sw_point_along (drag->handle.part, axis);
      double units
          = round (sw_divide_or_zero (sw_point_along (travel, axis), sw_point_along (unit, axis)));
      double low = fmin (window[axis], window[2 + axis]),
             high = fmax (window[axis], window[2 + axis]);

      if (side == 0.5 || units == 0)
        continue;
      window[axis] = side == 0 ? fmin (low + units, high - 1) : low;
      window[2 + axis] = side == 1 ? fmax (high + units, low + 1) : high;
    }
}

static void
drag_board (const SwHandleDrag *drag, SwLayerProbe *probe, SwPoint travel)
{
  double *edges = get_edges (&probe->layer), *edge = &edges[(int)drag->handle.part.y];
  int decimals = edges == probe->layer.width ? 0 : SPEED_DECIMALS;
  double outwards = drag->handle.part.x == 0 ? -travel.x : travel.x;

  /* The engines draw nothing, or nonsense, for an edge of 0. */
  *edge = fmax (sw_number_round (*edge + sw_divide_or_zero (outwards, drag->handle.unit), decimals),
                pow (10, -decimals));
}

SwPoint
sw_handle_drag_move (SwHandleDrag *drag, SwPoint pointer, SwDragFlags flags)
{
  const SwHandle *handle = &drag->handle;
  SwPoint travel = sw_gesture_restart (&drag->gesture, pointer), lines;
  SwLayerProbe probe = drag->probe;
  gboolean is_corner = handle->part.x != 0.5 && handle->part.y != 0.5;
  gboolean clings
      = handle->kind == SW_HANDLE_WINDOW
        || (handle->kind == SW_HANDLE_SCALE && (!is_corner || (flags & SW_DRAG_MODIFIED)));
  double detent = flags & SW_DRAG_SNAPS ? drag->gesture.reach / 2 : 0;
  SwPoint at = { round (handle->at.x), round (handle->at.y) };

  if (clings)
    travel
        = (SwPoint){ handle->part.x == 0.5 ? 0 : travel.x, handle->part.y == 0.5 ? 0 : travel.y };
  travel = sw_magnets_snap (drag->magnets, &drag->gesture, clings ? flags : 0,
                            (SwBox){ at.x, at.y, at.x, at.y }, at, travel, &lines);

  if (handle->kind == SW_HANDLE_SCALE)
    drag_scale (drag, &probe, travel, flags, sw_is_given (fmin (lines.x, lines.y)) ? 0 : detent);
  else if (handle->kind == SW_HANDLE_SPACING)
    drag_spacing (drag, &probe, travel, flags, detent);
  else if (handle->kind == SW_HANDLE_WINDOW)
    drag_window (drag, &probe, travel);
  else
    drag_board (drag, &probe, travel);

  sw_layer_probe_write (&probe, drag->gesture.document);
  /* Scaling moves `start` only to hold an edge, which is no reason for followers to move. */
  if (probe.layer.start[SW_X] != probe.original->start[SW_X]
      || probe.layer.start[SW_Y] != probe.original->start[SW_Y])
    sw_links_repair (drag->gesture.document, drag->gesture.stage, NULL);
  sw_document_preview (drag->gesture.document);
  return lines;
}

void
sw_handle_drag_end (SwHandleDrag *drag, gboolean keep)
{
  sw_gesture_end (&drag->gesture, keep);
  sw_magnets_free (drag->magnets);
  g_free (drag);
}
