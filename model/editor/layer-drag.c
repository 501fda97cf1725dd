#include "model/editor/layer-drag.h"

#include <glib/gi18n.h>

#include "model/stage/edit.h"

struct SwLayerDrag
{
  SwDocument *document;
  SwStage *origin;
  SwPoint grip;
  GArray *ids;
  GArray *scales; /* per id, the screen pixels for one unit of `start` */
};

/* A linked layer is left out where its leader carries it along. */
static GArray *
list_movers (SwStageEditor *editor)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  g_autoptr (GArray) selected = sw_stage_editor_list_selected (editor, SW_SECTION_LAYER);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (SwSectionId));
  const SwLayer *moving_leader = NULL;

  for (guint i = 0; i < selected->len; i++)
    {
      SwSectionId id = g_array_index (selected, SwSectionId, i);
      const SwLayer *layer = sw_stage_lookup_layer (stage, id);

      if (sw_stage_editor_has_mark (editor, id, SW_MARK_LOCKED)
          || (layer->leader != SW_NO_LEADER && &stage->layers[layer->leader] == moving_leader))
        continue;
      g_array_append_val (ids, id);
      if (!layer->position_link)
        moving_leader = layer;
    }
  return ids;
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

SwLayerDrag *
sw_layer_drag_begin (SwStageEditor *editor, SwPoint grip)
{
  SwLayerDrag *drag = g_new0 (SwLayerDrag, 1);
  SwView view = sw_stage_editor_get_view (editor);

  drag->document = g_object_ref (sw_stage_editor_get_document (editor));
  drag->origin = sw_stage_ref (sw_stage_editor_get_stage (editor));
  drag->grip = grip;
  drag->ids = list_movers (editor);
  drag->scales = g_array_new (FALSE, FALSE, sizeof (SwPoint));
  for (guint i = 0; i < drag->ids->len; i++)
    {
      const SwLayer *layer
          = sw_stage_lookup_layer (drag->origin, g_array_index (drag->ids, SwSectionId, i));
      SwPoint scale = sw_scene_get_drag_scale (sw_stage_editor_get_scene (editor),
                                               sw_stage_editor_get_tick (editor), &view,
                                               layer - drag->origin->layers, grip);

      g_array_append_val (drag->scales, scale);
    }
  sw_document_begin (drag->document, move_label (drag->ids));
  return drag;
}

static double
to_units (double pixels, double scale)
{
  return fabs (scale) > 1e-6 ? round (pixels / scale) : 0;
}

void
sw_layer_drag_move (SwLayerDrag *drag, SwPoint pointer)
{
  sw_document_rewind (drag->document);
  for (guint i = 0; i < drag->ids->len; i++)
    {
      SwPoint scale = g_array_index (drag->scales, SwPoint, i);

      sw_stage_move_layers (drag->document, drag->origin,
                            &g_array_index (drag->ids, SwSectionId, i), 1,
                            (double[]){ to_units (pointer.x - drag->grip.x, scale.x),
                                        to_units (pointer.y - drag->grip.y, scale.y) });
    }
  sw_document_preview (drag->document);
}

void
sw_layer_drag_end (SwLayerDrag *drag, gboolean keep)
{
  sw_document_finish (drag->document, keep);
  g_object_unref (drag->document);
  sw_stage_unref (drag->origin);
  g_array_unref (drag->ids);
  g_array_unref (drag->scales);
  g_free (drag);
}
