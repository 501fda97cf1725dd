#include "model/stage/run-queue.h"

typedef struct SwChange
{
  gint64 tick;
  int which;
  gboolean starts;
} Change;

void
sw_run_queue_init (SwRunQueue *queue, const SwTimedController *timed, guint n_timed)
{
  *queue = (SwRunQueue){
    .running = g_new (int, n_timed),
    .timed = timed,
    .n_timed = n_timed,
    .changes = g_new (Change, n_timed),
  };
  sw_run_queue_jump (queue, 0);
}

void
sw_run_queue_clear (SwRunQueue *queue)
{
  g_clear_pointer (&queue->running, g_free);
  g_clear_pointer (&queue->changes, g_free);
}

static void
sink (SwRunQueue *queue, guint index)
{
  Change *heap = queue->changes;
  Change change = heap[index];

  for (guint child = 2 * index + 1; child < queue->n_timed; child = 2 * index + 1)
    {
      child += child + 1 < queue->n_timed && heap[child + 1].tick < heap[child].tick;
      if (heap[child].tick >= change.tick)
        break;
      heap[index] = heap[child];
      index = child;
    }
  heap[index] = change;
}

void
sw_run_queue_jump (SwRunQueue *queue, gint64 tick)
{
  queue->n_running = 0;
  for (int which = 0; which < (int)queue->n_timed; which++)
    {
      SwSchedule schedule = queue->timed[which].schedule;
      gboolean is_running = sw_schedule_is_active (schedule, tick);

      if (is_running)
        queue->running[queue->n_running++] = which;
      queue->changes[which]
          = (Change){ sw_schedule_get_next_change (schedule, tick), which, !is_running };
    }
  for (guint index = queue->n_timed / 2; index-- > 0;)
    sink (queue, index);
}

static void
start (SwRunQueue *queue, int which)
{
  guint index = queue->n_running++;

  for (; index > 0 && queue->running[index - 1] > which; index--)
    queue->running[index] = queue->running[index - 1];
  queue->running[index] = which;
}

static void
stop (SwRunQueue *queue, int which)
{
  guint n_kept = 0;

  for (guint i = 0; i < queue->n_running; i++)
    if (queue->running[i] != which)
      queue->running[n_kept++] = queue->running[i];
  queue->n_running = n_kept;
}

gint64
sw_run_queue_turn (SwRunQueue *queue, gint64 tick)
{
  Change *next = queue->changes;

  if (queue->n_timed == 0)
    return SW_NEVER;
  while (next->tick == tick)
    {
      (next->starts ? start : stop) (queue, next->which);
      next->starts = !next->starts;
      next->tick = sw_schedule_get_next_change (queue->timed[next->which].schedule, tick);
      sink (queue, 0);
    }
  return next->tick;
}
