#include "model/stage-edits/agreement.h"

#include "model/stage-edits/controllers.h"
#include "model/stage-edits/times.h"
#include "model/stage/links.h"
#include "model/stage/play-rules.h"
#include "model/text/edit-entries.h"

#define VELOCITY_DECIMALS 7

/* What a `velocity` key does: it is where `VelSet` starts from, or is out of its reach. */
typedef struct
{
  double first[SW_N_AXES], constant[SW_N_AXES];
} Velocity;

static SwLayerState
play (const SwStage *stage, SwSectionId id, int tick)
{
  g_autoptr (SwPlayback) playback = sw_playback_new (stage, NULL);

  return *sw_playback_seek_layer (playback, sw_stage_lookup_layer (stage, id) - stage->layers,
                                  tick);
}

double
sw_engines_get_gap (const SwStage *stage, SwSectionId layer, int tick, gboolean with_waves)
{
  if (sw_stage_is_ikemens_own (stage))
    return 0;

  g_autoptr (SwStage) other = sw_stage_read (stage->text, SW_N_ENGINES - 1 - stage->engine, NULL);

  if (!sw_stage_lookup_layer (other, layer))
    return 0;

  SwLayerState here = play (stage, layer, tick), there = play (other, layer, tick);
  double gap[SW_N_AXES];

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    gap[axis] = here.position[axis] - there.position[axis]
                - (with_waves ? 0 : here.wave[axis] - there.wave[axis]);
  return hypot (gap[SW_X], gap[SW_Y]);
}

static Velocity
measure_velocity (SwLayerEdit *edit)
{
  const SwPlayRules *rules = sw_engine_get_play_rules (edit->stage->engine);
  const SwLayer *leader = sw_layer_get_leader (edit->stage, edit->layer);
  SwLayerState state = sw_layer_edit_play (edit, 0);
  Velocity velocity;

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      double start = edit->layer->start[axis] + (leader ? leader->start[axis] : 0);

      velocity.first[axis] = rules->get_first_velocity (edit->layer, leader, axis);
      velocity.constant[axis] = sw_number_round (
          state.position[axis] - start - state.travel[axis] - state.wave[axis], VELOCITY_DECIMALS);
    }
  return velocity;
}

static gboolean
is_still (const double velocity[SW_N_AXES])
{
  return velocity[SW_X] == 0 && velocity[SW_Y] == 0;
}

/* In a group above the others, so that their controllers come after it as they did. */
static gboolean
write_velocity (SwLayerEdit *edit, const Velocity *velocity, GError **error)
{
  if (is_still (velocity->first) && is_still (velocity->constant))
    return TRUE;

  SwSectionId group = sw_layer_edit_add_group (edit, error);

  if (group == SW_NO_SECTION)
    return FALSE;
  if (!is_still (velocity->first))
    sw_layer_edit_add_pair (edit, group, "Velocity", SW_CONTROLLER_VEL_SET, 0, 0, velocity->first);
  if (!is_still (velocity->constant))
    sw_edit_set_plain (edit->document,
                       sw_layer_edit_add_pair (edit, group, "Velocity", SW_CONTROLLER_POS_ADD, 0, 0,
                                               velocity->constant),
                       "time", "0, 0, 1");
  sw_controller_place (edit->document, edit->stage, group, edit->stage->groups[0].section->id,
                       FALSE);
  sw_layer_edit_refresh (edit);
  return TRUE;
}

static gboolean
fold_velocities (SwLayerEdit *edit, GError **error)
{
  const SwLayer *leader = sw_layer_get_leader (edit->stage, edit->layer);
  g_autoptr (GArray) family = sw_list_with_followers (edit->stage, leader ? leader : edit->layer);
  g_autofree Velocity *velocities = g_new (Velocity, family->len);
  SwSectionId own = edit->id, own_group = edit->group;
  gboolean done = TRUE;

  for (guint i = 0; i < family->len; i++)
    {
      sw_layer_edit_choose (edit, sw_ids_get (family, i));
      velocities[i] = measure_velocity (edit);
      if (!is_still (edit->layer->velocity))
        sw_edit_unset (edit->document, edit->id, "velocity");
    }
  sw_layer_edit_refresh (edit);
  for (guint i = family->len; done && i-- > 0;)
    {
      sw_layer_edit_choose (edit, sw_ids_get (family, i));
      done = write_velocity (edit, &velocities[i], error);
    }
  sw_layer_edit_choose (edit, own);
  edit->group = own_group;
  return done;
}

gboolean
sw_engines_reconcile (SwLayerEdit *edit, GError **error)
{
  if (sw_stage_is_ikemens_own (edit->stage))
    return TRUE;

  for (guint i = 0; i < edit->motion->len; i++)
    {
      const SwController *controller = edit->motion->pdata[i];

      if (controller->start > 0 && controller->start < controller->loop_time
          && controller->end >= controller->loop_time)
        sw_controller_set_span (edit->document, edit->stage, controller, controller->start,
                                controller->loop_time - 1);
    }
  return fold_velocities (edit, error);
}
