#include "app/stage/game-dialog.h"

#include <glib/gi18n.h>

#include "app/file-chooser.h"
#include "app/installation.h"

static const char *const keys[] = { "program", "launcher", "character" };

GSettings *
sw_game_settings_new (SwEngine engine)
{
  return g_settings_get_child (sw_installation_get_settings (), sw_engine_get_id (engine));
}

static void
browse_cb (GtkEntry *entry)
{
  const char *known = gtk_entry_get_text (entry);
  g_autofree char *path = sw_choose_file (GTK_WIDGET (entry), _("Choose the Game’s Program"), NULL,
                                          NULL, *known ? known : NULL);
  g_autofree char *shown = path ? g_filename_to_utf8 (path, -1, NULL, NULL, NULL) : NULL;

  if (shown)
    gtk_entry_set_text (entry, shown);
}

static void
check_program_cb (GtkEntry *entry, GtkDialog *dialog)
{
  const char *path = gtk_entry_get_text (entry);

  gtk_dialog_set_response_sensitive (dialog, GTK_RESPONSE_ACCEPT,
                                     g_path_is_absolute (path)
                                         && g_file_test (path, G_FILE_TEST_IS_REGULAR));
}

static GtkDialog *
load_dialog (GtkBuilder *builder, const char *name, GtkWidget *from)
{
  GtkDialog *dialog = GTK_DIALOG (gtk_builder_get_object (builder, name));

  gtk_window_set_transient_for (GTK_WINDOW (dialog), GTK_WINDOW (gtk_widget_get_toplevel (from)));
  return dialog;
}

gboolean
sw_game_dialog_run (GtkWidget *from, SwEngine engine)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (SW_RESOURCES "/ui/game-setup.ui");
  g_autoptr (GSettings) settings = sw_game_settings_new (engine);
  GtkDialog *dialog = load_dialog (builder, "dialog", from);
  GObject *program = gtk_builder_get_object (builder, "program");

  gtk_window_set_title (GTK_WINDOW (dialog), sw_engine_get_name (engine));
  g_signal_connect (program, "changed", G_CALLBACK (check_program_cb), dialog);
  g_signal_connect_swapped (gtk_builder_get_object (builder, "browse"), "clicked",
                            G_CALLBACK (browse_cb), program);

#ifdef G_OS_WIN32
  /* Both games are Windows programs, and need no launcher there. */
  g_object_set (gtk_builder_get_object (builder, "launcher"), "visible", FALSE, NULL);
#endif

  g_settings_delay (settings);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    g_settings_bind (settings, keys[i], gtk_builder_get_object (builder, keys[i]), "text",
                     G_SETTINGS_BIND_DEFAULT);

  gboolean accepted = gtk_dialog_run (dialog) == GTK_RESPONSE_ACCEPT;
  if (accepted)
    g_settings_apply (settings);
  gtk_widget_destroy (GTK_WIDGET (dialog));
  return accepted;
}

void
sw_game_dialog_show_failure (GtkWidget *from, const GError *error, const char *output)
{
  g_autoptr (GtkBuilder) builder
      = gtk_builder_new_from_resource (SW_RESOURCES "/ui/game-failure.ui");
  GtkDialog *dialog = load_dialog (builder, "dialog", from);

  g_object_set (dialog, "secondary-text", error->message, NULL);
  g_object_set (gtk_builder_get_object (builder, "output"), "text", output ? output : "", NULL);
  g_object_set (gtk_builder_get_object (builder, "scrolled"), "visible", output && *output, NULL);
  g_signal_connect (dialog, "response", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}
