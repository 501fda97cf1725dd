#include "model/stage/play-rules.h"

static SwSchedule
get_schedule (const SwController *controller)
{
  int start = controller->start, end = controller->end, loop = controller->loop_time;

  if (start == -1 && end < 0)
    return sw_schedule_make (0, 0, 0);
  if (loop == -1)
    return sw_schedule_make (MAX (start, 0), end, 0);

  /* Any other loop below 1 holds the controller's counter at 0, as a loop of 1 does. */
  loop = MAX (loop, 1);
  return sw_schedule_make (MAX (start, 0), MIN (end, loop - 1), loop);
}

static void
finish_pose (const SwSlide *slide, SwPose *pose)
{
  const SwFrame *frame = slide->frame, *next = slide->next;

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    pose->offset[axis]
        = sw_slide (slide, SW_INTERPOLATE_OFFSET, frame->offset[axis], next->offset[axis]);
  if (frame->blend.mode == SW_BLEND_ADD && next->blend.mode == SW_BLEND_ADD)
    {
      pose->blend.source
          = sw_slide (slide, SW_INTERPOLATE_BLEND, frame->blend.source, next->blend.source);
      pose->blend.destination = sw_slide (slide, SW_INTERPOLATE_BLEND, frame->blend.destination,
                                          next->blend.destination);
    }

  /* Every time of -1 so far draws the current frame once more. */
  pose->n_draws = frame->n_holds + (frame->time != SW_HOLD && slide->elapsed < frame->time);
}

/* The `velocity` key is out of the controllers' reach. */
static float
get_first_velocity (const SwLayer *layer, const SwLayer *leader, SwAxis axis)
{
  return 0;
}

static double
get_wave (const SwPlayer *player, SwAxis axis)
{
  const SwController *setter
      = sw_track_get_controller (player->track, player->state->wave_controller[axis]);
  const double *own = player->layer->wave[axis];
  const double *wave = setter ? setter->wave : own;
  gint64 counter = player->state->counters[SW_COUNTER_SET_WAVE + axis];

  if (own[1] != 0)
    counter += player->state->counters[SW_COUNTER_OWN_WAVE + axis];
  return wave[1] == 0 ? 0 : wave[0] * sin (2 * G_PI * ((double)counter + wave[2]) / wave[1]);
}

static void
resolve (const SwStage *stage, const SwPlayer *player, const SwPlayer *leader, SwLayerState *state)
{
  const SwLayer *layer = player->layer;
  const SwLayer *mover = leader ? leader->layer : layer;
  gboolean is_adrift = layer->position_link && !leader;
  const SwTrackState *track = player->state;

  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    {
      double velocity = is_adrift ? 0 : mover->velocity[axis];

      state->delta[axis] = is_adrift ? 0 : mover->delta[axis];
      state->velocity[axis] = velocity + track->velocity[axis];
      state->wave[axis] = get_wave (player, axis) + (leader ? get_wave (leader, axis) : 0);
      state->position[axis] = (float)(velocity * (double)track->n_played);
    }

  if (layer->shows == SW_SHOWS_ANIM)
    {
      const SwController *anim = sw_track_get_controller (player->track, track->anim_controller);

      state->anim = anim ? sw_stage_find_anim (stage, anim->action_no) : layer->anim;
      state->anim_ticks
          = track->counters[SW_COUNTER_ENABLED] - track->counters[SW_COUNTER_ANIM_RUN_AT] - 1;
    }
}

const SwPlayRules sw_mugen_play_rules = { get_schedule, finish_pose, get_first_velocity, resolve };
