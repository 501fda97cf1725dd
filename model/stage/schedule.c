#include "model/stage/schedule.h"

SwSchedule
sw_schedule_make (gint64 first, gint64 last, gint64 period)
{
  gint64 length = last - first + 1;

  if (length <= 0)
    return (SwSchedule){ 0 };
  if (period > 0 && length >= period)
    return (SwSchedule){ first, SW_NEVER };
  return (SwSchedule){ first, length, period };
}

/* How long ago its latest run began; negative before the first. */
static gint64
get_phase (SwSchedule schedule, gint64 tick)
{
  gint64 elapsed = tick - schedule.first;

  return schedule.period > 0 && elapsed > 0 ? elapsed % schedule.period : elapsed;
}

gboolean
sw_schedule_is_active (SwSchedule schedule, gint64 tick)
{
  gint64 phase = get_phase (schedule, tick);

  return phase >= 0 && phase < schedule.length;
}

gint64
sw_schedule_get_next_change (SwSchedule schedule, gint64 tick)
{
  gint64 phase = get_phase (schedule, tick);

  if (phase < 0 && schedule.length > 0)
    return schedule.first;
  if (schedule.length == 0 || schedule.length == SW_NEVER)
    return SW_NEVER;
  if (phase < schedule.length)
    return tick - phase + schedule.length;
  return schedule.period > 0 ? tick - phase + schedule.period : SW_NEVER;
}

gint64
sw_schedule_get_last_run (SwSchedule schedule, gint64 tick)
{
  gint64 phase = get_phase (schedule, tick);

  if (phase < 0 || schedule.length == 0)
    return -1;
  return phase < schedule.length ? tick : tick - phase + schedule.length - 1;
}

gint64
sw_periods_join (gint64 a, gint64 b)
{
  gint64 divisor = a;

  for (gint64 rest = b; rest != 0;)
    {
      gint64 next = divisor % rest;

      divisor = rest;
      rest = next;
    }
  return a / divisor * b;
}
