#include "model/stage-editor/layer-drag.h"

#include <glib/gi18n.h>

#include "model/stage-editor/depth.h"
#include "model/stage-editor/snap.h"
#include "model/stage-edits/layers.h"
#include "model/stage-edits/numbers.h"
#include "model/stage/links.h"

typedef struct
{
  SwLayerProbe here, at_start;
  SwPoint part; /* the part of it that is level with the grip */
} Mover;

struct SwLayerDrag
{
  SwGesture gesture;
  SwDragTarget target;
  GArray *movers;
  SwMagnets *magnets;
  SwBox box;    /* around them all */
  SwPoint axis; /* of the last of them */
};

static GArray *
list_movers (SwStageEditor *editor)
{
  g_autoptr (GArray) editable = sw_list_editable_layers (editor);

  return sw_stage_list_movers (sw_stage_editor_get_stage (editor), (SwSectionId *)editable->data,
                               editable->len);
}

static const char *
move_label (const GArray *ids)
{
  return ids->len > 1 ? _("Move Layers") : _("Move Layer");
}

void
sw_nudge_layers (SwStageEditor *editor, int right, int down)
{
  SwDocument *document = sw_stage_editor_get_document (editor);
  g_autoptr (GArray) ids = list_movers (editor);

  sw_document_begin_merging (document, move_label (ids), "nudge");
  sw_stage_move_layers (document, sw_stage_editor_get_stage (editor), (SwSectionId *)ids->data,
                        ids->len, (double[]){ right, down });
  sw_document_commit (document);
}

static void
add_mover (SwLayerDrag *drag, SwStageEditor *editor, const SwLayer *layer)
{
  SwView start = sw_layer_probe_get_start_view (editor);
  Mover mover
      = { sw_layer_probe_take (editor, NULL, layer), sw_layer_probe_take (editor, &start, layer) };
  SwLayerBounds bounds = sw_layer_probe_measure (&mover.here);
  SwBox box = sw_layer_bounds_get_box (&bounds);

  mover.part = sw_layer_bounds_get_part_at (&bounds, drag->gesture.grip.y);
  drag->box = drag->movers->len == 0 ? box : sw_box_unite (drag->box, box);
  drag->axis = bounds.axis;
  g_array_append_val (drag->movers, mover);
}

SwLayerDrag *
sw_layer_drag_begin (SwStageEditor *editor, SwDragTarget target, SwPoint grip, double reach)
{
  SwLayerDrag *drag = g_new0 (SwLayerDrag, 1);
  gboolean sets_delta = target == SW_DRAG_DELTA;
  g_autoptr (GArray) ids = sets_delta ? sw_list_delta_owners (editor) : list_movers (editor);

  drag->gesture
      = sw_gesture_begin (editor, sets_delta ? _("Delta by Eye") : move_label (ids), grip, reach);
  drag->target = target;
  drag->magnets = sw_magnets_new (editor);
  drag->movers = g_array_new (FALSE, FALSE, sizeof (Mover));
  for (guint i = 0; i < ids->len; i++)
    add_mover (drag, editor, sw_stage_get_listed_layer (drag->gesture.stage, ids, i));
  return drag;
}

/* The wobble of a drag along one axis must not knock a layer out of line on the other. */
static SwPoint
steady (const SwLayerDrag *drag, SwPoint travel, SwDragFlags flags)
{
  if ((flags & SW_DRAG_SNAPS) && drag->gesture.stirs[SW_X] != drag->gesture.stirs[SW_Y])
    return drag->gesture.stirs[SW_X] ? (SwPoint){ travel.x, 0 } : (SwPoint){ 0, travel.y };
  if (flags & SW_DRAG_MODIFIED)
    return fabs (travel.x) >= fabs (travel.y) ? (SwPoint){ travel.x, 0 } : (SwPoint){ 0, travel.y };
  return travel;
}

SwPoint
sw_layer_drag_move (SwLayerDrag *drag, SwPoint pointer, SwDragFlags flags)
{
  SwPoint travel = steady (drag, sw_gesture_restart (&drag->gesture, pointer), flags);
  SwPoint lines;

  /* Edges that meet from one camera mean nothing for a delta. */
  travel
      = sw_magnets_snap (drag->magnets, &drag->gesture, drag->target == SW_DRAG_START ? flags : 0,
                         drag->box, drag->axis, travel, &lines);
  for (guint i = 0; i < drag->movers->len; i++)
    {
      Mover mover = g_array_index (drag->movers, Mover, i);
      SwPoint from = sw_layer_probe_locate (&mover.here, mover.part);

      if (drag->target == SW_DRAG_DELTA)
        sw_depth_solve (&mover.here, &mover.at_start, mover.part, travel);
      else
        sw_layer_probe_pin (&mover.here, mover.part,
                            (SwPoint){ from.x + travel.x, from.y + travel.y },
                            sw_drag_get_decimals (flags));
      sw_layer_probe_write (&mover.here, drag->gesture.document);
    }
  sw_document_preview (drag->gesture.document);
  return lines;
}

void
sw_layer_drag_end (SwLayerDrag *drag, gboolean keep)
{
  sw_gesture_end (&drag->gesture, keep);
  sw_magnets_free (drag->magnets);
  g_array_unref (drag->movers);
  g_free (drag);
}
