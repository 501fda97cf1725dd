#include "io/files/calibration-file.h"

#include <glib/gi18n.h>

#include "io/disk/file.h"
#include "io/disk/path.h"
#include "io/files/sheet-file.h"
#include "io/files/text-file.h"
#include "model/calibration/stock.h"
#include "model/text/error.h"

/* A level's folder lies in worlds/EPISODE/, and a costume in costumes/CHARACTER/ of either. */
#define MAX_DEPTH_IN_GAME 7

gboolean
sw_path_is_calibration (const char *path)
{
  return sw_path_get_dialect (path) == &sw_dialect_ini || sw_path_is_sheet (path);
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

SwText *
sw_calibration_file_load (const char *path, GError **error)
{
  g_autofree char *ini_path = sw_calibration_file_get_path (path);

  if (sw_path_is_sheet (path) && !g_file_test (ini_path, G_FILE_TEST_EXISTS))
    {
      g_autoptr (SwSheet) sheet = sw_sheet_file_load (path, SW_CALIBRATION_THEXTECH, error);

      return sheet ? sw_text_new_utf8 (&sw_dialect_ini, "") : NULL;
    }

  g_autoptr (SwText) text = sw_text_file_load (ini_path, error);
  if (text && (sw_text_get_dialect (text) != &sw_dialect_ini || !sw_text_is_calibration (text)))
    {
      g_set_error_literal (error, SW_TEXT_ERROR, SW_TEXT_ERROR_KIND,
                           _("This is not a calibration: it has no [common], frame or animation"));
      sw_file_prefix_error (error, ini_path);
      return NULL;
    }
  return g_steal_pointer (&text);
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

static gboolean
add_source (GPtrArray *sources, const char *path, GError **error)
{
  g_autoptr (SwText) text = sw_calibration_file_load (path, error);

  if (!text)
    return FALSE;
  for (guint i = 0; i < sw_text_count_lines (text); i++)
    {
      if (!sw_line_voids_calibration (sw_text_get_line (text, i)))
        continue;

      g_autofree char *shown = g_filename_display_name (path);
      g_set_error (error, SW_TEXT_ERROR, SW_TEXT_ERROR_STRUCTURE,
                   _("%s:%u: This line makes the games reject the whole file"), shown, i + 1);
      return FALSE;
    }
  g_ptr_array_add (sources, sw_calibration_source_new (text));
  return TRUE;
}

GPtrArray *
sw_calibration_file_load_sources (const char *path, SwCalibrationEngine engine, const char *base,
                                  GError **error)
{
  g_autoptr (GPtrArray) sources = sw_calibration_sources_new ();
  g_autofree char *stem = sw_path_get_stem (path);
  SwCalibrationSource *stock = sw_stock_source_new (stem);

  if (stock)
    g_ptr_array_add (sources, stock);
  if (base)
    return add_source (sources, base, error) ? g_steal_pointer (&sources) : NULL;

  g_auto (GStrv) found = sw_calibration_file_find_sources (path, engine);
  for (char **source = found; *source; source++)
    add_source (sources, *source, NULL);
  return g_steal_pointer (&sources);
}
