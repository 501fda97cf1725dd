#include "app/reloading.h"

#include <glib/gi18n.h>

#include "app/saving.h"
#include "io/disk/file-watch.h"
#include "io/disk/file.h"
#include "io/files/draft.h"
#include "io/files/text-file.h"
#include "model/signals.h"
#include "model/sprites/limits.h"
#include "model/text/edit-lines.h"
#include "widgets/common/notices.h"

#define TOPIC "disk"

enum
{
  LOAD_THEIRS,
  SAVE_MINE,
  SAVE_MINE_AS,
};

struct _SwReloader
{
  GObject parent_instance;

  SwPage *page;
  SwDocument *document;
  SwFileWatch *text;      /* NULL until the page has a path */
  GHashTable *companions; /* their watches, by role */
  GtkInfoBar *notice;     /* weak */
  char *notice_text;
  gboolean made_orphan, awaits_drop;
};

G_DEFINE_FINAL_TYPE (SwReloader, sw_reloader, G_TYPE_OBJECT)

static void
sw_reloader_finalize (GObject *object)
{
  SwReloader *self = SW_RELOADER (object);

  g_clear_object (&self->text);
  g_hash_table_unref (self->companions);
  g_clear_weak_pointer (&self->notice);
  g_free (self->notice_text);
  G_OBJECT_CLASS (sw_reloader_parent_class)->finalize (object);
}

static void
sw_reloader_class_init (SwReloaderClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_reloader_finalize;
}

