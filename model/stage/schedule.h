#pragma once

#include "model/stage/controller.h"

#define SW_NEVER G_MAXINT64

/* The ticks on which a controller runs: `length` of them from `first`, and again every `period`. */
typedef struct
{
  gint64 first;
  gint64 length; /* 0 if it never runs, SW_NEVER if it never stops; below any period */
  gint64 period; /* 0 if it does not come again */
} SwSchedule;

/* A controller with the ticks on which it runs. */
typedef struct
{
  const SwController *controller;
  SwSchedule schedule;
  gboolean has_anim; /* its `value` names an action that exists */
} SwTimedController;

/* From `first` to `last` inclusive. Runs that touch become one endless run. */
SwSchedule sw_schedule_make (gint64 first, gint64 last, gint64 period);

gboolean sw_schedule_is_active (SwSchedule schedule, gint64 tick);

/* The first tick after `tick` on which it starts or stops, or SW_NEVER. */
gint64 sw_schedule_get_next_change (SwSchedule schedule, gint64 tick);

/* The last tick up to `tick` on which it ran, or -1. */
gint64 sw_schedule_get_last_run (SwSchedule schedule, gint64 tick);

/* After how many ticks two loops come round together. */
gint64 sw_periods_join (gint64 a, gint64 b);
