#include "io/inside.h"

#include <gio/gio.h>

gboolean
sw_path_is_inside (const char *path, const char *folder)
{
  g_autoptr (GFile) top = g_file_new_for_path (folder);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  while (g_file_has_prefix (file, top)
         && !g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_SYMLINK))
    {
      g_autoptr (GFile) child = file;

      file = g_file_get_parent (child);
    }
  return g_file_equal (file, top);
}
