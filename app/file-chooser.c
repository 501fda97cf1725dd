#include "app/file-chooser.h"

#include "io/file.h"

static GtkFileChooser *
make_chooser (GtkWidget *from, const char *title, GtkFileChooserAction action, const char *near)
{
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_toplevel (from)), action, NULL, NULL));
  g_autofree char *folder = near ? g_path_get_dirname (near) : NULL;

  if (folder)
    gtk_file_chooser_set_current_folder (chooser, folder);
  return chooser;
}

static char *
run (GtkFileChooser *chooser)
{
  return gtk_native_dialog_run (GTK_NATIVE_DIALOG (chooser)) == GTK_RESPONSE_ACCEPT
             ? gtk_file_chooser_get_filename (chooser)
             : NULL;
}

static void
add_filter (GtkFileChooser *chooser, const char *kind, const char *suffixes)
{
  GtkFileFilter *filter = gtk_file_filter_new ();
  g_auto (GStrv) each = g_strsplit (suffixes, " ", -1);

  gtk_file_filter_set_name (filter, kind);
  for (char **suffix = each; *suffix; suffix++)
    {
      g_autofree char *lower = g_strconcat ("*.", *suffix, NULL);
      g_autofree char *upper = g_ascii_strup (lower, -1);

      gtk_file_filter_add_pattern (filter, lower);
      gtk_file_filter_add_pattern (filter, upper);
    }
  gtk_file_chooser_add_filter (chooser, filter);
}

char *
sw_choose_file (GtkWidget *from, const char *title, const char *kind, const char *suffixes,
                const char *near)
{
  GtkFileChooser *chooser = make_chooser (from, title, GTK_FILE_CHOOSER_ACTION_OPEN, near);
  g_autoptr (GObject) owned = G_OBJECT (chooser);

  if (suffixes)
    add_filter (chooser, kind, suffixes);
  return run (chooser);
}

char *
sw_choose_new_file (GtkWidget *from, const char *title, const char *name, const char *near)
{
  GtkFileChooser *chooser = make_chooser (from, title, GTK_FILE_CHOOSER_ACTION_SAVE, near);
  g_autoptr (GObject) owned = G_OBJECT (chooser);
  const char *suffix = strrchr (name, '.');

  gtk_file_chooser_set_do_overwrite_confirmation (chooser, TRUE);
  gtk_file_chooser_set_current_name (chooser, name);

  g_autofree char *path = run (chooser);
  if (!path || !suffix || sw_path_has_suffix (path, suffix))
    return g_steal_pointer (&path);

  g_autofree char *whole = g_strconcat (path, suffix, NULL);
  g_autofree char *whole_name = g_filename_display_basename (whole);

  /* The dialog has not asked about this name. */
  return g_file_test (whole, G_FILE_TEST_EXISTS)
             ? sw_choose_new_file (from, title, whole_name, whole)
             : g_steal_pointer (&whole);
}
