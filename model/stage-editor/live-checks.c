#include "model/stage-editor/live-checks.h"

#include "model/common/problem-list.h"
#include "model/signals.h"
#include "model/stage-checks/holes/describe.h"
#include "model/stage-checks/stage-checks.h"
#include "model/stage-editor/live-checks-job.h"

#define CHECK_DELAY_MS 80
#define SEARCH_DELAY_MS 400
#define PROGRESS_INTERVAL_MS 100

struct _SwLiveChecks
{
  GObject parent_instance;

  SwStageEditor *editor;
  SwFindFilesFunc find_files;
  char *path;
  gboolean other_aspect;

  guint check_timer, search_timer, progress_timer;
  SwLiveChecksJob *checking, *searching; /* those that are running */
  SwLiveChecksJob *searched;             /* the last search that ended */
  SwLiveChecksJob *listed;               /* the check that filled the problem list */
};

G_DEFINE_FINAL_TYPE (SwLiveChecks, sw_live_checks, G_TYPE_OBJECT)

static guint changed_signal, fitted_signal;

static SwDocument *
get_document (SwLiveChecks *self)
{
  return sw_stage_editor_get_document (self->editor);
}

static gboolean
is_current (SwLiveChecks *self, const SwLiveChecksJob *job)
{
  const SwStage *stage = sw_stage_editor_get_stage (self->editor);

  return job && job->sprites == sw_stage_editor_get_sprites (self->editor)
         && job->stage->engine == stage->engine
         && (job->stage == stage || sw_text_equal (job->stage->text, stage->text));
}

static SwLiveChecksJob *
job_new (SwLiveChecks *self)
{
  return sw_live_checks_job_new (sw_stage_editor_get_stage (self->editor),
                                 sw_stage_editor_get_sprites (self->editor));
}

static void
checked_cb (gpointer data, SwLiveChecksJob *job)
{
  SwLiveChecks *self = data;

  g_clear_pointer (&self->listed, sw_live_checks_job_unref);
  self->listed = g_steal_pointer (&self->checking);
  sw_problem_list_set (sw_problem_list_for_document (get_document (self)), job->problems);
  g_signal_emit (self, changed_signal, 0);
}

static void
check (SwLiveChecksJob *job)
{
  g_autoptr (GHashTable) files
      = job->path ? job->find_files (job->path, job->stage, job->sprites) : NULL;

  job->problems = sw_stage_check (job->stage, job->sprites, files, job->report);
}

/* Drags and previews are waited out, and so is a check that is still running. */
static gboolean
check_cb (gpointer data)
{
  SwLiveChecks *self = data;

  if (self->checking || sw_document_is_in_transaction (get_document (self)))
    return G_SOURCE_CONTINUE;

  self->check_timer = 0;
  self->checking = job_new (self);
  self->checking->path = g_strdup (self->path);
  self->checking->find_files = self->find_files;
  self->checking->report = self->searched ? sw_hole_report_ref (self->searched->report) : NULL;
  sw_live_checks_job_start (self->checking, check, checked_cb, self);
  return G_SOURCE_REMOVE;
}

static void
queue_check (SwLiveChecks *self)
{
  if (self->check_timer == 0)
    self->check_timer = g_timeout_add (CHECK_DELAY_MS, check_cb, self);
}

static void
stop_searching (SwLiveChecks *self)
{
  g_clear_handle_id (&self->search_timer, g_source_remove);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  g_clear_pointer (&self->searching, sw_live_checks_job_abandon);
}

