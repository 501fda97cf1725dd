#include "model/stage-editor/live-checks-job.h"

static void
note_progress (double fraction, gpointer data)
{
  SwLiveChecksJob *job = data;

  g_atomic_int_set (&job->percent, (int)(fraction * 100));
}

double
sw_live_checks_job_get_progress (SwLiveChecksJob *job)
{
  return g_atomic_int_get (&job->percent) / 100.0;
}

SwLiveChecksJob *
sw_live_checks_job_new (const SwStage *stage, SwSpriteBank *sprites)
{
  SwLiveChecksJob *job = g_atomic_rc_box_new0 (SwLiveChecksJob);

  job->stage = sw_stage_ref (stage);
  job->sprites = sprites ? g_object_ref (sprites) : NULL;
  job->options = (SwHoleOptions){ .effort = SW_EFFORT_THOROUGH,
                                  .cancellable = g_cancellable_new (),
                                  .progress = note_progress,
                                  .data = job };
  return job;
}

static void
job_clear (gpointer data)
{
  SwLiveChecksJob *job = data;

  sw_stage_unref (job->stage);
  g_clear_object (&job->sprites);
  g_object_unref (job->options.cancellable);
  g_free (job->path);
  g_clear_pointer (&job->report, sw_hole_report_unref);
  g_clear_pointer (&job->problems, g_ptr_array_unref);
}

void
sw_live_checks_job_unref (SwLiveChecksJob *job)
{
  g_atomic_rc_box_release_full (job, job_clear);
}

void
sw_live_checks_job_abandon (SwLiveChecksJob *job)
{
  g_cancellable_cancel (job->options.cancellable);
  sw_live_checks_job_unref (job);
}

static void
run_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  SwLiveChecksJob *job = data;

  job->work (job);
  g_task_return_boolean (task, TRUE);
}

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  SwLiveChecksJob *job = g_task_get_task_data (G_TASK (result));

  if (g_task_propagate_boolean (G_TASK (result), NULL))
    job->done (data, job);
}

void
sw_live_checks_job_start (SwLiveChecksJob *job, SwLiveChecksWork work, SwLiveChecksDone done,
                          gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, job->options.cancellable, finished_cb, data);

  job->work = work;
  job->done = done;
  g_task_set_task_data (task, g_atomic_rc_box_acquire (job),
                        (GDestroyNotify)sw_live_checks_job_unref);
  g_task_run_in_thread (task, run_thread);
}
