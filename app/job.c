#include "app/job.h"

#include <glib/gi18n.h>

#include "app/page.h"
#include "model/signals.h"
#include "widgets/common/notices.h"

#define REFRESH_MS 200
#define STEPS 1000

struct SwJob
{
  const SwJobKind *kind;
  gpointer data;
  GtkWidget *owner;
  char *label, *topic;
  GCancellable *cancellable;
  int steps_done;
  guint timeout;
  GTask *result;            /* once the work is over */
  GtkProgressBar *progress; /* weak */
};

GCancellable *
sw_job_get_cancellable (SwJob *job)
{
  return job->cancellable;
}

void
sw_job_set_progress (SwJob *job, double fraction)
{
  g_atomic_int_set (&job->steps_done, (int)(fraction * STEPS));
}

static void
post_notice (SwJob *job)
{
  GtkInfoBar *bar = sw_notice_post (job->owner, job->topic, GTK_MESSAGE_INFO, job->label);
  GtkWidget *progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "hexpand",
                                      TRUE, "visible", TRUE, NULL);

  gtk_container_add (GTK_CONTAINER (gtk_info_bar_get_content_area (bar)), progress);
  gtk_info_bar_set_show_close_button (bar, FALSE);
  gtk_info_bar_add_button (bar, _("Cancel"), GTK_RESPONSE_CANCEL);
  sw_signal_follow (bar, "response", g_cancellable_cancel, job->cancellable);
  g_set_weak_pointer (&job->progress, GTK_PROGRESS_BAR (progress));
}

/* A drag would undo an edit on its next motion, and a dialog would cut the drag short. */
static gboolean
must_wait (SwJob *job)
{
  return !g_cancellable_is_cancelled (job->cancellable) && SW_IS_PAGE (job->owner)
         && sw_document_is_in_transaction (sw_page_get_document (SW_PAGE (job->owner)));
}

static void
finish (SwJob *job)
{
  g_autoptr (GTask) result = job->result;
  g_autoptr (GError) error = NULL;

  g_source_remove (job->timeout);
  if (job->progress)
    sw_notice_withdraw (job->owner, job->topic);
  if (!g_task_propagate_boolean (result, &error))
    sw_notice_post_error (job->owner, error);
  else if (job->kind->done)
    job->kind->done (job->owner, job->data);

  job->kind->free (job->data);
  g_clear_weak_pointer (&job->progress);
  g_object_unref (job->cancellable);
  g_object_unref (job->owner);
  g_free (job->label);
  g_free (job->topic);
  g_free (job);
}

static gboolean
refresh_cb (gpointer data)
{
  SwJob *job = data;
  int steps_done = g_atomic_int_get (&job->steps_done);

  if (job->result && !must_wait (job))
    {
      finish (job);
      return G_SOURCE_REMOVE;
    }
  if (job->result || g_cancellable_is_cancelled (job->cancellable))
    return G_SOURCE_CONTINUE;
  if (!job->progress)
    post_notice (job);
  if (steps_done > 0)
    gtk_progress_bar_set_fraction (job->progress, (double)steps_done / STEPS);
  else
    gtk_progress_bar_pulse (job->progress);
  return G_SOURCE_CONTINUE;
}

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  SwJob *job = data;

  job->result = g_object_ref (G_TASK (result));
  if (!must_wait (job))
    finish (job);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  SwJob *job = data;
  GError *error = NULL;

  if (job->kind->work (job->data, job, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
sw_job_start (GtkWidget *owner, const char *label, const SwJobKind *kind, gpointer data)
{
  SwJob *job = g_new (SwJob, 1);

  *job = (SwJob){ kind,
                  data,
                  g_object_ref (owner),
                  g_strdup (label),
                  g_strdup_printf ("job %p", (void *)job),
                  g_cancellable_new () };
  job->timeout = g_timeout_add (REFRESH_MS, refresh_cb, job);
  sw_signal_follow (owner, "destroy", g_cancellable_cancel, job->cancellable);

  g_autoptr (GTask) task = g_task_new (NULL, job->cancellable, finished_cb, job);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work_in_thread);
}
