#include "model/stage-editor/camera/sweep.h"

#include "model/stage-editor/camera/follow.h"
#include "model/stage/coverage.h"

const char *const sw_sweep_names[SW_N_SWEEPS] = { "across", "up", "zoom" };

SwSweep
sw_sweep_get_possible (const SwStage *stage, const SwView *view)
{
  SwView closest = *view;
  double widest;

  sw_stage_get_zoom_range (stage, &widest, &closest.camera.zoom);

  SwBox reach = sw_view_get_usual_reach (stage, &closest);
  return (reach.left < reach.right ? SW_SWEEP_ACROSS : 0)
         | (reach.top < reach.bottom ? SW_SWEEP_UP : 0)
         | (widest < closest.camera.zoom ? SW_SWEEP_ZOOM : 0);
}

static double
get_share (double value, double first, double last)
{
  return first == last ? 0.5 : CLAMP ((value - first) / (last - first), 0, 1);
}

/* Like a pendulum, so that it slows down before each end. It sets off from `share` of the way,
 * towards `last`. */
static double
swing (double first, double last, double share, double turns)
{
  return first + (last - first) * (1 + sin (asin (2 * share - 1) + 2 * G_PI * turns)) / 2;
}

static SwCamera
get_camera (const SwStage *stage, const SwView *start, SwSweep sweep, double turns)
{
  SwView view = { sw_view_clamp_camera (stage, start), start->width, start->height };
  SwCamera *camera = &view.camera;
  SwBox first = sw_view_get_usual_reach (stage, &view);
  double widest, closest;

  sw_stage_get_zoom_range (stage, &widest, &closest);
  if (sweep & SW_SWEEP_ZOOM)
    camera->zoom = swing (closest, widest, get_share (camera->zoom, closest, widest), turns);

  SwBox reach = sw_view_get_usual_reach (stage, &view);
  if (sweep & SW_SWEEP_ACROSS)
    camera->x
        = swing (reach.left, reach.right, get_share (camera->x, first.left, first.right), turns);
  if (sweep & SW_SWEEP_UP)
    camera->y
        = swing (reach.bottom, reach.top, get_share (camera->y, first.bottom, first.top), turns);
  return sw_view_clamp_camera (stage, &view);
}

/* A fighter keeps its place on the screen, as far as the stage's limits let it. */
static double
get_place (const SwStage *stage, const SwView *view, guint player)
{
  double middle = (sw_fighter_at_start (stage, 0).at.x + sw_fighter_at_start (stage, 1).at.x) / 2;

  return sw_follow_confine_player (
      stage, view, view->camera.x + sw_fighter_at_start (stage, player).at.x - middle);
}

SwSweepMoment
sw_sweep_play (const SwStage *stage, const SwView *start, SwSweep sweep, int tick, int n_ticks)
{
  SwSweepMoment now
      = { *start, { sw_fighter_at_start (stage, 0), sw_fighter_at_start (stage, 1) } };
  SwView before = *start;

  if (!sweep)
    return now;
  now.view.camera = get_camera (stage, start, sweep, (double)tick / n_ticks);
  before.camera = get_camera (stage, start, sweep, (tick - 1.0) / n_ticks);
  for (guint player = 0; (sweep & SW_SWEEP_ACROSS) && player < SW_N_PLAYERS; player++)
    {
      SwFighter *fighter = &now.fighters[player];

      fighter->at.x = get_place (stage, &now.view, player);
      fighter->action
          = sw_fighter_choose_action (fighter, fighter->at.x - get_place (stage, &before, player));
      fighter->ticks = tick;
      if (fighter->action != SW_FIGHTER_STANDS)
        fighter->stride = sw_fighter_count_strides (stage, fighter, fighter->at.x);
    }
  return now;
}
