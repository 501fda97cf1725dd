#include "app/stage/new-stage-dialog.h"

#include <glib/gi18n.h>

#include "app/stage/picture-source.h"
#include "io/files/open-stage.h"
#include "model/signals.h"
#include "model/stage-edits/new-stage.h"
#include "widgets/common/controls.h"
#include "widgets/common/notices.h"
#include "widgets/stage/sprite-change.h"
#include "widgets/stage/sprites/artwork-list.h"

struct _SwNewStageDialog
{
  GtkDialog parent_instance;

  GtkEntry *name;
  GtkComboBox *size;
  SwArtworkList *pictures;
  gboolean is_size_chosen;
};

G_DEFINE_FINAL_TYPE (SwNewStageDialog, sw_new_stage_dialog, GTK_TYPE_DIALOG)

static void
size_changed_cb (SwNewStageDialog *self)
{
  self->is_size_chosen = TRUE;
}

static void
suggest_size (SwNewStageDialog *self)
{
  SwStageSize size = sw_stage_size_suggest (sw_artwork_list_get (self->pictures));
  guint count;
  const SwStageSize *sizes = sw_stage_sizes_get (&count);

  if (self->is_size_chosen)
    return;
  for (guint i = 0; i < count; i++)
    if (sizes[i].width == size.width)
      gtk_combo_box_set_active (self->size, (int)i);
  self->is_size_chosen = FALSE;
}

static void
loaded_cb (GtkWidget *dialog, GPtrArray *artworks, GPtrArray *failures, gpointer unused)
{
  g_autofree char *text = sw_failures_describe (failures);

  sw_artwork_list_add (SW_NEW_STAGE_DIALOG (dialog)->pictures, artworks);
  if (failures->len > 0)
    sw_notice_post (dialog, "error", GTK_MESSAGE_WARNING, text);
}

static void
add_cb (GtkWidget *self)
{
  g_auto (GStrv) paths = sw_choose_pictures (self, TRUE, NULL);

  if (paths)
    sw_pictures_load (self, paths, loaded_cb, NULL);
}

static void
sw_new_stage_dialog_drag_data_received (GtkWidget *self, GdkDragContext *context, int x, int y,
                                        GtkSelectionData *data, guint info, guint time)
{
  g_auto (GStrv) uris = gtk_selection_data_get_uris (data);
  g_auto (GStrv) paths = sw_paths_from_uris (uris);

  if (paths)
    sw_pictures_load (self, paths, loaded_cb, NULL);
}

static gboolean
create (SwNewStageDialog *self)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_entry_get_text (self->name)));
  guint count;
  SwStageSize size = sw_stage_sizes_get (&count)[gtk_combo_box_get_active (self->size)];
  g_autoptr (GError) error = NULL;
  g_autoptr (SwDocument) document = sw_new_stage (*typed ? typed : _("Untitled"), size,
                                                  sw_artwork_list_get (self->pictures), &error);
  g_autoptr (SwOpenFile) file = document ? sw_open_stage_new (document, NULL) : NULL;

  if (file)
    sw_window_show_file (SW_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self))), file);
  else
    sw_notice_post_error (GTK_WIDGET (self), error);
  return document != NULL;
}

static void
sw_new_stage_dialog_response (GtkDialog *dialog, int response)
{
  if (response != GTK_RESPONSE_OK || create (SW_NEW_STAGE_DIALOG (dialog)))
    gtk_widget_destroy (GTK_WIDGET (dialog));
}

static void
sw_new_stage_dialog_class_init (SwNewStageDialogClass *class)
{
  GTK_WIDGET_CLASS (class)->drag_data_received = sw_new_stage_dialog_drag_data_received;
  GTK_DIALOG_CLASS (class)->response = sw_new_stage_dialog_response;
}

static void
sw_new_stage_dialog_init (SwNewStageDialog *self)
{
  gtk_drag_dest_set (GTK_WIDGET (self), GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_dest_add_uri_targets (GTK_WIDGET (self));
}

static void
add_field (GtkGrid *grid, int row, const char *label, const char *tooltip, gpointer field)
{
  gtk_grid_attach (grid, g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 1.0f, NULL), 0,
                   row, 1, 1);
  gtk_grid_attach (grid, field, 1, row, 1, 1);
  sw_widget_describe (field, label, tooltip);
}

static GtkWidget *
build_form (SwNewStageDialog *self)
{
  GtkGrid *grid
      = g_object_new (GTK_TYPE_GRID, "margin", 18, "row-spacing", 10, "column-spacing", 12, NULL);
  GtkWidget *add = gtk_button_new_with_label (_("Add Pictures…"));
  guint count;
  const SwStageSize *sizes = sw_stage_sizes_get (&count);

  self->name = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _("Untitled"), "hexpand", TRUE,
                             "activates-default", TRUE, NULL);
  self->size = GTK_COMBO_BOX (gtk_combo_box_text_new ());
  self->pictures = sw_artwork_list_new ();
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *label = g_strdup_printf ("%d × %d", sizes[i].width, sizes[i].height);

      gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (self->size), label);
    }
  add_field (grid, 0, _("Name"), _("What players see on the select screen"), self->name);
  add_field (grid, 1, _("Resolution"), _("The size of the game’s screen"), self->size);
  sw_widget_describe (add, _("Add Pictures…"), _("PNG, PCX, GIF, BMP or JPEG"));
  gtk_grid_attach (grid, sw_label_new (_("Pictures, from back to front"), "heading"), 0, 2, 2, 1);
  gtk_grid_attach (grid, GTK_WIDGET (self->pictures), 0, 3, 2, 1);
  gtk_grid_attach (grid, add, 0, 4, 2, 1);

  sw_signal_follow (add, "clicked", add_cb, self);
  sw_signal_follow (self->size, "changed", size_changed_cb, self);
  sw_signal_follow (self->pictures, "changed", suggest_size, self);
  gtk_widget_show_all (GTK_WIDGET (grid));
  suggest_size (self);
  return GTK_WIDGET (grid);
}

void
sw_new_stage_dialog_show (gpointer window, int unused)
{
  GtkDialog *dialog
      = g_object_new (SW_TYPE_NEW_STAGE_DIALOG, "title", _("New Stage"), "transient-for", window,
                      "modal", TRUE, "destroy-with-parent", TRUE, "use-header-bar", TRUE,
                      "default-width", 520, "default-height", 560, NULL);
  GtkContainer *content = GTK_CONTAINER (gtk_dialog_get_content_area (dialog));

  gtk_dialog_add_buttons (dialog, _("Cancel"), GTK_RESPONSE_CANCEL, _("Create"), GTK_RESPONSE_OK,
                          NULL);
  gtk_dialog_set_default_response (dialog, GTK_RESPONSE_OK);
  gtk_container_set_border_width (content, 0);
  gtk_container_add (content, sw_notices_new (build_form (SW_NEW_STAGE_DIALOG (dialog))));
  gtk_window_present (GTK_WINDOW (dialog));
}
