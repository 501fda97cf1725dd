#include "model/common/task.h"

#define FRACTION_SCALE 1000

struct _SwTask
{
  GObject parent_instance;

  const SwTaskKind *kind;
  gpointer data;
  GObject *owner; /* weak */
  SwProgress progress;
  int scaled_fraction;
  gboolean is_abandoned;
};

G_DEFINE_FINAL_TYPE (SwTask, sw_task, G_TYPE_OBJECT)

static guint n_running;

static void
sw_task_finalize (GObject *object)
{
  g_object_unref (SW_TASK (object)->progress.cancellable);
  G_OBJECT_CLASS (sw_task_parent_class)->finalize (object);
}

static void
sw_task_class_init (SwTaskClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_task_finalize;
}

static void
report (double fraction, gpointer self)
{
  g_atomic_int_set (&SW_TASK (self)->scaled_fraction, (int)(fraction * FRACTION_SCALE));
}

static void
sw_task_init (SwTask *self)
{
  self->progress = (SwProgress){ g_cancellable_new (), report, self };
}

static void
work_in_thread (GTask *task, gpointer source, gpointer unused, GCancellable *cancellable)
{
  SwTask *self = source;
  GError *error = NULL;

  if (self->kind->work (self->data, &self->progress, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
owner_gone_cb (gpointer data, GObject *owner)
{
  SwTask *self = data;

  self->owner = NULL;
  sw_task_abandon (g_object_ref (self));
}

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer unused)
{
  SwTask *self = SW_TASK (source);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (self->owner)
    g_object_weak_unref (self->owner, owner_gone_cb, self);

  /* Before `done`, which may run a dialog. */
  n_running--;
  if (self->kind->done && !self->is_abandoned)
    self->kind->done (self->owner, self->data, error);
  if (self->kind->free)
    self->kind->free (self->data);
}

SwTask *
sw_task_start (gpointer owner, const SwTaskKind *kind, gpointer data)
{
  SwTask *self = g_object_new (SW_TYPE_TASK, NULL);
  g_autoptr (GTask) task = g_task_new (self, NULL, finished_cb, NULL);

  self->kind = kind;
  self->data = data;
  self->owner = owner;
  if (owner)
    g_object_weak_ref (owner, owner_gone_cb, self);
  n_running++;
  g_task_run_in_thread (task, work_in_thread);
  return self;
}

void
sw_task_cancel (SwTask *self)
{
  g_cancellable_cancel (self->progress.cancellable);
}

void
sw_task_abandon (SwTask *self)
{
  self->is_abandoned = TRUE;
  sw_task_cancel (self);
  g_object_unref (self);
}

double
sw_task_get_fraction (SwTask *self)
{
  return (double)g_atomic_int_get (&self->scaled_fraction) / FRACTION_SCALE;
}

gboolean
sw_tasks_are_running (void)
{
  return n_running > 0;
}