static void
sw_reloader_init (SwReloader *self)
{
  self->companions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

static SwFileWatch *
find_companion (SwReloader *self, SwWatchedState state)
{
  GHashTableIter iter;
  gpointer watch;

  g_hash_table_iter_init (&iter, self->companions);
  while (g_hash_table_iter_next (&iter, NULL, &watch))
    if (sw_file_watch_get_state (watch) == state)
      return watch;
  return NULL;
}

static gboolean
is_text (SwReloader *self, SwWatchedState state)
{
  return self->text && sw_file_watch_get_state (self->text) == state;
}

static gboolean
has_own_work (SwReloader *self)
{
  return self->made_orphan ? sw_document_has_edits (self->document)
                           : sw_document_is_modified (self->document);
}

/* The file that both we and another program have changed, or NULL. */
static SwFileWatch *
find_conflict (SwReloader *self)
{
  if (has_own_work (self) && is_text (self, SW_WATCHED_CHANGED))
    return self->text;
  if (sw_document_has_sprite_edits (self->document))
    return find_companion (self, SW_WATCHED_CHANGED);
  return NULL;
}

/* Returns NULL if that notice is up already: a new one would swallow a click on the old. */
static GtkInfoBar *
post (SwReloader *self, const char *text)
{
  if (self->notice && g_str_equal (text, self->notice_text))
    return NULL;

  GtkInfoBar *bar = sw_notice_post (GTK_WIDGET (self->page), TOPIC, GTK_MESSAGE_WARNING, text);
  g_set_weak_pointer (&self->notice, bar);
  g_free (self->notice_text);
  self->notice_text = g_strdup (text);
  return bar;
}

static void
withdraw (SwReloader *self)
{
  if (self->notice)
    sw_notice_withdraw (GTK_WIDGET (self->page), TOPIC);
  g_clear_weak_pointer (&self->notice);
}

static void
reload_or_complain (SwReloader *self)
{
  g_autoptr (GError) error = NULL;

  if (!sw_reloader_reload (self, _("Reload"), &error))
    post (self, error->message);
}

static void
conflict_response_cb (SwReloader *self, int response)
{
  withdraw (self);
  if (response == LOAD_THEIRS)
    reload_or_complain (self);
  else if (response == SAVE_MINE_AS)
    sw_saving_save_as (self->page);
  else if (response == SAVE_MINE)
    {
      sw_file_watch_accept (self->text);
      if (sw_document_has_sprite_edits (self->document))
        sw_reloader_accept_companions (self);
      sw_saving_save (self->page);
    }
}

static void
offer_both (SwReloader *self, SwFileWatch *watch)
{
  g_autofree char *name = g_filename_display_basename (sw_file_watch_get_path (watch));
  g_autofree char *text
      = g_strdup_printf (_("Another program has changed “%s”. Your version is not saved."), name);
  GtkInfoBar *bar = post (self, text);

  if (!bar)
    return;
  sw_notice_add_button (bar, _("Load Theirs"), _("Undo brings your version back"), LOAD_THEIRS);
  sw_notice_add_button (bar, _("Save Mine As…"), _("Keep both versions"), SAVE_MINE_AS);
  sw_notice_add_button (bar, _("Overwrite with Mine"),
                        _("The other program’s changes will be lost"), SAVE_MINE);
  sw_signal_follow (bar, "response", conflict_response_cb, self);
}

/* The window then holds the only copy, which must not be closed without a question. */
static void
mind_loss (SwReloader *self, SwFileWatch *gone)
{
  if (gone ? !sw_document_is_orphan (self->document) : self->made_orphan)
    {
      self->made_orphan = gone != NULL;
      sw_document_set_orphan (self->document, self->made_orphan);
    }
  if (!gone)
    return;

  g_autofree char *name = g_filename_display_basename (sw_file_watch_get_path (gone));
  g_autofree char *text
      = g_strdup_printf (_("“%s” has been deleted or moved. Save to write it again."), name);
  post (self, text);
}

static void
reload_companions (SwReloader *self)
{
  /* Sprites whose file is gone stay, to be saved again. A sheet cannot be. */
  gboolean is_stale
      = find_companion (self, SW_WATCHED_CHANGED)
        || (!sw_document_get_sprites (self->document) && find_companion (self, SW_WATCHED_GONE));

  if (!is_stale || sw_document_has_sprite_edits (self->document))
    return;
  sw_document_begin (self->document, _("Reload"));
  SW_PAGE_GET_CLASS (self->page)->load_companions (self->page);
  sw_document_commit (self->document);
}

static void
catch_up (SwReloader *self)
{
  self->awaits_drop = sw_document_is_in_transaction (self->document);
  if (self->awaits_drop)
    return;
  reload_companions (self);

  SwFileWatch *conflict = find_conflict (self);
  if (conflict)
    {
      offer_both (self, conflict);
      return;
    }
  withdraw (self);
  if (is_text (self, SW_WATCHED_CHANGED))
    reload_or_complain (self);
  mind_loss (self,
             is_text (self, SW_WATCHED_GONE) ? self->text : find_companion (self, SW_WATCHED_GONE));
}

static gboolean
catch_up_cb (gpointer self)
{
  catch_up (self);
  return G_SOURCE_REMOVE;
}

/* Not from within the signal: the tool that ends the drag is still at work. */
static void
document_changed_cb (SwReloader *self)
{
  if (!self->awaits_drop || sw_document_is_in_transaction (self->document))
    return;

  g_autoptr (GSource) idle = g_idle_source_new ();
  self->awaits_drop = FALSE;
  g_source_set_closure (idle, g_cclosure_new_object (G_CALLBACK (catch_up_cb), G_OBJECT (self)));
  g_source_attach (idle, NULL);
}

SwReloader *
sw_reloader_new (SwPage *page)
{
  SwReloader *self = g_object_new (SW_TYPE_RELOADER, NULL);

  self->page = page;
  self->document = sw_page_get_document (page);
  sw_signal_follow (self->document, "changed", document_changed_cb, self);
  return self;
}

static SwFileWatch *
make_watch (SwReloader *self, SwFileWatch *old, const char *path, goffset max_size)
{
  if (old && g_str_equal (sw_file_watch_get_path (old), path))
    return g_object_ref (old);

  SwFileWatch *watch = sw_file_watch_new (path, max_size);
  sw_signal_follow (watch, "touched", catch_up, self);
  return watch;
}

GBytes *
sw_reloader_watch (SwReloader *self, const char *role, const char *path)
{
  if (!path)
    {
      g_hash_table_remove (self->companions, role);
      return NULL;
    }

  SwFileWatch *watch
      = make_watch (self, g_hash_table_lookup (self->companions, role), path, SW_MAX_SFF_FILE_SIZE);
  g_hash_table_insert (self->companions, g_strdup (role), watch);
  return sw_file_watch_accept (watch);
}

void
sw_reloader_expect_saved (SwReloader *self)
{
  const char *path = sw_page_get_path (self->page);

  if (!path)
    return;

  g_autoptr (SwFileWatch) old = self->text;
  g_autoptr (GBytes) bytes = sw_text_to_bytes (sw_document_get_saved_text (self->document));

  self->text = make_watch (self, old, path, SW_MAX_TEXT_FILE_SIZE);
  sw_file_watch_expect (self->text, bytes);
  self->made_orphan = FALSE;
  withdraw (self);
}

static void
accept_watch (gpointer role, gpointer watch, gpointer unused)
{
  sw_file_watch_accept (watch);
}

void
sw_reloader_accept_companions (SwReloader *self)
{
  g_hash_table_foreach (self->companions, accept_watch, NULL);
}

gboolean
sw_reloader_allow_save (SwReloader *self, GError **error)
{
  if (!has_own_work (self) && is_text (self, SW_WATCHED_CHANGED))
    sw_reloader_reload (self, _("Reload"), NULL);

  /* Also a file that cannot be reloaded is someone's work. */
  SwFileWatch *conflict = is_text (self, SW_WATCHED_CHANGED) ? self->text : find_conflict (self);
  if (!conflict)
    return TRUE;
  offer_both (self, conflict);
  gtk_widget_error_bell (GTK_WIDGET (self->page));
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Awaiting the user’s choice");
  return FALSE;
}

/* Where the charset is guessed as it was before, the user's correction still holds. */
static SwText *
load_text (SwReloader *self, GError **error)
{
  SwText *text = sw_text_file_load (sw_page_get_path (self->page), error);
  GBytes *before = sw_file_watch_get_expected (self->text);

  if (!text || !before)
    return text;

  g_autoptr (SwText) guessed = sw_text_file_parse (sw_text_get_dialect (text), before, NULL);
  if (!guessed || !sw_encoding_equal (sw_text_get_encoding (guessed), sw_text_get_encoding (text)))
    return text;
  return sw_text_with_encoding (text,
                                sw_text_get_encoding (sw_document_get_saved_text (self->document)));
}

gboolean
sw_reloader_reload (SwReloader *self, const char *label, GError **error)
{
  g_autoptr (SwText) text = load_text (self, error);

  if (!text)
    return FALSE;

  /* Sprites that are as they were stay decoded. */
  gboolean with_companions
      = sw_document_has_sprite_edits (self->document) || find_companion (self, SW_WATCHED_CHANGED);

  sw_document_begin (self->document, label);
  sw_edit_replace_text (self->document, text);
  if (with_companions)
    {
      sw_document_preview (self->document);
      SW_PAGE_GET_CLASS (self->page)->load_companions (self->page);
    }
  sw_document_commit (self->document);
  sw_document_mark_saved (self->document);
  sw_reloader_expect_saved (self);
  return TRUE;
}

static GList *
list_watches (SwReloader *self, gboolean with_companions)
{
  GList *watches = with_companions ? g_hash_table_get_values (self->companions) : NULL;

  return self->text ? g_list_prepend (watches, self->text) : watches;
}

GPtrArray *
sw_reloader_list_bases (SwReloader *self, gboolean with_companions)
{
  g_autoptr (GList) watches = list_watches (self, with_companions);
  GPtrArray *bases = g_ptr_array_new_with_free_func ((GDestroyNotify)g_bytes_unref);

  for (GList *link = watches; link; link = link->next)
    if (sw_file_watch_get_expected (link->data))
      g_ptr_array_add (bases, g_bytes_ref (sw_file_watch_get_expected (link->data)));
  return bases;
}

void
sw_reloader_check_bases (SwReloader *self, GStrv checksums)
{
  g_autoptr (GList) watches = list_watches (self, sw_document_has_sprite_edits (self->document));

  for (GList *link = watches; link; link = link->next)
    {
      GBytes *expected = sw_file_watch_get_expected (link->data);
      g_autofree char *checksum = expected ? sw_draft_make_checksum (expected) : NULL;

      if (checksum && !(checksums && g_strv_contains ((const char *const *)checksums, checksum)))
        sw_file_watch_expect (link->data, NULL);
    }
  catch_up (self);
}
