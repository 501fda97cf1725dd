#include "model/common/task.h"

/* Work that goes on until the test lets it end. */
typedef struct
{
  GAsyncQueue *started, *may_end;
  GThread *main_thread;
  GObject *owner, *done_for;
  GError *error;
  guint n_done, n_freed;
  gboolean was_cancelled;
} Work;

static void
set_up (Work *work, gconstpointer unused)
{
  *work = (Work){ g_async_queue_new (), g_async_queue_new (), g_thread_self (),
                  g_object_new (G_TYPE_OBJECT, NULL) };
}

static void
tear_down (Work *work, gconstpointer unused)
{
  g_assert_cmpuint (work->n_freed, ==, 1);
  g_async_queue_unref (work->started);
  g_async_queue_unref (work->may_end);
  g_clear_object (&work->owner);
  g_clear_error (&work->error);
}

static gboolean
run (gpointer data, const SwProgress *progress, GError **error)
{
  Work *work = data;

  g_assert_true (g_thread_self () != work->main_thread);
  progress->report (0.25, progress->data);
  g_async_queue_push (work->started, work);
  g_async_queue_pop (work->may_end);
  work->was_cancelled = g_cancellable_set_error_if_cancelled (progress->cancellable, error);
  return !work->was_cancelled;
}

static void
done (gpointer owner, gpointer data, const GError *error)
{
  Work *work = data;

  g_assert_true (g_thread_self () == work->main_thread);
  g_assert_cmpuint (work->n_freed, ==, 0);
  work->n_done++;
  work->done_for = owner;
  work->error = error ? g_error_copy (error) : NULL;
}

static void
free_work (gpointer data)
{
  Work *work = data;

  g_assert_true (g_thread_self () == work->main_thread);
  work->n_freed++;
}

static SwTask *
start (Work *work, GObject *owner)
{
  static const SwTaskKind kind = { run, done, free_work };
  SwTask *task = sw_task_start (owner, &kind, work);

  g_async_queue_pop (work->started);
  g_assert_true (sw_tasks_are_running ());
  return task;
}

static void
finish (Work *work)
{
  g_assert_cmpuint (work->n_freed, ==, 0);
  g_async_queue_push (work->may_end, work);
  while (sw_tasks_are_running ())
    g_main_context_iteration (NULL, TRUE);
}

static void
test_succeeds (Work *work, gconstpointer unused)
{
  g_autoptr (SwTask) task = start (work, work->owner);

  g_assert_cmpfloat (sw_task_get_fraction (task), ==, 0.25);
  finish (work);
  g_assert_cmpuint (work->n_done, ==, 1);
  g_assert_true (work->done_for == work->owner);
  g_assert_no_error (work->error);
}

static void
test_without_owner (Work *work, gconstpointer unused)
{
  g_object_unref (start (work, NULL));
  finish (work);
  g_assert_cmpuint (work->n_done, ==, 1);
  g_assert_no_error (work->error);
}

static void
test_cancelled (Work *work, gconstpointer unused)
{
  g_autoptr (SwTask) task = start (work, work->owner);

  sw_task_cancel (task);
  finish (work);
  g_assert_error (work->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_abandoned (Work *work, gconstpointer unused)
{
  sw_task_abandon (start (work, work->owner));
  finish (work);
  g_assert_true (work->was_cancelled);
  g_assert_cmpuint (work->n_done, ==, 0);
}

static void
test_owner_gone (Work *work, gconstpointer unused)
{
  g_object_unref (start (work, work->owner));
  g_clear_object (&work->owner);
  finish (work);
  g_assert_true (work->was_cancelled);
  g_assert_cmpuint (work->n_done, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/task/succeeds", Work, NULL, set_up, test_succeeds, tear_down);
  g_test_add ("/task/without-owner", Work, NULL, set_up, test_without_owner, tear_down);
  g_test_add ("/task/cancelled", Work, NULL, set_up, test_cancelled, tear_down);
  g_test_add ("/task/abandoned", Work, NULL, set_up, test_abandoned, tear_down);
  g_test_add ("/task/owner-gone", Work, NULL, set_up, test_owner_gone, tear_down);
  return g_test_run ();
}
