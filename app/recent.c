#include "app/recent.h"

#include <glib/gi18n.h>

#include "app/application.h"
#include "app/installation.h"
#include "widgets/common/controls.h"

#define SETTING "recent-files"
#define MAX_RECENT 6

void
sw_recent_add (const char *path)
{
  g_auto (GStrv) known = g_settings_get_strv (sw_installation_get_settings (), SETTING);
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  const char *uris[MAX_RECENT + 1] = { uri };
  guint count = 1;

  for (char **other = known; *other && count < MAX_RECENT; other++)
    if (g_strcmp0 (*other, uri) != 0)
      uris[count++] = *other;
  g_settings_set_strv (sw_installation_get_settings (), SETTING, uris);
}

static GtkWidget *
make_row (const char *path)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "visible", TRUE, NULL);
  GtkWidget *box = sw_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *shown_folder = g_filename_display_name (folder);
  GtkWidget *place = sw_label_new (shown_folder, "caption");

  g_object_set (place, "ellipsize", PANGO_ELLIPSIZE_START, "max-width-chars", 36, NULL);
  gtk_container_add (GTK_CONTAINER (box), sw_label_new (name, NULL));
  gtk_container_add (GTK_CONTAINER (box), place);
  gtk_container_add (GTK_CONTAINER (row), box);
  sw_widget_describe (row, name, shown_folder);
  g_object_set_data_full (G_OBJECT (row), "sw-path", g_strdup (path), g_free);
  return row;
}

static void
refill (GtkWidget *list)
{
  g_auto (GStrv) uris = g_settings_get_strv (sw_installation_get_settings (), SETTING);
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (list), 0)))
    gtk_widget_destroy (GTK_WIDGET (row));
  for (char **uri = uris; *uri; uri++)
    {
      g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);

      if (path && g_file_test (path, G_FILE_TEST_EXISTS))
        gtk_container_add (GTK_CONTAINER (list), make_row (path));
    }
}

static void
activated_cb (SwWindow *window, GtkWidget *row)
{
  GtkWidget *popover = gtk_widget_get_ancestor (row, GTK_TYPE_POPOVER);
  g_autofree char *path = g_strdup (g_object_get_data (G_OBJECT (row), "sw-path"));

  if (popover)
    gtk_widget_hide (popover);
  sw_application_open (window, path);
}

GtkWidget *
sw_recent_list_new (SwWindow *window)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "width-request", 280, "visible", TRUE, NULL);

  gtk_list_box_set_placeholder (GTK_LIST_BOX (list),
                                sw_hint_new ("document-open-recent-symbolic",
                                             _("Files that you open will be listed here.")));
  sw_widget_set_class (list, "recent", TRUE);
  atk_object_set_name (gtk_widget_get_accessible (list), _("Recent files"));
  g_signal_connect (list, "map", G_CALLBACK (refill), NULL);
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (activated_cb), window);
  return list;
}

GtkWidget *
sw_recent_popover_new (SwWindow *window)
{
  return g_object_new (GTK_TYPE_POPOVER, "child", sw_recent_list_new (window), NULL);
}
