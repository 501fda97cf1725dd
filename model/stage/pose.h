#pragma once

#include "model/stage/anim.h"

/* What an action shows at one moment, with interpolation applied. A still layer has a plain one. */
typedef struct
{
  guint frame; /* its index in the action */
  SwSpriteNumber sprite;
  double offset[SW_N_AXES];
  double scale[SW_N_AXES]; /* negative where flipped */
  double angle;
  SwBlend blend;
  guint n_draws; /* 1 in any sane action; 0 if there is nothing to show */
} SwPose;

SwPose sw_pose_for_sprite (SwSpriteNumber sprite);

/* A frame on its way to the next. */
typedef struct
{
  const SwFrame *frame, *next;
  gint64 elapsed;
  guint marks; /* the SwInterpolation that applies */
} SwSlide;

static inline double
sw_slide (const SwSlide *slide, SwInterpolation mark, double own, double next)
{
  return slide->marks & mark ? own + (next - own) * (double)slide->elapsed / slide->frame->time
                             : own;
}

/* An engine's part in a pose: it sets the offset, the blend and the number of draws. */
typedef void (*SwFinishPose) (const SwSlide *slide, SwPose *pose);

SwPose sw_pose_for_anim (const SwAnim *anim, gint64 elapsed, SwFinishPose finish);
