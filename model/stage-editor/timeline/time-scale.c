#include "model/stage-editor/timeline/time-scale.h"

#include <math.h>

#include "model/stage/controller-keys.h"

#define MAX_ZOOM 40
#define FIT_SLACK 1.05
#define SNAP_PIXELS 5

double
sw_time_scale_to_x (const SwTimeScale *scale, double tick)
{
  return scale->left + (tick - scale->first) * scale->zoom;
}

double
sw_time_scale_to_tick (const SwTimeScale *scale, double x)
{
  return scale->first + (x - scale->left) / scale->zoom;
}

double
sw_time_scale_get_last (const SwTimeScale *scale)
{
  return sw_time_scale_to_tick (scale, scale->left + scale->width);
}

static void
set_zoom (SwTimeScale *scale, double zoom)
{
  scale->zoom = CLAMP (zoom, MAX (scale->width, 1) / SW_LAST_TICK, MAX_ZOOM);
}

static void
set_first (SwTimeScale *scale, double tick)
{
  scale->first = MAX (MIN (tick, SW_LAST_TICK - scale->width / scale->zoom), 0);
}

void
sw_time_scale_fit (SwTimeScale *scale, int length)
{
  set_zoom (scale, scale->width / (MAX (length, 1) * FIT_SLACK));
  scale->first = 0;
}

void
sw_time_scale_pan (SwTimeScale *scale, double pixels)
{
  set_first (scale, scale->first + pixels / scale->zoom);
}

void
sw_time_scale_zoom (SwTimeScale *scale, double factor, double x)
{
  double tick = sw_time_scale_to_tick (scale, x);

  set_zoom (scale, scale->zoom * factor);
  set_first (scale, tick - (x - scale->left) / scale->zoom);
}

gboolean
sw_time_scale_reveal (SwTimeScale *scale, int tick)
{
  double first = scale->first, page = scale->width / scale->zoom;

  if (tick > first + page)
    set_first (scale, tick - page / 20);
  else if (tick < first)
    set_first (scale, tick - page / 2);
  return scale->first != first;
}

int
sw_time_scale_choose_interval (const SwTimeScale *scale, double pixels, int within)
{
  static const int steps[]
      = { 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 18000, 36000, 108000 };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    if (steps[i] * scale->zoom >= pixels && within % steps[i] == 0)
      return steps[i];
  return SW_LAST_TICK;
}

SwSnap
sw_snap_begin (const SwTimeScale *scale, double wanted)
{
  wanted = CLAMP (wanted, 0, SW_LAST_TICK);
  return (SwSnap){ wanted, SNAP_PIXELS / scale->zoom, (int)round (wanted) };
}

void
sw_snap_offer (SwSnap *snap, double tick)
{
  if (tick < 0 || fabs (tick - snap->wanted) >= snap->reach)
    return;
  snap->reach = fabs (tick - snap->wanted);
  snap->tick = (int)tick;
}
