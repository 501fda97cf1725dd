#include "io/files/calibration-paths.h"

#include "io/disk/path.h"
#include "io/files/text-file.h"
#include "model/calibration/stock.h"

/* A level's folder lies in worlds/EPISODE/, and a costume in costumes/CHARACTER/ of either. */
#define MAX_DEPTH_IN_GAME 7

gboolean
sw_path_is_sheet (const char *path)
{
  return sw_path_has_suffix (path, ".png") || sw_path_has_suffix (path, ".gif");
}

gboolean
sw_path_is_calibration (const char *path)
{
  return sw_path_get_dialect (path) == &sw_dialect_ini || sw_path_is_sheet (path);
}

/* The file beside `path` whose name has `new_ending` in place of `ending`. */
static char *
find_sibling (const char *path, const char *ending, const char *new_ending)
{
  if (!sw_path_has_suffix (path, ending))
    return NULL;

  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *sibling
      = g_strdup_printf ("%.*s%s", (int)(strlen (name) - strlen (ending)), name, new_ending);

  return sw_path_find (folder, sibling);
}

char *
sw_sheet_file_find_mask (const char *path)
{
  return find_sibling (path, ".gif", "m.gif");
}

char *
sw_sheet_file_find_masked (const char *mask_path)
{
  return find_sibling (mask_path, "m.gif", ".gif");
}

char *
sw_calibration_file_get_path (const char *path)
{
  if (!sw_path_is_sheet (path))
    return g_strdup (path);

  g_autofree char *masked = sw_sheet_file_find_masked (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *stem = sw_path_get_stem (masked ? masked : path);
  g_autofree char *name = g_strconcat (stem, ".ini", NULL);
  char *found = sw_path_find (folder, name);

  return found ? found : g_build_filename (folder, name, NULL);
}

static char *
get_folder (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  return g_path_get_dirname (absolute);
}

char *
sw_calibration_file_find_episode (const char *path)
{
  static const char *const level_suffixes[] = { ".lvl", ".lvlx" };
  g_autofree char *folder = get_folder (path);
  g_autofree char *level = g_path_get_basename (folder);
  g_autofree char *episode = g_path_get_dirname (folder);

  for (guint i = 0; i < G_N_ELEMENTS (level_suffixes); i++)
    {
      g_autofree char *name = g_strconcat (level, level_suffixes[i], NULL);
      g_autofree char *found = sw_path_find (episode, name);

      if (found)
        return g_steal_pointer (&episode);
    }
  return NULL;
}

/* Follows `relative` from the nearest folder above `path` that has it. */
static char *
find_above (const char *path, const char *relative)
{
  g_autofree char *folder = get_folder (path);

  for (int depth = 0; depth < MAX_DEPTH_IN_GAME; depth++)
    {
      g_autofree char *child = g_steal_pointer (&folder);
      char *found = sw_path_find (child, relative);

      if (found)
        return found;
      folder = g_path_get_dirname (child);
    }
  return NULL;
}

char *
sw_calibration_file_find_in_graphics (const char *path, const char *name)
{
  g_autofree char *relative
      = g_strdup_printf ("graphics/%.*s/%s", (int)strcspn (name, "-"), name, name);

  return find_above (path, relative);
}

char *
sw_sheet_file_find (const char *ini_path)
{
  g_autofree char *stem = sw_path_get_stem (ini_path);
  g_autofree char *png = g_strconcat (stem, ".png", NULL);
  g_autofree char *gif = g_strconcat (stem, ".gif", NULL);
  g_autofree char *folder = g_path_get_dirname (ini_path);
  g_autofree char *episode = sw_calibration_file_find_episode (ini_path);
  const char *const tries[][2]
      = { { folder, png }, { folder, gif }, { episode, png }, { episode, gif } };
  char *found = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (tries) && tries[i][0] && !found; i++)
    found = sw_path_find (tries[i][0], tries[i][1]);
  found = found ? found : sw_calibration_file_find_in_graphics (ini_path, png);
  return found ? found : sw_calibration_file_find_in_graphics (ini_path, gif);
}

/* From inside a config pack that pack's, and from an episode the first pack's that has one. */
static char *
find_in_config_pack (const char *path, const char *name)
{
  g_autofree char *relative = g_strconcat ("characters/", name, NULL);
  char *found = find_above (path, relative);
  g_autofree char *packs = found ? NULL : find_above (path, "configs");
  g_autoptr (GDir) listing = packs ? g_dir_open (packs, 0, NULL) : NULL;
  const char *pack;

  while (listing && (pack = g_dir_read_name (listing)))
    {
      g_autofree char *folder = g_build_filename (packs, pack, NULL);
      g_autofree char *candidate = sw_path_find (folder, relative);

      if (candidate && (!found || strcmp (candidate, found) < 0))
        {
          g_free (found);
          found = g_steal_pointer (&candidate);
        }
    }
  return found;
}

/* SMBX2 lays one file over what a stock character has in memory, which these files record. */
static char *
find_in_character_defaults (const char *path, const char *name)
{
  g_autofree char *stem = sw_path_get_stem (name);
  g_autoptr (SwCalibrationSource) stock = sw_stock_source_new (stem);
  g_autofree char *relative = g_strconcat ("config/character_defaults/", name, NULL);

  return stock ? find_above (path, relative) : NULL;
}

GStrv
sw_calibration_file_find_sources (const char *path, SwCalibrationEngine engine)
{
  static char *(*const find_defaults[SW_N_CALIBRATION_ENGINES]) (const char *, const char *) = {
    [SW_CALIBRATION_MOONDUST] = find_in_config_pack,
    [SW_CALIBRATION_THEXTECH] = sw_calibration_file_find_in_graphics,
    [SW_CALIBRATION_SMBX2] = find_in_character_defaults,
  };
  g_autoptr (GStrvBuilder) sources = g_strv_builder_new ();
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *defaults = find_defaults[engine](path, name);
  g_autofree char *episode = sw_calibration_engine_get_rules (engine)->stacks_custom_files
                                 ? sw_calibration_file_find_episode (path)
                                 : NULL;
  g_autofree char *episode_file = episode ? sw_path_find (episode, name) : NULL;

  if (defaults && !sw_path_is_same (defaults, path))
    g_strv_builder_add (sources, defaults);
  if (episode_file)
    g_strv_builder_add (sources, episode_file);
  return g_strv_builder_end (sources);
}
