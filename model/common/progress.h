#pragma once

#include <gio/gio.h>

/* How slow work says how far it is, and learns that it should stop. Any member may be NULL, and so
 * may a pointer to it. */
typedef struct
{
  GCancellable *cancellable;
  void (*report) (double fraction, gpointer data); /* called on the thread that does the work */
  gpointer data;
} SwProgress;

/* FALSE, with G_IO_ERROR_CANCELLED, once the work should stop. */
static inline gboolean
sw_progress_update (const SwProgress *progress, double fraction, GError **error)
{
  if (progress && progress->report)
    progress->report (fraction, progress->data);
  return !progress || !g_cancellable_set_error_if_cancelled (progress->cancellable, error);
}
