#include "app/saving.h"

#include <glib/gi18n.h>

#include "app/file-chooser.h"
#include "widgets/common/controls.h"
#include "widgets/common/notices.h"

static gboolean
save_to (SwPage *page, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (sw_page_save (page, path, &error))
    {
      sw_notice_withdraw (GTK_WIDGET (page), "error");
      return TRUE;
    }
  sw_notice_post_error (GTK_WIDGET (page), error);
  return FALSE;
}

gboolean
sw_saving_save_as (SwPage *page)
{
  g_autofree char *name = sw_page_dup_name (page);
  g_autofree char *path
      = sw_choose_new_file (GTK_WIDGET (page), _("Save As"), name, sw_page_get_path (page));

  return path && save_to (page, path);
}

gboolean
sw_saving_save (SwPage *page)
{
  return sw_page_get_path (page) ? save_to (page, sw_page_get_path (page))
                                 : sw_saving_save_as (page);
}

gboolean
sw_saving_confirm_close (SwPage *page)
{
  if (!sw_document_is_modified (sw_page_get_document (page)))
    return TRUE;

  g_autofree char *name = sw_page_dup_name (page);
  GtkWidget *dialog = gtk_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (page))), GTK_DIALOG_MODAL,
      GTK_MESSAGE_QUESTION, GTK_BUTTONS_NONE, _("Save the changes to “%s”?"), name);

  gtk_message_dialog_format_secondary_text (GTK_MESSAGE_DIALOG (dialog), "%s",
                                            _("Changes that are not saved will be lost."));
  gtk_dialog_add_button (GTK_DIALOG (dialog), _("Cancel"), GTK_RESPONSE_CANCEL);
  sw_widget_set_class (gtk_dialog_add_button (GTK_DIALOG (dialog), _("Discard"), GTK_RESPONSE_NO),
                       GTK_STYLE_CLASS_DESTRUCTIVE_ACTION, TRUE);
  gtk_dialog_add_button (GTK_DIALOG (dialog), _("Save"), GTK_RESPONSE_YES);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_YES);

  int response = gtk_dialog_run (GTK_DIALOG (dialog));
  gtk_widget_destroy (dialog);
  return response == GTK_RESPONSE_NO || (response == GTK_RESPONSE_YES && sw_saving_save (page));
}
