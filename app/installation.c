#include "app/installation.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "io/disk/path.h"
#include "io/disk/replacement.h"

#define EXAMPLES SW_RESOURCES "/examples/"

static char *prefix;

static char *
find_folder (const char *installed, const char *built)
{
  g_autofree char *folder = g_build_filename (prefix, built, NULL);
  g_autofree char *build_file = g_build_filename (prefix, "build.ninja", NULL);

  return g_file_test (build_file, G_FILE_TEST_EXISTS) ? g_steal_pointer (&folder)
                                                      : g_build_filename (prefix, installed, NULL);
}

static void
bind_catalogues (const char *folder)
{
#ifdef G_OS_WIN32
  /* gettext takes a name in the system's code page. Its wide call often loses the catalogue. */
  g_autofree char *narrow = g_win32_locale_filename_from_utf8 (folder);

  folder = narrow;
#endif
  bindtextdomain (GETTEXT_PACKAGE, folder);
}

void
sw_installation_init (const char *program)
{
  g_autofree char *found = g_find_program_in_path (program);
  g_autofree char *real = sw_path_follow_links (found ? found : program);
  g_autofree char *folder = g_path_get_dirname (real);

  prefix = g_build_filename (folder, "..", NULL);

  g_autofree char *catalogues = find_folder ("share/locale", "po");
  (void)setlocale (LC_ALL, "");
  bind_catalogues (catalogues);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

GSettings *
sw_installation_get_settings (void)
{
  static GSettings *settings;

  if (settings)
    return settings;

  g_autofree char *folder = find_folder ("share/glib-2.0/schemas", "data");
  g_autoptr (GSettingsSchemaSource) own
      = g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);
  g_autoptr (GSettingsSchema) schema
      = own ? g_settings_schema_source_lookup (own, SW_APPLICATION_ID, FALSE) : NULL;

  settings = schema ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (SW_APPLICATION_ID);
  return settings;
}

char *
sw_installation_dup_language_folder (void)
{
  return find_folder ("share/stagewright/language-specs", "data/language-specs");
}

char *
sw_installation_dup_manual_page (const char *page)
{
  g_autofree char *folder = find_folder ("share/stagewright/manual", "data/manual");
  g_autofree char *path = g_strconcat (folder, G_DIR_SEPARATOR_S, page, ".html", NULL);

  return g_canonicalize_filename (path, NULL);
}

char *
sw_installation_unpack_example (const char *name, GError **error)
{
  g_autofree char *folder
      = g_build_filename (g_get_user_data_dir (), "stagewright", "examples", NULL);
  g_auto (GStrv) names = g_resources_enumerate_children (EXAMPLES, 0, error);

  if (!names)
    return NULL;
  g_mkdir_with_parents (folder, 0755);
  for (char **child = names; *child; child++)
    {
      g_autofree char *resource = g_strconcat (EXAMPLES, *child, NULL);
      g_autofree char *path = g_build_filename (folder, *child, NULL);
      g_autoptr (GBytes) bytes = g_resources_lookup_data (resource, 0, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS) && !sw_file_write (path, bytes, error))
        return NULL;
    }
  return g_build_filename (folder, name, NULL);
}
