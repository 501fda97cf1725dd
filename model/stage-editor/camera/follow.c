#include "model/stage-editor/camera/follow.h"

#include "model/stage/coverage.h"

/* The share of the way that a rising camera goes in a tick. This one figure is chosen by eye. */
#define EASING 0.25
#define NEAR_ENOUGH 0.01

typedef struct
{
  SwCamera (*follow) (const SwStage *stage, SwView view, SwBox players);
  gboolean is_measured;
} Rules;

static gboolean
has_vertical_tension (const SwStage *stage)
{
  return sw_is_given (stage->camera.tension_low);
}

/* What the view has to hold, on the map. Its top and bottom count only with vertical tension. */
static SwBox
mugen_get_wanted (const SwStage *stage, const SwView *view, SwBox players)
{
  const SwCameraSettings *camera = &stage->camera;
  SwBox edges = sw_view_get_widest_coverage (stage, view);
  double floor = sw_stage_get_framing (stage, view->width, view->height).floor;

  return (SwBox){ fmax (players.left - camera->tension, edges.left),
                  floor + players.top
                      - (sw_is_given (camera->tension_high) ? camera->tension_high : 0),
                  fmin (players.right + camera->tension, edges.right),
                  floor + players.bottom + camera->tension_low };
}

static double
mugen_get_zoom (const SwStage *stage, SwView view, SwBox wanted)
{
  view.camera.zoom = 1;

  SwBox screen = sw_view_get_coverage (stage, &view);
  view.camera.zoom = (screen.right - screen.left) / fmax (wanted.right - wanted.left, 1);
  if (has_vertical_tension (stage))
    view.camera.zoom = fmin (view.camera.zoom,
                             (screen.bottom - screen.top) / fmax (wanted.bottom - wanted.top, 1));
  return sw_view_clamp_camera (stage, &view).zoom;
}

static double
mugen_ease_up (const SwStage *stage, SwView view, double highest)
{
  double from = view.camera.y;

  view.camera.y = (highest + stage->camera.floor_tension) * stage->camera.vertical_follow;

  double to = sw_view_clamp_camera (stage, &view).y;
  return fabs (to - from) < NEAR_ENOUGH ? to : from + (to - from) * EASING;
}

static SwCamera
mugen_follow (const SwStage *stage, SwView view, SwBox players)
{
  SwBox wanted = mugen_get_wanted (stage, &view, players);

  view.camera.zoom = mugen_get_zoom (stage, view, wanted);

  SwBox screen = sw_view_get_coverage (stage, &view);
  if (wanted.right - wanted.left > screen.right - screen.left + NEAR_ENOUGH)
    view.camera.x = (players.left + players.right) / 2;
  else
    view.camera.x += fmin (wanted.left - screen.left, fmax (wanted.right - screen.right, 0));

  /* Where both cannot be held, the highest player wins. */
  if (has_vertical_tension (stage))
    view.camera.y += fmin (wanted.top - screen.top, fmax (wanted.bottom - screen.bottom, 0));
  else
    view.camera.y = mugen_ease_up (stage, view, players.top);
  return sw_view_clamp_camera (stage, &view);
}

/* Of Ikemen GO only the camera's reach and framing are known, and those apply through the stage. */
static const Rules rules[SW_N_ENGINES] = {
  [SW_ENGINE_MUGEN] = { mugen_follow, .is_measured = TRUE },
  [SW_ENGINE_IKEMEN] = { mugen_follow, .is_measured = FALSE },
};

SwCamera
sw_follow_players (const SwStage *stage, const SwView *view, const SwPoint players[SW_N_PLAYERS])
{
  SwBox around = { fmin (players[0].x, players[1].x), fmin (players[0].y, players[1].y),
                   fmax (players[0].x, players[1].x), fmax (players[0].y, players[1].y) };

  return rules[stage->engine].follow (stage, *view, around);
}

double
sw_follow_confine_player (const SwStage *stage, const SwView *view, double x)
{
  SwBox screen = sw_view_get_coverage (stage, view);

  x = fmax (screen.left + stage->bound.screen_left,
            fmin (x, screen.right - stage->bound.screen_right));
  return fmax (stage->players.left_bound, fmin (x, stage->players.right_bound));
}

gboolean
sw_follow_is_measured (SwEngine engine)
{
  return rules[engine].is_measured;
}
