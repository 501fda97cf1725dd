#pragma once

#include "model/stage/schedule.h"

/* Which controllers are running, and when that next changes. Moving on costs only the controllers
 * that change. */
typedef struct
{
  int *running; /* in file order */
  guint n_running;

  /*< private >*/
  const SwTimedController *timed;
  guint n_timed;
  struct SwChange *changes; /* a heap, soonest first */
} SwRunQueue;

void sw_run_queue_init (SwRunQueue *queue, const SwTimedController *timed, guint n_timed);
void sw_run_queue_clear (SwRunQueue *queue);

void sw_run_queue_jump (SwRunQueue *queue, gint64 tick);

/* Moves on to `tick`, which is no later than the next change. Returns the change after that. */
gint64 sw_run_queue_turn (SwRunQueue *queue, gint64 tick);
