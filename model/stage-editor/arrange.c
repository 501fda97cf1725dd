#include "model/stage-editor/arrange.h"

#include <glib/gi18n.h>

#include "model/stage-editor/gesture.h"
#include "model/stage-editor/layer-probe.h"
#include "model/stage-edits/layers.h"
#include "model/stage/links.h"

#define SIDES_PER_AXIS 3

/* A layer along one axis. */
typedef struct
{
  SwLayerProbe probe;
  double low, high;
  double shift;
} Span;

static GPtrArray *
measure_spans (SwStageEditor *editor, SwAxis axis)
{
  g_autoptr (GArray) ids = sw_list_editable_layers (editor);
  GPtrArray *spans = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < ids->len; i++)
    {
      Span span = { sw_layer_probe_take (
          editor, NULL, sw_stage_get_listed_layer (sw_stage_editor_get_stage (editor), ids, i)) };
      SwLayerBounds bounds = sw_layer_probe_measure (&span.probe);
      SwBox box = sw_layer_bounds_get_box (&bounds);

      span.low = axis == SW_X ? box.left : box.top;
      span.high = axis == SW_X ? box.right : box.bottom;
      g_ptr_array_add (spans, g_memdup2 (&span, sizeof span));
    }
  return spans;
}

/* `spans` are in file order, so that a leader has moved before its followers make up for it. */
static void
apply_shifts (SwStageEditor *editor, const char *label, GPtrArray *spans, SwAxis axis)
{
  SwDocument *document = sw_stage_editor_get_document (editor);
  const SwLayerProbe *last_leader = NULL;

  sw_document_begin (document, label);
  for (guint i = 0; i < spans->len; i++)
    {
      Span *span = spans->pdata[i];
      SwLayerProbe *probe = &span->probe;
      SwPoint part = { 0.5, 0 }, at = sw_layer_probe_locate (probe, part);

      *(axis == SW_X ? &at.x : &at.y) += span->shift;
      if (last_leader
          && sw_layer_get_leader (probe->shot.stage, probe->original) == last_leader->original)
        probe->state.position[axis]
            += last_leader->layer.start[axis] - last_leader->original->start[axis];
      else if (!probe->layer.position_link)
        last_leader = probe;
      sw_layer_probe_pin (probe, part, at, 0);
      sw_layer_probe_write (probe, document);
    }
  sw_document_commit (document);
}

void
sw_align_layers (SwStageEditor *editor, SwAlignment alignment)
{
  SwAxis axis = alignment < SW_ALIGN_TOP ? SW_X : SW_Y;
  double share = MIN (alignment, SW_ALIGN_BOTTOM) % SIDES_PER_AXIS / 2.0;
  SwView view = sw_stage_editor_get_view (editor);
  g_autoptr (GPtrArray) spans = measure_spans (editor, axis);
  double low = INFINITY, high = -INFINITY;

  for (guint i = 0; i < spans->len; i++)
    {
      low = fmin (low, ((Span *)spans->pdata[i])->low);
      high = fmax (high, ((Span *)spans->pdata[i])->high);
    }

  double line = alignment == SW_ALIGN_FLOOR ? sw_layer_probe_get_floor (editor, &view)
                : spans->len == 1           ? share * (axis == SW_X ? view.width : view.height)
                                            : low + share * (high - low);
  for (guint i = 0; i < spans->len; i++)
    {
      Span *span = spans->pdata[i];

      /* Towards zero, so that half a pixel does not swing to and fro on each use. */
      span->shift = trunc (line - (span->low + share * (span->high - span->low)));
    }
  apply_shifts (editor, _("Align Layers"), spans, axis);
}

static int
compare_middles (gconstpointer first, gconstpointer second)
{
  const Span *a = *(Span *const *)first, *b = *(Span *const *)second;

  return (a->low + a->high > b->low + b->high) - (a->low + a->high < b->low + b->high);
}

void
sw_distribute_layers (SwStageEditor *editor, SwAxis axis)
{
  g_autoptr (GPtrArray) spans = measure_spans (editor, axis);
  g_autoptr (GPtrArray) row = g_ptr_array_new ();
  double gaps = 0;

  g_ptr_array_extend (row, spans, NULL, NULL);
  g_ptr_array_sort (row, compare_middles);
  for (guint i = 1; i < row->len; i++)
    gaps += ((Span *)row->pdata[i])->low - ((Span *)row->pdata[i - 1])->high;
  for (guint i = 1; i + 1 < row->len; i++)
    {
      Span *span = row->pdata[i], *previous = row->pdata[i - 1];

      span->shift = previous->high + previous->shift + gaps / (row->len - 1) - span->low;
    }
  apply_shifts (editor, _("Distribute Layers"), spans, axis);
}
