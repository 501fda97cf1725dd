#include "app/recent.h"

#include <glib/gi18n.h>

#include "app/installation.h"
#include "widgets/common/controls.h"

#define SETTING "recent-files"
#define MAX_RECENT 6

G_DECLARE_FINAL_TYPE (SwRecentList, sw_recent_list, SW, RECENT_LIST, GtkListBox)

struct _SwRecentList
{
  GtkListBox parent_instance;

  GPtrArray *paths; /* one for each row */
  SwOpenFunc open;
  gpointer data;
};

G_DEFINE_FINAL_TYPE (SwRecentList, sw_recent_list, GTK_TYPE_LIST_BOX)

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

/* Those that still exist, newest first. */
static GStrv
list_paths (void)
{
  g_auto (GStrv) uris = g_settings_get_strv (sw_installation_get_settings (), SETTING);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (char **uri = uris; *uri; uri++)
    {
      g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);

      if (path && g_file_test (path, G_FILE_TEST_EXISTS))
        g_strv_builder_add (paths, path);
    }
  return g_strv_builder_end (paths);
}

GMenu *
sw_recent_menu_new (void)
{
  g_auto (GStrv) paths = list_paths ();
  GMenu *menu = g_menu_new ();

  for (char **path = paths; *path; path++)
    {
      g_autofree char *name = g_filename_display_name (*path);
      g_autoptr (GString) label = g_string_new (name);

      /* One underscore would mark a mnemonic. */
      g_string_replace (label, "_", "__", 0);

      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "win." SW_ACTION_OPEN_RECENT, "^ay", *path);
      g_menu_append_item (menu, item);
    }
  return menu;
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
  return row;
}

static void
refill (GtkWidget *list)
{
  g_auto (GStrv) uris = g_settings_get_strv (sw_installation_get_settings (), SETTING);
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (list), 0)))
    gtk_widget_destroy (GTK_WIDGET (row));
  g_ptr_array_set_size (SW_RECENT_LIST (list)->paths, 0);
  for (char **uri = uris; *uri; uri++)
    {
      g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);

      if (!path || !g_file_test (path, G_FILE_TEST_EXISTS))
        continue;
      gtk_container_add (GTK_CONTAINER (list), make_row (path));
      g_ptr_array_add (SW_RECENT_LIST (list)->paths, g_steal_pointer (&path));
    }
}

static void
sw_recent_list_row_activated (GtkListBox *list, GtkListBoxRow *row)
{
  SwRecentList *self = SW_RECENT_LIST (list);
  GtkWidget *popover = gtk_widget_get_ancestor (GTK_WIDGET (list), GTK_TYPE_POPOVER);
  g_autofree char *path = g_strdup (self->paths->pdata[gtk_list_box_row_get_index (row)]);

  if (popover)
    gtk_widget_hide (popover);
  self->open (self->data, path);
}

static void
sw_recent_list_finalize (GObject *object)
{
  g_ptr_array_unref (SW_RECENT_LIST (object)->paths);
  G_OBJECT_CLASS (sw_recent_list_parent_class)->finalize (object);
}

static void
sw_recent_list_class_init (SwRecentListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_recent_list_finalize;
  GTK_LIST_BOX_CLASS (class)->row_activated = sw_recent_list_row_activated;
}

static void
sw_recent_list_init (SwRecentList *self)
{
  self->paths = g_ptr_array_new_with_free_func (g_free);
}

GtkWidget *
sw_recent_list_new (SwOpenFunc open, gpointer data)
{
  GtkWidget *list = g_object_new (sw_recent_list_get_type (), "selection-mode", GTK_SELECTION_NONE,
                                  "width-request", 280, "visible", TRUE, NULL);

  gtk_list_box_set_placeholder (GTK_LIST_BOX (list),
                                sw_hint_new ("document-open-recent-symbolic",
                                             _("Files that you open will be listed here.")));
  sw_widget_set_class (list, "recent", TRUE);
  atk_object_set_name (gtk_widget_get_accessible (list), _("Recent files"));
  g_signal_connect (list, "map", G_CALLBACK (refill), NULL);
  SW_RECENT_LIST (list)->open = open;
  SW_RECENT_LIST (list)->data = data;
  return list;
}
