#include "model/stage/track.h"

#include "model/stage/run-queue.h"

/* A checkpoint is left after this many steps of work. Their spacing also grows with the tick, which
 * bounds their number. */
#define STEPS_PER_CHECKPOINT 32
#define SPACING_DIVISOR 256

/* Controllers that add need a step for each tick. */
#define MAX_ADDING_TICKS 32

#define MAX_LEAP_TICKS (1 << 20)

/* Most loops put their layer back where it was. From `from` on, such a track repeats exactly, but
 * for its counters, so a tick of any later period is found from that of the first. */
typedef struct
{
  gint64 period; /* 0 if the track does not repeat */
  gint64 start;  /* by then all controllers without a loop have settled */
  gboolean is_measured;
  SwTrackState from, to;
} Cycle;

struct SwTrack
{
  GArray *timed;
  SwRunQueue queue;
  SwTrackState state;
  GArray *checkpoints; /* of SwTrackState, from the start on */
  guint n_steps;       /* since the last checkpoint */
  Cycle cycle;
  SwTrackState repeated; /* what a seek into the cycle lends */
};

static const SwTimedController *
get_timed (const SwTrack *track)
{
  return (const SwTimedController *)(gconstpointer)track->timed->data;
}

static Cycle
plan_cycle (const SwTrack *track)
{
  Cycle cycle = { .period = 1 };

  for (guint i = 0; i < track->timed->len; i++)
    {
      SwSchedule schedule = get_timed (track)[i].schedule;
      gint64 end = schedule.length == SW_NEVER ? SW_NEVER : schedule.first + schedule.length;

      /* The waves of PalFX do not count on evenly. */
      if (get_timed (track)[i].controller->type == SW_CONTROLLER_PAL_FX)
        return (Cycle){ 0 };
      if (schedule.period > 0)
        cycle.period = MIN (sw_periods_join (cycle.period, schedule.period), SW_EXACT_TICKS);
      if (schedule.first <= SW_EXACT_TICKS)
        cycle.start = MAX (cycle.start,
                           schedule.period == 0 && end <= SW_EXACT_TICKS ? end : schedule.first);
    }
  return cycle.period > 1 ? cycle : (Cycle){ 0 };
}

SwTrack *
sw_track_new (GArray *timed, const float velocity[SW_N_AXES])
{
  SwTrack *track = g_new0 (SwTrack, 1);

  track->timed = g_array_ref (timed);
  track->state = sw_track_state_make (velocity);
  track->checkpoints = g_array_new (FALSE, FALSE, sizeof (SwTrackState));
  g_array_append_val (track->checkpoints, track->state);
  sw_run_queue_init (&track->queue, get_timed (track), timed->len);
  track->cycle = plan_cycle (track);
  return track;
}

void
sw_track_free (SwTrack *track)
{
  sw_run_queue_clear (&track->queue);
  g_array_unref (track->checkpoints);
  g_array_unref (track->timed);
  g_free (track);
}

const SwController *
sw_track_get_controller (const SwTrack *track, int which)
{
  return which == SW_NO_CONTROLLER ? NULL : get_timed (track)[which].controller;
}

static gboolean
have_same_timed (const SwTrack *track, const SwTrack *other)
{
  if (track->timed->len != other->timed->len)
    return FALSE;
  for (guint i = 0; i < track->timed->len; i++)
    {
      const SwTimedController *a = &get_timed (track)[i], *b = &get_timed (other)[i];

      if (a->controller->section != b->controller->section
          || a->controller->loop_time != b->controller->loop_time || a->has_anim != b->has_anim)
        return FALSE;
    }
  return TRUE;
}

void
sw_track_inherit (SwTrack *track, SwTrack *previous)
{
  GArray *fresh = track->checkpoints;

  if (!have_same_timed (track, previous))
    return;
  track->checkpoints = previous->checkpoints;
  previous->checkpoints = fresh;
  track->cycle = previous->cycle;
}

static gboolean
adds (const SwTimedController *entry)
{
  return entry->controller->type == SW_CONTROLLER_VEL_ADD
         || entry->controller->type == SW_CONTROLLER_POS_ADD;
}

static gboolean
is_adding (const SwTrack *track)
{
  for (guint i = 0; i < track->queue.n_running; i++)
    if (adds (&get_timed (track)[track->queue.running[i]]))
      return TRUE;
  return FALSE;
}

/* Runs the controllers once, and lets `n_ticks` pass. */
static void
step (SwTrack *track, gint64 n_ticks)
{
  for (guint i = 0; i < track->queue.n_running; i++)
    sw_track_state_apply (&track->state, get_timed (track), track->queue.running[i]);
  sw_track_state_advance (&track->state, get_timed (track), n_ticks);
  track->n_steps++;
}

static const SwTrackState *
get_checkpoint (const SwTrack *track, guint index)
{
  return &g_array_index (track->checkpoints, SwTrackState, index);
}

static void
leave_checkpoint (SwTrack *track)
{
  if (track->n_steps < STEPS_PER_CHECKPOINT || track->state.n_played > SW_EXACT_TICKS)
    return;

  gint64 last = get_checkpoint (track, track->checkpoints->len - 1)->n_played;
  if (track->state.n_played > last + last / SPACING_DIVISOR)
    {
      g_array_append_val (track->checkpoints, track->state);
      track->n_steps = 0;
    }
}

