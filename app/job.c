#include "app/job.h"

#include "app/page.h"
#include "app/progress-notice.h"
#include "model/signals.h"
#include "widgets/common/notices.h"

G_DECLARE_FINAL_TYPE (SwJob, sw_job, SW, JOB, GObject)

struct _SwJob
{
  GObject parent_instance;

  const SwJobKind *kind;
  gpointer data;
  GtkWidget *owner; /* NULL once it is destroyed */
  SwTask *task;
  SwProgressNotice *notice;
  gboolean is_waiting; /* for a drag to end, with a reference to itself */
};

G_DEFINE_FINAL_TYPE (SwJob, sw_job, G_TYPE_OBJECT)

static void
sw_job_finalize (GObject *object)
{
  SwJob *self = SW_JOB (object);

  self->kind->free (self->data);
  g_object_unref (self->task);
  G_OBJECT_CLASS (sw_job_parent_class)->finalize (object);
}

static void
sw_job_class_init (SwJobClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_job_finalize;
}

static void
sw_job_init (SwJob *self)
{
}

static gboolean
work (gpointer data, const SwProgress *progress, GError **error)
{
  SwJob *self = data;

  return self->kind->work (self->data, progress, error) && sw_progress_update (progress, 1, error);
}

static void
deliver (gpointer data)
{
  g_autoptr (SwJob) self = data;

  self->is_waiting = FALSE;
  if (self->owner && self->kind->done)
    self->kind->done (self->owner, self->data);
}

/* A drag would undo an edit on its next motion, and a dialog would cut the drag short. */
static void
finish (gpointer unused, gpointer data, const GError *error)
{
  SwJob *self = data;

  g_clear_pointer (&self->notice, sw_progress_notice_free);
  if (!self->owner)
    return;
  if (error)
    {
      sw_notice_post_error (self->owner, error);
      return;
    }
  self->is_waiting = TRUE;
  if (SW_IS_PAGE (self->owner))
    sw_document_after_transaction (sw_page_get_document (SW_PAGE (self->owner)), deliver,
                                   g_object_ref (self));
  else
    deliver (g_object_ref (self));
}

static void
owner_destroyed_cb (SwJob *self)
{
  self->owner = NULL;
  sw_task_cancel (self->task);
  if (self->is_waiting)
    deliver (self);
}

void
sw_job_start (GtkWidget *owner, const char *label, const SwJobKind *kind, gpointer data)
{
  static const SwTaskKind task_kind = { work, finish, g_object_unref };
  SwJob *self = g_object_new (sw_job_get_type (), NULL);

  self->kind = kind;
  self->data = data;
  self->owner = owner;
  self->task = sw_task_start (NULL, &task_kind, self);
  self->notice = sw_progress_notice_new (owner, label, self->task);
  sw_signal_follow (owner, "destroy", owner_destroyed_cb, self);
}
