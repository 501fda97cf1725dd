#include "model/stage/pose.h"

SwPose
sw_pose_for_sprite (SwSpriteNumber sprite)
{
  return (SwPose){ .sprite = sprite, .scale = { 1, 1 }, .n_draws = 1 };
}

static gint64
get_tick_in_loop (const SwAnim *anim, gint64 elapsed)
{
  if (anim->length == SW_HOLD || elapsed < anim->length)
    return elapsed;

  gint64 loop_begins = sw_anim_get_frame (anim, anim->loop_frame)->begins;
  return loop_begins + (elapsed - MAX (anim->length, 0)) % MAX (anim->length - loop_begins, 1);
}

/* The frame before the first that begins after `tick`. */
static guint
find_frame (const SwAnim *anim, gint64 tick)
{
  guint low = 0, high = anim->frames->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (sw_anim_get_frame (anim, middle)->latest_begin > tick)
        high = middle;
      else
        low = middle;
    }
  return low;
}

SwPose
sw_pose_for_anim (const SwAnim *anim, gint64 elapsed, SwFinishPose finish)
{
  if (anim->frames->len == 0)
    return (SwPose){ .scale = { 1, 1 } };

  gint64 tick = get_tick_in_loop (anim, MAX (elapsed, 0));
  guint index = find_frame (anim, tick);
  const SwFrame *frame = sw_anim_get_frame (anim, index);
  const SwFrame *next
      = sw_anim_get_frame (anim, index + 1 < anim->frames->len ? index + 1 : anim->loop_frame);
  SwSlide slide = { frame, next, tick - frame->begins, frame->time > 0 ? next->interpolate : 0 };
  SwPose pose = { .frame = index, .sprite = frame->sprite, .blend = frame->blend };

  pose.angle = sw_slide (&slide, SW_INTERPOLATE_ANGLE, frame->angle, next->angle);
  for (SwAxis axis = 0; axis < SW_N_AXES; axis++)
    pose.scale[axis]
        = (frame->flip[axis] ? -1 : 1)
          * sw_slide (&slide, SW_INTERPOLATE_SCALE, frame->scale[axis], next->scale[axis]);
  finish (&slide, &pose);
  return pose;
}
