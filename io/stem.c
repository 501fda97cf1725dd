#include "io/stem.h"

char *
sw_path_get_stem (const char *path)
{
  char *stem = g_path_get_basename (path);
  char *dot = strrchr (stem, '.');

  if (dot && dot != stem)
    *dot = '\0';
  return stem;
}

char *
sw_path_get_display_stem (const char *path)
{
  g_autofree char *stem = sw_path_get_stem (path);

  return g_filename_display_name (stem);
}
