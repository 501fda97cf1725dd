#pragma once

#include <gtk/gtk.h>

#include "model/common/task.h"

/* A task that the user has asked for. If it lasts, a notice shows how far it is and offers Cancel.
 */
typedef struct
{
  gboolean (*work) (gpointer data, const SwProgress *progress, GError **error);

  /* Optional. Not called after a failure, which is posted, or once cancelled or `owner` is gone.
   * Where that is a page, it waits until the document has no open transaction. */
  void (*done) (GtkWidget *owner, gpointer data);
  GDestroyNotify free;
} SwJobKind;

/* Takes `data`, which the main thread must leave alone until `done`. */
void sw_job_start (GtkWidget *owner, const char *label, const SwJobKind *kind, gpointer data);
