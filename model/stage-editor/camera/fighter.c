#include "model/stage-editor/camera/fighter.h"

#include "model/stage-editor/camera/fighter-art.h"

#define STRIDE_LENGTH 56
#define AT_REST 1e-6
#define BODY_HALF_WIDTH 24
#define FULL_INTENSITY 256.0
#define MIN_AREA 0.001
#define MAX_STRETCH 100

SwFighter
sw_fighter_at_start (const SwStage *stage, guint player)
{
  const double *start = stage->players.start[player];

  return (SwFighter){ { start[SW_X], start[SW_Y] }, stage->players.facing[player] < 0 ? -1 : 1 };
}

double
sw_fighter_get_scale (const SwStage *stage)
{
  return sw_stage_get_framing (stage, 1, 1).size[SW_X] / (double)SW_USUAL_SCREEN_WIDTH;
}

SwFighterAction
sw_fighter_choose_action (const SwFighter *fighter, double moved)
{
  if (fighter->at.y < 0)
    return SW_FIGHTER_JUMPS;
  if (fabs (moved) <= AT_REST)
    return SW_FIGHTER_STANDS;
  return moved * fighter->facing > 0 ? SW_FIGHTER_ADVANCES : SW_FIGHTER_RETREATS;
}

double
sw_fighter_count_strides (const SwStage *stage, const SwFighter *fighter, double moved)
{
  return moved * fighter->facing / (STRIDE_LENGTH * sw_fighter_get_scale (stage));
}

SwBox
sw_fighter_get_box (const SwStage *stage, const SwFighter *fighter)
{
  double scale = sw_fighter_get_scale (stage);

  return (SwBox){ fighter->at.x - BODY_HALF_WIDTH * scale,
                  fighter->at.y - SW_FIGHTER_HEIGHT * scale,
                  fighter->at.x + BODY_HALF_WIDTH * scale, fighter->at.y };
}

static double
get_fade (const double range[2], double y)
{
  if (!sw_is_given (range[0]) || !sw_is_given (range[1]) || range[0] == range[1])
    return 1;
  return fmax (0, fmin ((y - range[0]) / (range[1] - range[0]), 1));
}

SwCast
sw_fighter_cast (const SwFighter *fighter, const SwShadowSettings *settings)
{
  double width = CLAMP (settings->scale[SW_X], -MAX_STRETCH, MAX_STRETCH);
  double length = CLAMP (settings->scale[SW_Y], -MAX_STRETCH, MAX_STRETCH);
  double lean = CLAMP (settings->x_shear, -MAX_STRETCH, MAX_STRETCH);
  SwCast cast = { { width, 0, lean, -length, fighter->at.x * (1 - width) + settings->offset[SW_X],
                    settings->offset[SW_Y] } };

  if (fabs (width * length) >= MIN_AREA)
    cast.opacity = CLAMP (settings->intensity / FULL_INTENSITY, 0, 1)
                   * get_fade (settings->fade_range, fighter->at.y);
  return cast;
}
