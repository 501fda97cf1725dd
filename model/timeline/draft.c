#include "model/timeline/draft.h"

#include "model/stage/edit.h"
#include "model/timeline/edit-controllers.h"

SwLayerDraft
sw_layer_draft_begin (SwDocument *document, const SwStage *earlier, SwSectionId id)
{
  SwLayerDraft draft = { document, id, .stage = sw_stage_ref (earlier) };

  sw_layer_draft_refresh (&draft);
  return draft;
}

void
sw_layer_draft_clear (SwLayerDraft *draft)
{
  g_clear_pointer (&draft->motion, g_ptr_array_unref);
  g_clear_pointer (&draft->playback, sw_playback_free);
  g_clear_pointer (&draft->stage, sw_stage_unref);
}

void
sw_layer_draft_choose (SwLayerDraft *draft, SwSectionId id)
{
  if (id != draft->id)
    draft->group = SW_NO_SECTION;
  draft->id = id;
  draft->layer = sw_stage_lookup_layer (draft->stage, id);
  g_clear_pointer (&draft->motion, g_ptr_array_unref);
  draft->motion = sw_list_motion (draft->stage, draft->layer);
}

void
sw_layer_draft_refresh (SwLayerDraft *draft)
{
  const SwText *text = sw_document_get_text (draft->document);

  if (draft->playback && draft->stage->text == text)
    return;

  g_autoptr (SwStage) stage = draft->stage;
  g_autoptr (SwPlayback) playback = draft->playback;

  draft->stage = sw_stage_read (text, stage->engine, stage);
  draft->playback = sw_playback_new (draft->stage, playback);
  sw_layer_draft_choose (draft, draft->id);
}

SwLayerState
sw_layer_draft_play (SwLayerDraft *draft, int tick)
{
  return *sw_playback_seek_layer (draft->playback, draft->layer - draft->stage->layers, tick);
}

SwSectionId
sw_layer_draft_add_group (SwLayerDraft *draft, GError **error)
{
  g_autoptr (GArray) layers = g_array_append_vals (sw_ids_new (), &draft->id, 1);
  SwSectionId group = sw_group_add (draft->document, draft->stage, layers, error);

  sw_layer_draft_refresh (draft);
  return group;
}

SwSectionId
sw_layer_draft_add_pair (SwLayerDraft *draft, SwSectionId anchor, const char *name,
                         SwControllerType type, int start, int end, const double pair[SW_N_AXES])
{
  SwSectionId id = sw_controller_add_bare (draft->document, anchor, name, type, start, end);

  sw_stage_set_number (draft->document, draft->stage->engine, id, "x", pair[SW_X]);
  sw_stage_set_number (draft->document, draft->stage->engine, id, "y", pair[SW_Y]);
  return id;
}

GArray *
sw_list_with_followers (const SwStage *stage, const SwLayer *layer)
{
  GArray *ids = sw_ids_new ();

  for (const SwLayer *other = layer; other < stage->layers + stage->n_layers; other++)
    if (other == layer || other->leader == layer - stage->layers)
      g_array_append_val (ids, other->section->id);
  return ids;
}
