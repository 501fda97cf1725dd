#include "model/timeline/moves.h"

#include "model/text/edit-sections.h"
#include "model/timeline/edit-controllers.h"
#include "model/timeline/edit-times.h"

static gboolean
holds_motion (const SwLayerDraft *draft, int group)
{
  for (guint i = 0; i < draft->motion->len; i++)
    if (((const SwController *)draft->motion->pdata[i])->group == group)
      return TRUE;
  return FALSE;
}

static gboolean
suits_moves (const SwLayerDraft *draft, int index)
{
  const SwGroup *group = &draft->stage->groups[index];

  if (group->targets.kind != SW_TARGETS_LISTED || group->targets.ids->len != 1
      || !sw_targets_include (&group->targets, draft->layer->id))
    return FALSE;

  g_autoptr (GArray) layers = sw_list_target_layers (draft->stage, group->section->id);

  if (layers->len != 1)
    return FALSE;
  if (holds_motion (draft, index))
    return group->loop_time > 1 || group->loop_time == -1;

  /* The loop of a group that only blinks the layer, say, is not meant for its path. */
  int period = sw_controllers_get_period (draft->motion, draft->stage->engine);
  return group->loop_time == (period > 0 ? period : -1);
}

const SwGroup *
sw_moves_find_group (const SwLayerDraft *draft)
{
  if (draft->group != SW_NO_SECTION)
    return sw_stage_lookup_group (draft->stage, draft->group);

  /* Motion further down the file would have the last word. */
  for (int i = (int)draft->stage->n_groups; i-- > 0;)
    {
      if (suits_moves (draft, i))
        return &draft->stage->groups[i];
      if (holds_motion (draft, i))
        break;
    }
  return NULL;
}

int
sw_moves_get_loop (const SwLayerDraft *draft)
{
  const SwGroup *group = sw_moves_find_group (draft);

  if (!group)
    return sw_controllers_get_period (draft->motion, draft->stage->engine);

  /* Authors write a huge length to mean “never”. */
  return group->loop_time > SW_LAST_TICK ? 0 : MAX (group->loop_time, 0);
}

gboolean
sw_moves_ensure_group (SwLayerDraft *draft, GError **error)
{
  const SwGroup *group = sw_moves_find_group (draft);
  int loop = sw_moves_get_loop (draft);

  draft->group = group ? group->section->id : sw_layer_draft_add_group (draft, error);
  if (draft->group == SW_NO_SECTION)
    return FALSE;
  if (!group && loop > 0)
    sw_loop_set_length (draft->document, draft->stage, draft->group, loop);
  sw_layer_draft_refresh (draft);
  return TRUE;
}

static gboolean
is_own_move (const SwLayerDraft *draft, const SwGroup *group, const SwController *controller)
{
  return controller->group == group - draft->stage->groups && sw_controller_is_move (controller);
}

static void
split_after (SwLayerDraft *draft, int tick)
{
  const SwGroup *group = sw_moves_find_group (draft);

  for (guint i = 0; i < draft->motion->len; i++)
    {
      const SwController *move = draft->motion->pdata[i];

      if (!is_own_move (draft, group, move) || tick < move->start || tick >= move->end)
        continue;
      sw_controller_set_span (draft->document, draft->stage, move, move->start, tick);
      sw_layer_draft_add_pair (draft, move->section->id, SW_MOVE_NAME, SW_CONTROLLER_POS_ADD,
                               tick + 1, move->end, move->amount);
    }
  sw_layer_draft_refresh (draft);
}

void
sw_moves_add (SwLayerDraft *draft, int from, int to, const double distance[SW_N_AXES])
{
  split_after (draft, from);
  split_after (draft, to);

  const SwGroup *group = sw_moves_find_group (draft);
  const SwController *found = NULL, *later = NULL;
  double total[SW_N_AXES];

  for (guint i = draft->motion->len; i-- > 0;)
    {
      const SwController *move = draft->motion->pdata[i];

      if (is_own_move (draft, group, move) && move->start == from + 1 && move->end == to)
        found = move;
      if (is_own_move (draft, group, move) && move->start > to)
        later = move;
    }
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    total[axis] = distance[axis] + (found ? sw_move_get_distance (found, axis) : 0);

  SwSectionId id = found
                       ? found->section->id
                       : sw_controller_add_bare (draft->document, group->section->id, SW_MOVE_NAME,
                                                 SW_CONTROLLER_POS_ADD, from + 1, to);

  if (!found && later)
    sw_edit_move_section (draft->document, id, later->section->id);
  if (!found || distance[SW_X] != 0 || distance[SW_Y] != 0)
    sw_move_set_distance (draft->document, draft->stage->engine, id, to - from, total);
  sw_layer_draft_refresh (draft);
}
