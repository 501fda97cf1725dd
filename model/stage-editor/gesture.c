#include "model/stage-editor/gesture.h"

#include "model/text/ids.h"

SwGesture
sw_gesture_begin (SwStageEditor *editor, const char *label, SwPoint grip, double reach)
{
  SwGesture gesture = {
    .document = g_object_ref (sw_stage_editor_get_document (editor)),
    .stage = sw_stage_ref (sw_stage_editor_get_stage (editor)),
    .grip = grip,
    .reach = reach,
  };

  g_set_object (&gesture.sprites, sw_stage_editor_get_sprites (editor));
  sw_document_begin (gesture.document, label);
  return gesture;
}

SwPoint
sw_gesture_restart (SwGesture *gesture, SwPoint pointer)
{
  SwPoint travel = { pointer.x - gesture->grip.x, pointer.y - gesture->grip.y };

  gesture->stirs[SW_X] |= fabs (travel.x) > gesture->reach;
  gesture->stirs[SW_Y] |= fabs (travel.y) > gesture->reach;
  sw_document_rewind (gesture->document);
  return travel;
}

void
sw_gesture_end (SwGesture *gesture, gboolean keep)
{
  sw_document_finish (gesture->document, keep);
  g_clear_object (&gesture->document);
  g_clear_object (&gesture->sprites);
  g_clear_pointer (&gesture->stage, sw_stage_unref);
}

GArray *
sw_list_editable_layers (SwStageEditor *editor)
{
  GArray *ids = sw_stage_editor_list_selected (editor, SW_SECTION_LAYER);

  for (guint i = ids->len; i-- > 0;)
    if (sw_stage_editor_has_mark (editor, sw_ids_get (ids, i), SW_MARK_LOCKED))
      g_array_remove_index (ids, i);
  return ids;
}

gboolean
sw_has_editable_layers (SwStageEditor *editor)
{
  guint count;
  const SwSectionId *ids = sw_selection_get (sw_stage_editor_get_selection (editor), &count);

  for (guint i = 0; i < count; i++)
    if (sw_stage_editor_get_kind (editor, ids[i]) == SW_SECTION_LAYER
        && !sw_stage_editor_has_mark (editor, ids[i], SW_MARK_LOCKED))
      return TRUE;
  return FALSE;
}
