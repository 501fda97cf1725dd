#include "model/stage/pose.h"

#include "model/stage/play-rules.h"

SwPose
sw_pose_for_sprite (SwSpriteNumber sprite)
{
  return (SwPose){ .sprite = sprite, .scale = { 1, 1 }, .n_draws = 1 };
}

static gint64
get_clock (const SwAction *action, gint64 elapsed)
{
  if (action->length == SW_HOLD || elapsed < action->length)
    return elapsed;

  gint64 loop_begins = sw_action_get_frame (action, action->loop_frame)->begins;
  return loop_begins + (elapsed - MAX (action->length, 0)) % MAX (action->length - loop_begins, 1);
}

/* The frame before the first that begins after `clock`. */
static guint
find_frame (const SwAction *action, gint64 clock)
{
  guint low = 0, high = action->frames->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (sw_action_get_frame (action, middle)->latest_begin > clock)
        high = middle;
      else
        low = middle;
    }
  return low;
}

SwPose
sw_action_get_pose (const SwAction *action, SwEngine engine, gint64 elapsed)
{
  if (action->frames->len == 0)
    return (SwPose){ .scale = { 1, 1 } };

  gint64 clock = get_clock (action, MAX (elapsed, 0));
  guint index = find_frame (action, clock);
  const SwFrame *frame = sw_action_get_frame (action, index);
  const SwFrame *next = sw_action_get_frame (
      action, index + 1 < action->frames->len ? index + 1 : action->loop_frame);
  SwSlide slide = { frame, next, clock - frame->begins, frame->time > 0 ? next->interpolate : 0 };
  SwPose pose = { .frame = index, .sprite = frame->sprite, .blend = frame->blend };

  pose.angle = sw_slide (&slide, SW_INTERPOLATE_ANGLE, frame->angle, next->angle);
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    pose.scale[axis]
        = (frame->flip[axis] ? -1 : 1)
          * sw_slide (&slide, SW_INTERPOLATE_SCALE, frame->scale[axis], next->scale[axis]);
  sw_engine_get_play_rules (engine)->finish_pose (&slide, &pose);
  return pose;
}
