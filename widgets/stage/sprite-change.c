#include "widgets/stage/sprite-change.h"

#include <glib/gi18n.h>

#include "model/sprites/error.h"
#include "model/stage-edits/sprites.h"
#include "widgets/common/notices.h"

#define TOPIC "sprite-change"
#define MAX_LINES 5

GPtrArray *
sw_failures_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)g_error_free);
}

void
sw_failures_take (GPtrArray *failures, GError **error)
{
  if (*error)
    g_ptr_array_add (failures, g_steal_pointer (error));
}

char *
sw_failures_describe (GPtrArray *failures)
{
  GString *text = g_string_new (NULL);
  guint n_lines = MIN (failures->len, MAX_LINES), n_more = failures->len - n_lines;

  for (guint i = 0; i < n_lines; i++)
    g_string_append_printf (text, i > 0 ? "\n%s" : "%s", ((GError *)failures->pdata[i])->message);
  if (n_more > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            ngettext ("And %u more", "And %u more", n_more), n_more);
  return g_string_free (text, FALSE);
}

static gboolean
is_misfit (gconstpointer failure, gconstpointer unused)
{
  return g_error_matches (failure, SW_SPRITE_ERROR, SW_SPRITE_ERROR_VERSION);
}

static int
ask_to_upgrade (GtkWidget *from, const GError *misfit)
{
  GtkWidget *dialog = gtk_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_toplevel (from)), GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION,
      GTK_BUTTONS_NONE, _("Change the sprite file to version 2.01?"));

  gtk_message_dialog_format_secondary_text (
      GTK_MESSAGE_DIALOG (dialog), "%s\n\n%s", misfit->message,
      _("Version 2.01 holds any picture, but only M.U.G.E.N 1.1 and Ikemen GO can load it."));
  gtk_dialog_add_buttons (GTK_DIALOG (dialog), _("Keep the Version"), GTK_RESPONSE_NO,
                          _("Change to 2.01"), GTK_RESPONSE_YES, NULL);

  int response = gtk_dialog_run (GTK_DIALOG (dialog));
  gtk_widget_destroy (dialog);
  return response;
}

void
sw_sprite_change_run (GtkWidget *from, SwStageEditor *editor, const char *label,
                      SwSpriteChange change, gpointer data, GPtrArray *earlier)
{
  SwDocument *document = sw_stage_editor_get_document (editor);
  g_autoptr (GPtrArray) failures = sw_failures_new ();
  guint misfit;

  sw_document_begin (document, label);
  change (editor, data, failures);
  if (g_ptr_array_find_with_equal_func (failures, NULL, is_misfit, &misfit))
    {
      /* The transaction stays open while we ask, so that nothing else changes the sprites. */
      sw_document_rewind (document);
      if (ask_to_upgrade (from, failures->pdata[misfit]) == GTK_RESPONSE_YES)
        sw_sprites_upgrade (document);
      g_ptr_array_set_size (failures, 0);
      change (editor, data, failures);
    }
  sw_document_commit (document);

  for (guint i = 0; earlier && i < earlier->len; i++)
    g_ptr_array_insert (failures, (int)i, g_error_copy (earlier->pdata[i]));

  g_autofree char *text = sw_failures_describe (failures);
  if (failures->len > 0)
    sw_notice_post (from, TOPIC, GTK_MESSAGE_WARNING, text);
  else
    sw_notice_withdraw (from, TOPIC);
}
