#pragma once

#include <gtk/gtk.h>

/* Slow work, off the main thread. If it lasts, a notice shows how far it is and offers Cancel. */
typedef struct SwJob SwJob;

typedef struct
{
  /* On the worker thread. */
  gboolean (*work) (gpointer data, SwJob *job, GError **error);

  /* Optional. Not called after a failure, which is posted, or once cancelled or `owner` is gone.
   * Where that is a page, it waits until the document has no open transaction. */
  void (*done) (GtkWidget *owner, gpointer data);

  GDestroyNotify free;
} SwJobKind;

/* Takes `data`, which the main thread must leave alone until `done`. */
void sw_job_start (GtkWidget *owner, const char *label, const SwJobKind *kind, gpointer data);

/* For `work`. Without any progress the bar only pulses. */
GCancellable *sw_job_get_cancellable (SwJob *job);
void sw_job_set_progress (SwJob *job, double fraction);
