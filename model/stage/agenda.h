#pragma once

#include "model/stage/track.h"

/* Which cues are running, and when that next changes. Moving on costs only the cues that change. */
typedef struct
{
  int *running; /* in file order */
  guint n_running;

  /*< private >*/
  const SwCue *cues;
  guint n_cues;
  struct SwChange *changes; /* a heap, soonest first */
} SwAgenda;

void sw_agenda_init (SwAgenda *agenda, const SwCue *cues, guint n_cues);
void sw_agenda_clear (SwAgenda *agenda);

void sw_agenda_jump (SwAgenda *agenda, gint64 tick);

/* Moves on to `tick`, which is no later than the next change. Returns the change after that. */
gint64 sw_agenda_turn (SwAgenda *agenda, gint64 tick);
