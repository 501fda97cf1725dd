#include "app/recent.h"

#include "app/installation.h"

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

GStrv
sw_recent_list (void)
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
  g_auto (GStrv) paths = sw_recent_list ();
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