static void
set_searched (SwLiveChecks *self, SwLiveChecksJob *job)
{
  g_clear_pointer (&self->searched, sw_live_checks_job_unref);
  self->searched = job;
  stop_searching (self);
  queue_check (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
searched_cb (gpointer data, SwLiveChecksJob *job)
{
  SwLiveChecks *self = data;

  set_searched (self, g_steal_pointer (&self->searching));
}

static gboolean
progress_cb (gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static const char *
get_obstacle (SwLiveChecks *self)
{
  return sw_holes_get_obstacle (sw_stage_editor_get_stage (self->editor),
                                sw_stage_editor_get_sprites (self->editor));
}

static void
start (SwLiveChecks *self, SwLiveChecksJob *job, SwLiveChecksWork work, SwLiveChecksDone done)
{
  SwView own = sw_stage_get_start_view (job->stage);
  gboolean is_wide = own.width * 2 > own.height * 3;

  stop_searching (self);
  self->searching = job;
  if (self->other_aspect)
    {
      job->options.width = own.width;
      job->options.height = MAX (1, is_wide ? own.width * 3 / 4 : own.width * 9 / 16);
    }
  sw_live_checks_job_start (job, work, done, self);
  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, progress_cb, self);
  g_signal_emit (self, changed_signal, 0);
}

static void
search (SwLiveChecksJob *job)
{
  job->options.keeps_masks = TRUE;
  job->report = sw_holes_search (job->stage, job->sprites, &job->options);
}

void
sw_live_checks_search (SwLiveChecks *self)
{
  if (get_obstacle (self))
    set_searched (self, NULL);
  else
    start (self, job_new (self), search, searched_cb);
}

static gboolean
search_cb (gpointer data)
{
  SwLiveChecks *self = data;

  if (sw_document_is_in_transaction (get_document (self)))
    return G_SOURCE_CONTINUE;

  self->search_timer = 0;
  if (is_current (self, self->searched))
    g_signal_emit (self, changed_signal, 0);
  else
    sw_live_checks_search (self);
  return G_SOURCE_REMOVE;
}

static void
queue_search (SwLiveChecks *self)
{
  stop_searching (self);
  self->search_timer = g_timeout_add (SEARCH_DELAY_MS, search_cb, self);
  g_signal_emit (self, changed_signal, 0);
}

static void
stage_changed_cb (SwLiveChecks *self)
{
  /* Holes stay listed through an edit, until the next search; another engine's do not. */
  if (self->searched && self->searched->stage->engine != sw_stage_editor_get_engine (self->editor))
    g_clear_pointer (&self->searched, sw_live_checks_job_unref);
  queue_check (self);
  if (!is_current (self, self->searching))
    queue_search (self);
}

static void
fit (SwLiveChecksJob *job)
{
  job->can_fit = sw_holes_fit (job->stage, job->sprites, job->mode, &job->options, &job->limits);
}

static char *
apply_fit (SwLiveChecks *self, const SwLiveChecksJob *job)
{
  SwDocument *document = get_document (self);

  if (!job->can_fit)
    return g_strdup (sw_holes_explain_no_fit ());

  sw_document_begin (document, job->mode == SW_FIT_WIDEN ? _("Widen Bounds") : _("Fit Bounds"));
  sw_camera_limits_write (&job->limits, job->stage, document);
  sw_document_commit (document);

  g_autofree char *change
      = sw_camera_describe_change (job->stage, sw_stage_editor_get_stage (self->editor));
  /* Translators: %s is a list such as “boundleft -160 → -150”. */
  return *change ? g_strdup_printf (_("The bounds now fit the art: %s"), change)
                 : g_strdup (_("The bounds already fit the art."));
}

static void
fitted_cb (gpointer data, SwLiveChecksJob *job)
{
  SwLiveChecks *self = data;
  /* It must not become part of a gesture that has begun meanwhile. */
  gboolean is_free = !sw_document_is_in_transaction (get_document (self));

  queue_search (self);
  if (!is_free)
    return;

  g_autofree char *outcome = apply_fit (self, job);
  g_signal_emit (self, fitted_signal, 0, outcome);
}

void
sw_live_checks_fit (SwLiveChecks *self, SwFitMode mode)
{
  if (get_obstacle (self))
    {
      g_signal_emit (self, fitted_signal, 0, get_obstacle (self));
      return;
    }

  SwLiveChecksJob *job = job_new (self);
  job->mode = mode;
  start (self, job, fit, fitted_cb);
}

void
sw_live_checks_stop (SwLiveChecks *self)
{
  set_searched (self, is_current (self, self->searched) ? g_steal_pointer (&self->searched) : NULL);
}

gboolean
sw_live_checks_get_progress (SwLiveChecks *self, double *fraction)
{
  if (fraction)
    *fraction = self->searching ? sw_live_checks_job_get_progress (self->searching) : 0;
  return self->searching || self->search_timer != 0;
}

char *
sw_live_checks_describe (SwLiveChecks *self)
{
  if (get_obstacle (self))
    return g_strdup (get_obstacle (self));
  if (sw_live_checks_get_progress (self, NULL))
    return g_strdup (_("Searching for holes"));
  if (!self->searched)
    return g_strdup (_("The search for holes was stopped."));

  const SwHoleReport *report = self->searched->report;
  g_autofree char *extent = sw_hole_report_describe (report);

  return report->holes->len > 0 ? g_steal_pointer (&extent)
                                : g_strconcat (_("No holes found."), " ", extent, NULL);
}

const SwHoleReport *
sw_live_checks_get_report (SwLiveChecks *self)
{
  return self->listed ? self->listed->report : NULL;
}

void
sw_live_checks_visit (SwLiveChecks *self, const SwHole *hole)
{
  const SwHoleReport *report = sw_live_checks_get_report (self);
  SwView own = sw_stage_get_start_view (sw_stage_editor_get_stage (self->editor));
  gboolean is_own = own.width == report->width && own.height == report->height;

  sw_stage_editor_set_size (self->editor, is_own ? 0 : report->width, is_own ? 0 : report->height);
  sw_stage_editor_set_camera (self->editor, &hole->camera);
  sw_clock_set_playing (sw_stage_editor_get_clock (self->editor), FALSE);
  sw_clock_seek (sw_stage_editor_get_clock (self->editor), hole->tick);
}

const SwHole *
sw_live_checks_get_shown_hole (SwLiveChecks *self)
{
  const SwHoleReport *report = self->searched ? self->searched->report : NULL;
  SwView view = sw_stage_editor_get_view (self->editor);

  if (!report || report->width != view.width || report->height != view.height)
    return NULL;
  for (guint i = 0; i < report->holes->len; i++)
    {
      const SwHole *hole = &g_array_index (report->holes, SwHole, i);

      if (hole->tick == sw_stage_editor_get_tick (self->editor) && hole->camera.x == view.camera.x
          && hole->camera.y == view.camera.y && hole->camera.zoom == view.camera.zoom)
        return is_current (self, self->searched) ? hole : NULL;
    }
  return NULL;
}

void
sw_live_checks_set_path (SwLiveChecks *self, const char *path)
{
  g_free (self->path);
  self->path = g_strdup (path);
  queue_check (self);
}

gboolean
sw_live_checks_get_other_aspect (SwLiveChecks *self)
{
  return self->other_aspect;
}

void
sw_live_checks_set_other_aspect (SwLiveChecks *self, gboolean other)
{
  self->other_aspect = other;
  set_searched (self, NULL);
  sw_live_checks_search (self);
}

void
sw_live_checks_end (SwLiveChecks *self)
{
  g_signal_handlers_disconnect_by_data (self->editor, self);
  stop_searching (self);
  g_clear_handle_id (&self->check_timer, g_source_remove);
  g_clear_pointer (&self->checking, sw_live_checks_job_abandon);
}

static void
sw_live_checks_finalize (GObject *object)
{
  SwLiveChecks *self = SW_LIVE_CHECKS (object);

  sw_live_checks_end (self);
  g_clear_pointer (&self->searched, sw_live_checks_job_unref);
  g_clear_pointer (&self->listed, sw_live_checks_job_unref);
  g_free (self->path);
  g_object_unref (self->editor);
  G_OBJECT_CLASS (sw_live_checks_parent_class)->finalize (object);
}

static void
sw_live_checks_class_init (SwLiveChecksClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_live_checks_finalize;
  changed_signal = sw_signal_new (SW_TYPE_LIVE_CHECKS, "changed");
  fitted_signal = g_signal_new ("fitted", SW_TYPE_LIVE_CHECKS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sw_live_checks_init (SwLiveChecks *self)
{
}

SwLiveChecks *
sw_live_checks_new (SwStageEditor *editor, SwFindFilesFunc find_files)
{
  SwLiveChecks *self = g_object_new (SW_TYPE_LIVE_CHECKS, NULL);

  self->editor = g_object_ref (editor);
  self->find_files = find_files;
  sw_signal_follow (editor, "stage-changed", stage_changed_cb, self);
  stage_changed_cb (self);
  return self;
}
