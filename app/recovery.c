#include "app/recovery.h"

#include <glib/gi18n.h>

#include "app/application.h"
#include "app/autosave.h"
#include "app/calibration/calibration-page.h"
#include "app/reloading.h"
#include "app/stage/stage-page.h"
#include "io/files/draft.h"
#include "io/files/text-file.h"
#include "model/text/edit-lines.h"
#include "widgets/common/notices.h"

#define TOPIC "recovery"

/* What is left to offer. The window owns it. */
typedef struct
{
  SwWindow *window;
  GStrv ids;
  guint next;
  SwDraft *draft;
} Offers;

static void
offers_free (gpointer data)
{
  Offers *offers = data;

  g_strfreev (offers->ids);
  g_clear_pointer (&offers->draft, sw_draft_free);
  g_free (offers);
}

static SwText *
load_file (const SwDraft *draft)
{
  g_autoptr (SwText) text = draft->path ? sw_text_file_load (draft->path, NULL) : NULL;

  if (text && sw_text_get_dialect (text) == sw_text_get_dialect (draft->text))
    return g_steal_pointer (&text);
  return NULL;
}

static SwPage *
make_page (const SwText *text, const char *path)
{
  g_autoptr (SwDocument) document = sw_document_new (text);

  return sw_text_get_dialect (text) == &sw_dialect_def ? sw_stage_page_new (document, path)
                                                       : sw_calibration_page_new (document, path);
}

/* The draft is laid over the file as one step, so Undo shows what is on disk. */
static void
recover (SwWindow *from, const SwDraft *draft)
{
  g_autoptr (SwText) on_disk = load_file (draft);
  SwWindow *window
      = sw_application_show (from, make_page (on_disk ? on_disk : draft->text, draft->path));
  SwPage *page = sw_window_get_page (window);
  SwDocument *document = sw_page_get_document (page);

  if (!draft->path)
    sw_document_load_sprites (document, draft->sprites);
  sw_document_begin (document, _("Recover"));
  sw_edit_replace_text (document, draft->text);
  /* The draft may name another sprite file, which its own sprites then lie over. */
  sw_document_preview (document);
  if (draft->sprites)
    sw_document_set_sprites (document, draft->sprites);
  sw_document_commit (document);
  if (!on_disk)
    sw_document_set_orphan (document, TRUE);
  sw_reloader_check_bases (sw_page_get_reloader (page), draft->bases);
  sw_autosave_supersede (sw_page_get_autosave (page), draft->id);
}

static char *
describe (const SwDraft *draft)
{
  g_autofree char *name
      = draft->path ? g_filename_display_basename (draft->path) : g_strdup (_("Untitled"));
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (draft->time);
  /* Translators: a date and time, as for g_date_time_format(). */
  g_autofree char *when = time ? g_date_time_format (time, _("%-d %B, %H:%M")) : g_strdup ("?");

  /* Translators: the second %s is a date and time. */
  return g_strdup_printf (_("Unsaved work on “%s” was kept from %s."), name, when);
}

static void offer_next (Offers *offers);

static void
response_cb (Offers *offers, int response)
{
  if (response == GTK_RESPONSE_ACCEPT)
    recover (offers->window, offers->draft);
  else if (response == GTK_RESPONSE_REJECT)
    sw_draft_remove (offers->ids[offers->next - 1]);
  offer_next (offers);
}

/* Returns NULL for a draft that a save had just overtaken. */
static GtkInfoBar *
post_offer (Offers *offers, const char *id)
{
  GtkWidget *window = GTK_WIDGET (offers->window);
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&offers->draft, sw_draft_free);
  offers->draft = sw_draft_read (id, &error);
  if (!offers->draft)
    return sw_notice_post (window, TOPIC, GTK_MESSAGE_WARNING, error->message);

  g_autoptr (SwText) on_disk = load_file (offers->draft);
  if (!offers->draft->sprites && on_disk && sw_text_equal (on_disk, offers->draft->text))
    return NULL;

  g_autofree char *text = describe (offers->draft);
  GtkInfoBar *bar = sw_notice_post (window, TOPIC, GTK_MESSAGE_QUESTION, text);
  sw_notice_add_button (bar, _("_Recover"), _("Open it. Nothing is written until you save"),
                        GTK_RESPONSE_ACCEPT);
  return bar;
}

static void
offer_next (Offers *offers)
{
  while (offers->ids[offers->next])
    {
      const char *id = offers->ids[offers->next++];
      GtkInfoBar *bar = post_offer (offers, id);

      if (bar)
        {
          sw_notice_add_button (bar, _("Discard"), _("Delete this unsaved work for good"),
                                GTK_RESPONSE_REJECT);
          g_signal_connect_swapped (bar, "response", G_CALLBACK (response_cb), offers);
          return;
        }
      sw_draft_remove (id);
    }
  g_clear_pointer (&offers->draft, sw_draft_free);
}

void
sw_recovery_offer (SwWindow *window)
{
  Offers *offers = g_new0 (Offers, 1);

  offers->window = window;
  offers->ids = sw_drafts_list ();
  sw_notice_withdraw (GTK_WIDGET (window), TOPIC);
  g_object_set_data_full (G_OBJECT (window), "sw-offers", offers, offers_free);
  offer_next (offers);
}