static void
play_until (SwTrack *track, gint64 n_played)
{
  while (track->state.n_played < n_played)
    {
      gint64 change = sw_run_queue_turn (&track->queue, track->state.n_played);
      gint64 n_ticks = MIN (change, n_played) - track->state.n_played;

      if (n_ticks == 1 || track->queue.n_running == 0)
        step (track, n_ticks);
      else if (is_adding (track))
        for (gint64 i = MIN (n_ticks, MAX_ADDING_TICKS); i > 0; i--)
          step (track, 1);
      else
        {
          /* What only sets a value matters on the first tick and on the last. */
          step (track, n_ticks - 1);
          step (track, 1);
        }
      leave_checkpoint (track);
    }
}

static void
seek_exactly (SwTrack *track, gint64 n_played)
{
  guint low = 0, high = track->checkpoints->len;
  gint64 ahead = n_played - track->state.n_played;

  while (ahead != 1 && high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (get_checkpoint (track, middle)->n_played > n_played)
        high = middle;
      else
        low = middle;
    }
  if (ahead < 0 || get_checkpoint (track, low)->n_played > track->state.n_played)
    {
      track->state = *get_checkpoint (track, low);
      track->n_steps = 0;
      sw_run_queue_jump (&track->queue, track->state.n_played);
    }
  play_until (track, n_played);
}

/* One period settles the state, a second shows whether it repeats, and a third is measured. */
static gboolean
is_in_cycle (SwTrack *track, gint64 n_played)
{
  Cycle *cycle = &track->cycle;

  if (cycle->period == 0 || n_played < cycle->start + 3 * cycle->period
      || n_played > SW_EXACT_TICKS)
    return FALSE;
  if (cycle->is_measured)
    return TRUE;

  seek_exactly (track, cycle->start + cycle->period);
  SwTrackState settled = track->state;
  seek_exactly (track, cycle->start + 2 * cycle->period);
  cycle->from = track->state;
  seek_exactly (track, cycle->start + 3 * cycle->period);
  cycle->to = track->state;
  cycle->is_measured = TRUE;
  if (!sw_track_state_repeats (&cycle->from, &settled))
    cycle->period = 0;
  return cycle->period > 0;
}

static const SwTrackState *
seek_in_cycle (SwTrack *track, gint64 n_played)
{
  const Cycle *cycle = &track->cycle;
  gint64 elapsed = n_played - cycle->from.n_played;

  if (track->repeated.n_played == n_played)
    return &track->repeated;
  seek_exactly (track, cycle->from.n_played + elapsed % cycle->period);
  track->repeated = track->state;
  sw_track_state_extrapolate (&track->repeated, &cycle->from, &cycle->to, elapsed / cycle->period);
  return &track->repeated;
}

/* After how many ticks all the loops have come round together, as far as that is worth playing.
 * 0 if nothing loops or adds, as then any tick is quick to reach. */
static gint64
get_period (const SwTrack *track)
{
  gint64 period = 1, n_stretches = 1;
  gboolean is_slow = FALSE;

  for (guint i = 0; i < track->timed->len; i++)
    {
      const SwTimedController *entry = &get_timed (track)[i];

      is_slow |= entry->schedule.period > 0 || adds (entry);
      if (entry->schedule.period > 0)
        period = MIN (sw_periods_join (period, entry->schedule.period), MAX_LEAP_TICKS);
      else
        n_stretches += sw_schedule_get_next_change (entry->schedule, SW_EXACT_TICKS) != SW_NEVER;
    }
  return is_slow ? MIN (period, MAX_LEAP_TICKS / n_stretches + 1) : 0;
}

/* The next tick on which a controller without a loop starts or stops. */
static gint64
get_stretch_end (const SwTrack *track)
{
  gint64 end = SW_NEVER;

  for (guint i = 0; i < track->timed->len; i++)
    {
      SwSchedule schedule = get_timed (track)[i].schedule;
      gint64 change = sw_schedule_get_next_change (schedule, track->state.n_played);

      if (schedule.period == 0)
        end = MIN (end, change);
    }
  return end;
}

/* In each stretch, one period settles the state, a second is measured, and a last one is played. */
static void
leap_until (SwTrack *track, gint64 n_played, gint64 period)
{
  while (track->state.n_played < n_played)
    {
      gint64 stretch_end = get_stretch_end (track);
      gint64 end = MIN (stretch_end, n_played);
      gint64 n_skipped = (end - track->state.n_played) / period - 3;

      if (n_skipped > 0)
        {
          play_until (track, track->state.n_played + period);
          SwTrackState before = track->state;
          play_until (track, track->state.n_played + period);
          SwTrackState after = track->state;
          sw_track_state_extrapolate (&track->state, &before, &after, n_skipped);
          sw_run_queue_jump (&track->queue, track->state.n_played);
        }
      play_until (track, end);
    }
}

const SwTrackState *
sw_track_seek (SwTrack *track, int tick)
{
  gint64 n_played = (gint64)tick + 1;
  gint64 period = n_played > SW_EXACT_TICKS ? get_period (track) : 0;

  if (n_played == track->state.n_played)
    return &track->state;
  if (is_in_cycle (track, n_played))
    return seek_in_cycle (track, n_played);
  seek_exactly (track, period > 0 ? SW_EXACT_TICKS : n_played);
  if (period > 0)
    leap_until (track, n_played, period);
  return &track->state;
}
