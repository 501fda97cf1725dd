#include "model/render/render-target.h"

#include "model/render/band.h"

/* Less than this takes about as long as waking a thread. */
#define PIXELS_PER_THREAD 2000000
#define MAX_THREADS 4

/* Threads take bands until none is left. The caller takes them too and waits only for those that
 * are taken, so a helper that starts late, on a busy machine, holds up nothing. */
typedef struct
{
  const SwRenderTarget *target; /* gone once all bands are done */
  int n_bands, n_taken, n_done;
  GMutex lock;
  GCond finished;
} Job;

static void
job_clear (gpointer data)
{
  Job *job = data;

  g_mutex_clear (&job->lock);
  g_cond_clear (&job->finished);
}

static void
take_bands (Job *job)
{
  g_autoptr (SwBand) band = NULL;
  int n_painted = 0;

  for (int index; (index = g_atomic_int_add (&job->n_taken, 1)) < job->n_bands; n_painted++)
    {
      if (!band)
        band = sw_band_new (job->target);
      sw_band_draw (band, index);
    }

  g_mutex_lock (&job->lock);
  job->n_done += n_painted;
  g_cond_signal (&job->finished);
  g_mutex_unlock (&job->lock);
}

static void
help (gpointer job, gpointer data)
{
  take_bands (job);
  g_atomic_rc_box_release_full (job, job_clear);
}

static gpointer
start_helpers (gpointer data)
{
  int n_helpers = MIN ((int)g_get_num_processors (), MAX_THREADS) - 1;

  return n_helpers > 0 ? g_thread_pool_new (help, NULL, n_helpers, TRUE, NULL) : NULL;
}

static void
call_helpers (Job *job)
{
  static GOnce once = G_ONCE_INIT;
  gint64 n_pixels = 0;

  for (guint i = 0; i < job->target->n_samplers; i++)
    {
      const cairo_rectangle_int_t *bounds = &job->target->samplers[i].item->bounds;

      n_pixels += (gint64)bounds->width * bounds->height;
    }

  gint64 n_wanted = n_pixels / PIXELS_PER_THREAD - 1;
  GThreadPool *pool = n_wanted > 0 ? g_once (&once, start_helpers, NULL) : NULL;
  for (int i = 0; pool && i < MIN (n_wanted, g_thread_pool_get_max_threads (pool)); i++)
    g_thread_pool_push (pool, g_atomic_rc_box_acquire (job), NULL);
}

void
sw_render_target_draw (const SwRenderTarget *target)
{
  Job *job = g_atomic_rc_box_new0 (Job);

  job->target = target;
  job->n_bands = (target->region.height + SW_BAND_HEIGHT - 1) / SW_BAND_HEIGHT;
  g_mutex_init (&job->lock);
  g_cond_init (&job->finished);

  call_helpers (job);
  take_bands (job);

  g_mutex_lock (&job->lock);
  while (job->n_done < job->n_bands)
    g_cond_wait (&job->finished, &job->lock);
  g_mutex_unlock (&job->lock);
  g_atomic_rc_box_release_full (job, job_clear);
}
