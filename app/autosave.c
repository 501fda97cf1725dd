#include "app/autosave.h"

#include <glib/gi18n.h>

#include "app/reloading.h"
#include "io/files/draft.h"
#include "model/signals.h"
#include "widgets/common/notices.h"

#define TOPIC "draft"

/* From the first edit and not the last, or steady work would never be kept. */
#define DELAY_MS 1000

struct _SwAutosave
{
  GObject parent_instance;

  SwPage *page; /* NULL once it has closed */
  char *id;
  GPtrArray *superseded;
  SwSpriteBank *sprites; /* those last sent to the disk */
  char *sprites_id;
  guint timer;
  gboolean is_writing, is_behind, is_on_disk, has_failed;
  gboolean awaits_drop; /* a draft fell due while a transaction was open */
};

G_DEFINE_FINAL_TYPE (SwAutosave, sw_autosave, G_TYPE_OBJECT)

typedef struct
{
  SwDraft *draft; /* one without a text is to be removed */
  GPtrArray *bases;
  GPtrArray *superseded;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  sw_draft_free (job->draft);
  g_clear_pointer (&job->bases, g_ptr_array_unref);
  g_ptr_array_unref (job->superseded);
  g_free (job);
}

static void
sw_autosave_finalize (GObject *object)
{
  SwAutosave *self = SW_AUTOSAVE (object);

  g_free (self->id);
  g_ptr_array_unref (self->superseded);
  g_clear_object (&self->sprites);
  g_free (self->sprites_id);
  G_OBJECT_CLASS (sw_autosave_parent_class)->finalize (object);
}

static void
sw_autosave_class_init (SwAutosaveClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_autosave_finalize;
}

static void
sw_autosave_init (SwAutosave *self)
{
  self->id = g_uuid_string_random ();
  self->superseded = g_ptr_array_new ();
}

static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  if (job->draft->text)
    {
      job->draft->bases = g_new0 (char *, job->bases->len + 1);
      for (guint i = 0; i < job->bases->len; i++)
        job->draft->bases[i] = sw_draft_make_checksum (g_ptr_array_index (job->bases, i));
      sw_draft_write (job->draft, &error);
    }
  else
    sw_draft_remove (job->draft->id);

  for (guint i = 0; !error && i < job->superseded->len; i++)
    sw_draft_remove (g_ptr_array_index (job->superseded, i));
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static gboolean
has_work (SwAutosave *self)
{
  return self->page && sw_document_is_modified (sw_page_get_document (self->page));
}

static SwSpriteBank *
get_unsaved_sprites (SwAutosave *self)
{
  SwDocument *document = has_work (self) ? sw_page_get_document (self->page) : NULL;

  if (document
      && (sw_document_has_sprite_edits (document) || sw_document_is_orphan (document)
          || !sw_page_get_path (self->page)))
    return sw_document_get_sprites (document);
  return NULL;
}

/* Texts and sprites are immutable, so this only takes references. */
static Job *
make_job (SwAutosave *self)
{
  Job *job = g_new0 (Job, 1);

  if (g_set_object (&self->sprites, get_unsaved_sprites (self)))
    {
      g_free (self->sprites_id);
      self->sprites_id = self->sprites ? g_uuid_string_random () : NULL;
    }
  job->superseded = g_ptr_array_copy (self->superseded, NULL, NULL);
  job->draft = g_new0 (SwDraft, 1);
  job->draft->id = g_strdup (self->id);
  if (!has_work (self))
    return job;

  SwDocument *document = sw_page_get_document (self->page);
  job->bases = sw_reloader_list_bases (sw_page_get_reloader (self->page), self->sprites != NULL);
  job->draft->text = sw_text_ref (sw_document_get_text (document));
  job->draft->path = g_strdup (sw_page_get_path (self->page));
  job->draft->time = g_get_real_time () / G_USEC_PER_SEC;
  job->draft->sprites_id = g_strdup (self->sprites_id);
  g_set_object (&job->draft->sprites, self->sprites);
  return job;
}

/* Once for each run of failures, so that closing the notice keeps it away. */
static void
report (SwAutosave *self, const GError *error)
{
  if (error && !self->has_failed)
    {
      g_autofree char *text = g_strdup_printf (
          /* Translators: %s is a file's name and what went wrong with it. */
          _("Unsaved work would not survive a crash, so save often. %s"), error->message);

      sw_notice_post (GTK_WIDGET (self->page), TOPIC, GTK_MESSAGE_WARNING, text);
    }
  else if (!error && self->has_failed)
    sw_notice_withdraw (GTK_WIDGET (self->page), TOPIC);
  self->has_failed = error != NULL;
}

/* A drag or a preview may yet be cancelled, so it is not the user's work. */
static gboolean
is_mid_gesture (SwAutosave *self)
{
  return self->page && sw_document_is_in_transaction (sw_page_get_document (self->page));
}

static void write_now (SwAutosave *self);

static void
written_cb (GObject *source, GAsyncResult *result, gpointer application)
{
  SwAutosave *self = SW_AUTOSAVE (source);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  self->is_writing = FALSE;
  if (self->page)
    report (self, error);
  if (self->is_behind)
    write_now (self);
  g_application_release (application);
}

static void
write_now (SwAutosave *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->is_behind = self->is_writing;
  self->awaits_drop = is_mid_gesture (self);
  if (self->is_writing || self->awaits_drop || (!has_work (self) && !self->is_on_disk))
    return;

  /* The program outlives its last window until the draft is gone. */
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = g_task_new (self, NULL, written_cb, application);

  g_application_hold (application);
  self->is_writing = TRUE;
  self->is_on_disk = has_work (self);
  g_task_set_task_data (task, make_job (self), job_free);
  g_task_run_in_thread (task, run_job);
}

static gboolean
timer_cb (gpointer self)
{
  SW_AUTOSAVE (self)->timer = 0;
  write_now (self);
  return G_SOURCE_REMOVE;
}

static void
write_soon (SwAutosave *self)
{
  if (self->page && !self->timer && !is_mid_gesture (self))
    self->timer = g_timeout_add (self->awaits_drop ? 0 : DELAY_MS, timer_cb, self);
}

SwAutosave *
sw_autosave_new (SwPage *page)
{
  SwAutosave *self = g_object_new (SW_TYPE_AUTOSAVE, NULL);

  self->page = page;
  sw_signal_follow (sw_page_get_document (page), "changed", write_soon, self);
  sw_signal_follow (page, "saved", write_now, self);
  write_soon (self);
  return self;
}

void
sw_autosave_close (SwAutosave *self)
{
  self->page = NULL;
  write_now (self);
  g_object_unref (self);
}

void
sw_autosave_supersede (SwAutosave *self, const char *id)
{
  g_ptr_array_add (self->superseded, (gpointer)g_intern_string (id));
  self->is_on_disk = TRUE;
  write_now (self);
}
