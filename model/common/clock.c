#include "model/common/clock.h"

#include <math.h>

#include "model/signals.h"

struct _SwClock
{
  GObject parent_instance;

  int tick;
  gboolean playing;
  double speed;
  int loop_first, loop_last;
  gint64 last_moment; /* 0 until the first frame of a run */
  double ticks_owed;
};

G_DEFINE_FINAL_TYPE (SwClock, sw_clock, G_TYPE_OBJECT)

static guint ticked_signal, changed_signal;

static void
sw_clock_class_init (SwClockClass *class)
{
  ticked_signal = sw_signal_new (SW_TYPE_CLOCK, "ticked");
  changed_signal = sw_signal_new (SW_TYPE_CLOCK, "changed");
}

static void
sw_clock_init (SwClock *self)
{
  self->speed = 1;
}

SwClock *
sw_clock_new (void)
{
  return g_object_new (SW_TYPE_CLOCK, NULL);
}

int
sw_clock_get_tick (SwClock *self)
{
  return self->tick;
}

void
sw_clock_seek (SwClock *self, gint64 tick)
{
  tick = CLAMP (tick, 0, G_MAXINT - 1);
  if (tick == self->tick)
    return;
  self->tick = (int)tick;
  g_signal_emit (self, ticked_signal, 0);
}

void
sw_clock_skip (SwClock *self, int ticks)
{
  sw_clock_set_playing (self, FALSE);
  sw_clock_seek (self, (gint64)self->tick + ticks);
}

gboolean
sw_clock_is_playing (SwClock *self)
{
  return self->playing;
}

void
sw_clock_set_playing (SwClock *self, gboolean playing)
{
  if (playing == self->playing)
    return;
  self->playing = playing;
  self->last_moment = 0;
  /* Starting half a tick in keeps a 60 Hz screen's jitter from skipping and doubling ticks. */
  self->ticks_owed = 0.5;
  g_signal_emit (self, changed_signal, 0);
}

double
sw_clock_get_speed (SwClock *self)
{
  return self->speed;
}

void
sw_clock_set_speed (SwClock *self, double speed)
{
  self->speed = speed;
  g_signal_emit (self, changed_signal, 0);
}

void
sw_clock_set_loop (SwClock *self, int first, int last)
{
  self->loop_first = first;
  self->loop_last = last;
  g_signal_emit (self, changed_signal, 0);
}

gboolean
sw_clock_get_loop (SwClock *self, int *first, int *last)
{
  *first = self->loop_first;
  *last = self->loop_last;
  return *last > *first;
}

void
sw_clock_advance (SwClock *self, gint64 now)
{
  if (!self->playing)
    return;
  if (self->last_moment != 0)
    self->ticks_owed
        += (double)(now - self->last_moment) / G_USEC_PER_SEC * SW_TICKS_PER_SECOND * self->speed;
  self->last_moment = now;

  gint64 tick = self->tick + (gint64)self->ticks_owed;
  int first, last;

  self->ticks_owed -= floor (self->ticks_owed);
  if (sw_clock_get_loop (self, &first, &last) && (tick < first || tick > last))
    tick = first + MAX (tick - first, 0) % ((gint64)last - first + 1);
  sw_clock_seek (self, tick);
}
