#include "model/stage/agenda.h"

typedef struct SwChange
{
  gint64 tick;
  int cue;
  gboolean starts;
} Change;

void
sw_agenda_init (SwAgenda *agenda, const SwCue *cues, guint n_cues)
{
  *agenda = (SwAgenda){
    .running = g_new (int, n_cues),
    .cues = cues,
    .n_cues = n_cues,
    .changes = g_new (Change, n_cues),
  };
  sw_agenda_jump (agenda, 0);
}

void
sw_agenda_clear (SwAgenda *agenda)
{
  g_clear_pointer (&agenda->running, g_free);
  g_clear_pointer (&agenda->changes, g_free);
}

static void
sink (SwAgenda *agenda, guint place)
{
  Change *heap = agenda->changes;
  Change change = heap[place];

  for (guint child = 2 * place + 1; child < agenda->n_cues; child = 2 * place + 1)
    {
      child += child + 1 < agenda->n_cues && heap[child + 1].tick < heap[child].tick;
      if (heap[child].tick >= change.tick)
        break;
      heap[place] = heap[child];
      place = child;
    }
  heap[place] = change;
}

void
sw_agenda_jump (SwAgenda *agenda, gint64 tick)
{
  agenda->n_running = 0;
  for (int cue = 0; cue < (int)agenda->n_cues; cue++)
    {
      SwSchedule schedule = agenda->cues[cue].schedule;
      gboolean is_running = sw_schedule_is_active (schedule, tick);

      if (is_running)
        agenda->running[agenda->n_running++] = cue;
      agenda->changes[cue]
          = (Change){ sw_schedule_get_next_change (schedule, tick), cue, !is_running };
    }
  for (guint place = agenda->n_cues / 2; place-- > 0;)
    sink (agenda, place);
}

static void
start (SwAgenda *agenda, int cue)
{
  guint place = agenda->n_running++;

  for (; place > 0 && agenda->running[place - 1] > cue; place--)
    agenda->running[place] = agenda->running[place - 1];
  agenda->running[place] = cue;
}

static void
stop (SwAgenda *agenda, int cue)
{
  guint n_kept = 0;

  for (guint i = 0; i < agenda->n_running; i++)
    if (agenda->running[i] != cue)
      agenda->running[n_kept++] = agenda->running[i];
  agenda->n_running = n_kept;
}

gint64
sw_agenda_turn (SwAgenda *agenda, gint64 tick)
{
  Change *next = agenda->changes;

  if (agenda->n_cues == 0)
    return SW_NEVER;
  while (next->tick == tick)
    {
      (next->starts ? start : stop) (agenda, next->cue);
      next->starts = !next->starts;
      next->tick = sw_schedule_get_next_change (agenda->cues[next->cue].schedule, tick);
      sink (agenda, 0);
    }
  return next->tick;
}
