#include "io/files/sharers.h"

#include "io/disk/path.h"
#include "io/files/find-files.h"
#include "io/files/text-file.h"
#include "model/common/file-name.h"

/* Storyboards, screen packs and characters name their SFFs in sections of their own. */
static gboolean
names_file (const char *path, const SwText *text, const char *sff_path)
{
  for (guint i = 0; i < sw_text_count_sections (text); i++)
    {
      const SwSection *section = sw_text_get_section (text, i);
      const SwLine *entry = sw_section_get_entry (section, "spr");

      entry = entry ? entry : sw_section_get_entry (section, "sprite");
      if (!entry)
        continue;

      g_autofree char *found
          = sw_file_find_sprites (path, text, SW_ENGINE_MUGEN, sw_slice_unquote (entry->value));

      if (sw_path_is_same (found, sff_path))
        return TRUE;
    }
  return FALSE;
}

static gboolean
search_folder (GPtrArray *sharers, const char *folder, const char *stage_path, const char *sff_path,
               const SwProgress *progress, GError **error)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing && (name = g_dir_read_name (listing)))
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!sw_path_has_suffix (name, ".def") || sw_path_is_same (path, stage_path))
        continue;
      if (!sw_progress_update (progress, 0, error))
        return FALSE;

      g_autoptr (SwText) text = sw_text_file_load (path, NULL);

      if (!text || !names_file (path, text, sff_path))
        continue;

      g_autoptr (SwStage) stage = sw_stage_read (text, SW_ENGINE_MUGEN, NULL);
      g_autofree char *shown = g_filename_display_name (name);

      sw_sharers_add (sharers, shown, stage);
    }
  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return sw_names_compare ((*(SwSharer *const *)a)->name, (*(SwSharer *const *)b)->name);
}

GPtrArray *
sw_sharers_find (const char *stage_path, const char *sff_path, const SwProgress *progress,
                 GError **error)
{
  g_autoptr (GPtrArray) sharers = sw_sharers_new ();
  g_autofree char *folder = g_path_get_dirname (stage_path);
  g_autofree char *sff_folder = g_path_get_dirname (sff_path);

  if (!search_folder (sharers, folder, stage_path, sff_path, progress, error)
      || (!sw_path_is_same (folder, sff_folder)
          && !search_folder (sharers, sff_folder, stage_path, sff_path, progress, error)))
    return NULL;
  g_ptr_array_sort (sharers, compare_names);
  return g_steal_pointer (&sharers);
}
