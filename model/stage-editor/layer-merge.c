#include "model/stage-editor/layer-merge.h"

#include <glib/gi18n.h>

#include "model/stage-editor/layer-probe.h"
#include "model/stage-editor/outline.h"
#include "model/stage-edits/anims.h"
#include "model/stage-edits/layers.h"
#include "model/stage-edits/numbers.h"
#include "model/text/edit-entries.h"
#include "model/text/edit-sections.h"
#include "model/text/error.h"

#define FRAME_TIME 6
#define SPACING_DECIMALS 2

/* Large, so that rounding to pixels does not spoil the measure. */
#define TRIAL_OFFSET 1000

static const SwKey *
find_differing_key (const SwStage *stage, const SwLayer *a, const SwLayer *b)
{
  static const char *const may_differ[] = { "spriteno", "actionno", "start", "id", "mask", NULL };
  const SwSchema *schema = sw_stage_schema (SW_SECTION_LAYER);

  if (a->leader != b->leader)
    return sw_stage_key (SW_SECTION_LAYER, "positionlink");
  for (guint i = 0; i < stage->n_controllers; i++)
    if (sw_targets_include (&stage->controllers[i].targets, a->id)
        != sw_targets_include (&stage->controllers[i].targets, b->id))
      return sw_stage_key (SW_SECTION_LAYER, "id");
  for (const SwKey *key = schema->keys; key < schema->keys + schema->n_keys; key++)
    {
      SwValue one = sw_stage_read_key (stage, key, a->section);
      SwValue other = sw_stage_read_key (stage, key, b->section);

      for (guint i = 0; i < key->shape.n_items && !g_strv_contains (may_differ, key->name); i++)
        if (one.items[i] != other.items[i]
            && (sw_is_given (one.items[i]) || sw_is_given (other.items[i])))
          return key;
    }
  return NULL;
}

static gboolean
check_layer (const SwStage *stage, const SwLayer *first, const SwLayer *layer, GError **error)
{
  g_autofree char *name = sw_outline_dup_title (stage, SW_SECTION_LAYER, layer->section->id);
  const SwKey *key = find_differing_key (stage, first, layer);

  if (layer->type != SW_LAYER_NORMAL || layer->shows != SW_SHOWS_SPRITE)
    g_set_error (error, SW_TEXT_ERROR, SW_TEXT_ERROR_STRUCTURE,
                 _("Only still layers can be merged into an animation, and “%s” is not one."),
                 name);
  else if (key)
    g_set_error (
        error, SW_TEXT_ERROR, SW_TEXT_ERROR_STRUCTURE,
        /* Translators: a layer's name, then a key's label, then that key in the DEF. */
        _("“%s” differs from the other layers in %s (%s). Make that the same for all, and "
           "merge them again."),
        name, _(key->label), key->name);
  else
    return TRUE;
  return FALSE;
}

/* How far `start` must change to move the layer as far as a frame's offset of 1 does. */
static SwPoint
measure_offset (const SwLayerProbe *probe)
{
  SwLayerProbe moved = *probe;
  SwPoint corner = { 0, 0 }, unit = sw_layer_probe_get_unit (probe, corner);

  moved.state.pose.offset[SW_X] = moved.state.pose.offset[SW_Y] = TRIAL_OFFSET;

  SwPoint from = sw_layer_probe_locate (probe, corner), to = sw_layer_probe_locate (&moved, corner);
  return (SwPoint){ sw_divide_or_zero (to.x - from.x, unit.x * TRIAL_OFFSET),
                    sw_divide_or_zero (to.y - from.y, unit.y * TRIAL_OFFSET) };
}

static SwLayerProbe
probe_first (SwStageEditor *editor, const GArray *ids)
{
  SwView view = sw_layer_probe_get_start_view (editor);

  return sw_layer_probe_take (
      editor, &view, sw_stage_get_listed_layer (sw_stage_editor_get_stage (editor), ids, 0));
}

static GArray *
make_frames (SwStageEditor *editor, const GArray *ids)
{
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  SwLayerProbe probe = probe_first (editor, ids);
  SwPoint unit = measure_offset (&probe);
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (SwFrame));

  for (guint i = 0; i < ids->len; i++)
    {
      const SwLayer *layer = sw_stage_get_listed_layer (stage, ids, i);
      SwFrame frame = { layer->sprite, .time = FRAME_TIME };

      for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
        frame.offset[axis]
            = CLAMP (round (sw_divide_or_zero (layer->start[axis] - probe.layer.start[axis],
                                               sw_point_along (unit, axis))),
                     G_MININT, G_MAXINT);
      g_array_append_val (frames, frame);
    }
  return frames;
}

/* `tilespacing` is the gap on a still layer, and the whole pitch on an animated one. */
static void
keep_pitch (SwStageEditor *editor, const GArray *ids, const SwLayerBounds *old)
{
  SwLayerProbe probe = probe_first (editor, ids);

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    if (old->step[axis] != 0)
      sw_layer_probe_solve_spacing (&probe, axis, fabs (old->step[axis]), SPACING_DECIMALS);
  sw_layer_probe_write (&probe, sw_stage_editor_get_document (editor));
}

gboolean
sw_layers_merge (SwStageEditor *editor, const GArray *ids, SwLinkRepair *repair, GError **error)
{
  SwDocument *document = sw_stage_editor_get_document (editor);
  const SwStage *stage = sw_stage_editor_get_stage (editor);
  const SwLayer *first = sw_stage_get_listed_layer (stage, ids, 0);

  for (guint i = 0; i < ids->len; i++)
    if (!check_layer (stage, first, sw_stage_get_listed_layer (stage, ids, i), error))
      return FALSE;

  SwSectionId id = first->section->id;
  SwLayerProbe probe = probe_first (editor, ids);
  SwLayerBounds old = sw_layer_probe_measure (&probe);
  g_autoptr (GArray) frames = make_frames (editor, ids);
  g_autoptr (GArray) others = g_array_remove_index (g_array_copy ((GArray *)ids), 0);
  int number = sw_anim_find_free_number (stage, 1);

  sw_document_begin (document, _("Merge into an Animation"));
  *repair = sw_layers_delete (document, stage, others);
  sw_anim_add (document, number, (SwFrame *)frames->data, frames->len,
               sw_text_get_next_section (sw_document_get_text (document), id));
  sw_edit_set_plain (document, id, "type", "anim");
  sw_stage_set_number (document, stage->engine, id, "actionno", number);
  sw_edit_unset (document, id, "spriteno");
  sw_document_preview (document);
  keep_pitch (editor, ids, &old);
  sw_document_commit (document);
  sw_selection_set_one (sw_stage_editor_get_selection (editor), id);
  return TRUE;
}
