#pragma once

#include "model/stage/anim.h"
#include "model/stage/engine.h"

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

/* `elapsed` is 0 on the action's first tick. `engine` must be the one that read the action. */
SwPose sw_anim_get_pose (const SwAnim *anim, SwEngine engine, gint64 elapsed);
