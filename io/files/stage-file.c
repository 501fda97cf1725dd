#include "io/files/stage-file.h"

#include <glib/gi18n.h>

#include "io/disk/path.h"
#include "io/disk/replacement.h"
#include "io/files/text-file.h"
#include "model/stage/recognise.h"

SwText *
sw_stage_file_load (const char *path, GError **error)
{
  g_autoptr (SwText) text = sw_text_file_load (path, error);

  if (text && !sw_text_check_stage (text, error))
    {
      sw_file_prefix_error (error, path);
      return NULL;
    }
  return g_steal_pointer (&text);
}

static char *
find_file (const char *folder, const char *relative)
{
  g_autofree char *path = sw_path_find (folder, relative);

  return path && g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}

/* The folder above the nearest one called stages, or else above the DEF's own. */
static char *
find_game_folder (const char *stage_folder)
{
  g_autofree char *folder = g_strdup (stage_folder);

  for (int depth = 0; depth < SW_MAX_DEPTH_IN_GAME; depth++)
    {
      g_autofree char *child = g_steal_pointer (&folder);
      g_autofree char *name = g_path_get_basename (child);

      folder = g_path_get_dirname (child);
      if (g_ascii_strcasecmp (name, "stages") == 0)
        return g_steal_pointer (&folder);
    }
  return g_path_get_dirname (stage_folder);
}

char *
sw_stage_file_find (const char *stage_path, const char *typed)
{
  g_autofree char *absolute = g_canonicalize_filename (stage_path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autofree char *game = find_game_folder (folder);
  g_autofree char *in_data = g_strconcat ("data/", typed, NULL);
  g_autofree char *slashed = g_strdelimit (g_strdup (typed), "\\", '/');
  g_autofree char *name = g_path_get_basename (slashed);
  const char *const tries[][2]
      = { { folder, typed }, { game, typed }, { game, in_data }, { folder, name } };

  if (g_path_is_absolute (typed) && g_file_test (typed, G_FILE_TEST_IS_REGULAR))
    return g_strdup (typed);
  for (guint i = 0; i < G_N_ELEMENTS (tries); i++)
    {
      char *found = find_file (tries[i][0], tries[i][1]);

      if (found)
        return found;
    }
  return NULL;
}

/* `bytes` gets the path as the file holds it. NULL where that is just `typed`, or leads nowhere. */
static char *
find_by_bytes (const char *stage_path, const SwText *text, const char *typed, char **bytes)
{
  *bytes = sw_encoding_from_utf8 (sw_text_get_encoding (text), typed);
  return *bytes && !g_str_equal (*bytes, typed) ? sw_stage_file_find (stage_path, *bytes) : NULL;
}

char *
sw_stage_file_find_named (const char *stage_path, const SwText *text, const char *typed)
{
  g_autofree char *bytes = NULL;
  char *found = find_by_bytes (stage_path, text, typed, &bytes);

  return found ? found : sw_stage_file_find (stage_path, typed);
}

char *
sw_stage_file_name_on_disk (const char *stage_path, const SwText *text, const char *typed)
{
  g_autofree char *bytes = NULL;
  g_autofree char *found = find_by_bytes (stage_path, text, typed, &bytes);

  return g_strdup (found ? bytes : typed);
}

char *
sw_stage_file_find_sprites (const char *stage_path, const SwStage *stage, GError **error)
{
  g_autofree char *typed = sw_stage_dup_setting (stage, SW_SECTION_BG_DEF, "spr");
  g_autofree char *shown = g_filename_display_name (stage_path);
  char *found = typed ? sw_stage_file_find_named (stage_path, stage->text, typed) : NULL;

  if (found)
    sw_file_pair_recover (stage_path, found);
  if (!typed)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("%s: The stage names no sprite file"),
                 shown);
  else if (!found)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _("%s:%d: The sprite file “%s” was not found"), shown,
                 sw_text_get_key_line (stage->text, stage->sections[SW_SECTION_BG_DEF]->id, "spr")
                     + 1,
                 typed);
  return found;
}
