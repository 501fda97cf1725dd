#include "app/installation.h"
#include "io/disk/replacement.h"
#include "tests/support/scratch.h"

#define ROOT "org/stagewright/Stagewright"

/* Stagewright 0.1.0's own schemas wrote the file, with a value for every key. */
static void
test_released_settings (void)
{
  g_autofree char *released = test_source_path ("tests/io/released/settings.ini");
  g_autofree char *folder
      = g_build_filename (g_get_user_config_dir (), "glib-2.0", "settings", NULL);
  g_autofree char *path = g_build_filename (folder, "keyfile", NULL);
  g_autoptr (GBytes) bytes = sw_file_read (released, G_MAXOFFSET, NULL);
  g_autoptr (GKeyFile) stored = g_key_file_new ();

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (sw_file_write (path, bytes, NULL));
  g_assert_true (g_key_file_load_from_bytes (stored, bytes, G_KEY_FILE_NONE, NULL));

  g_auto (GStrv) groups = g_key_file_get_groups (stored, NULL);

  g_assert_cmpuint (g_strv_length (groups), ==, 5);
  for (char **group = groups; *group; group++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (stored, *group, NULL, NULL);
      g_autoptr (GSettings) settings
          = g_str_equal (*group, ROOT)
                ? g_object_ref (sw_installation_get_settings ())
                : g_settings_get_child (sw_installation_get_settings (), *group + sizeof ROOT);

      for (char **key = keys; *key; key++)
        {
          g_autoptr (GVariant) value = g_settings_get_value (settings, *key);
          g_autofree char *read = g_variant_print (value, FALSE);
          g_autofree char *expected = g_key_file_get_value (stored, *group, *key, NULL);

          g_assert_cmpstr (read, ==, expected);
        }
    }
}

int
main (int argc, char **argv)
{
  g_setenv ("GSETTINGS_BACKEND", "keyfile", TRUE);
  test_init (&argc, &argv);
  sw_installation_init (g_getenv ("SW_PROGRAM"));
  g_test_add_func ("/settings/released", test_released_settings);
  return g_test_run ();
}
