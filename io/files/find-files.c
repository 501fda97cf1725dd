#include "io/files/find-files.h"

#include "io/disk/path.h"
#include "io/files/stage-file.h"
#include "io/sff/sff.h"

/* `typed` with forward slashes and the letter case of `found`, or NULL if it leads elsewhere. */
static char *
respell (const char *typed, const char *found)
{
  g_auto (GStrv) parts = g_strsplit_set (typed, "/\\", -1);
  g_autofree char *rest = g_strdup (found);

  for (guint i = g_strv_length (parts); i-- > 0 && !g_str_equal (parts[i], "..");)
    {
      if (!*parts[i] || g_str_equal (parts[i], "."))
        continue;

      g_autofree char *child = g_steal_pointer (&rest);
      g_autofree char *name = g_filename_display_basename (child);
      g_autofree char *folded_name = g_utf8_casefold (name, -1);
      g_autofree char *folded_part = g_utf8_casefold (parts[i], -1);

      if (!g_str_equal (folded_name, folded_part))
        return NULL;
      g_free (parts[i]);
      parts[i] = g_steal_pointer (&name);
      rest = g_path_get_dirname (child);
    }
  return g_strjoinv ("/", parts);
}

static gboolean
lies_in_a_game (const char *stage_path)
{
  g_autofree char *system = sw_stage_file_find (stage_path, "data/mugen.cfg");
  g_autofree char *screen_pack = sw_stage_file_find (stage_path, "data/select.def");

  return system || screen_pack;
}

static void
find_file (const char *stage_path, const char *typed, SwFileFinding *finding)
{
  g_autofree char *found = sw_stage_file_find (stage_path, typed);

  if (!found)
    return;
  finding->state = SW_FILE_FOUND;
  finding->spelling = respell (typed, found);
  if (finding->spelling)
    return;

  g_autofree char *name = g_filename_display_basename (found);
  g_autofree char *slashed = g_strdelimit (g_strdup (typed), "\\", '/');
  gboolean starts_at_game = sw_slice_starts_with (sw_slice (slashed), "stages/")
                            || sw_slice_starts_with (sw_slice (slashed), "sound/");

  /* Stages are handed round as loose files, with the paths that they will have once installed. */
  if (starts_at_game && !lies_in_a_game (stage_path))
    {
      g_autofree char *folder = g_path_get_dirname (slashed);

      finding->spelling = g_strconcat (folder, "/", name, NULL);
      return;
    }
  finding->state = SW_FILE_FOUND_BY_NAME;
  finding->spelling = g_steal_pointer (&name);
}

/* M.U.G.E.N looks for sprites in fewer places than sw_stage_file_find() does. */
static gboolean
mugen_would_look (const char *stage_path, const char *typed)
{
  g_autofree char *folder = g_path_get_dirname (stage_path);
  g_autofree char *from_stage = sw_path_find (folder, typed);

  return from_stage || g_path_is_absolute (typed)
         || sw_slice_is (sw_slice_until (sw_slice (typed), "/\\"), "stages");
}

GHashTable *
sw_stage_find_files (const char *stage_path, const SwStage *stage, const GError *sff_error)
{
  GHashTable *findings = sw_file_findings_new ();
  g_auto (GStrv) paths = sw_stage_list_paths (stage);
  g_autofree char *sff = sw_stage_dup_setting (stage, SW_SECTION_BG_DEF, "spr");

  for (char **typed = paths; *typed; typed++)
    {
      SwFileFinding *finding = sw_file_findings_add (findings, *typed);
      g_autofree char *name = sw_stage_file_name_on_disk (stage_path, stage->text, *typed);

      find_file (stage_path, name, finding);
      if (finding->spelling && !g_str_equal (name, *typed))
        {
          g_autofree char *bytes = finding->spelling;

          finding->spelling = sw_text_decode (stage->text, sw_slice (bytes));
        }
      if (g_strcmp0 (*typed, sff) != 0)
        continue;
      if (stage->engine == SW_ENGINE_MUGEN && finding->state == SW_FILE_FOUND
          && !mugen_would_look (stage_path, name))
        finding->state = SW_FILE_MISSING;
      if (sff_error && finding->state != SW_FILE_MISSING)
        finding->damage = g_strdup (sff_error->message);
    }
  return findings;
}

GHashTable *
sw_edited_stage_find_files (const char *path, const SwStage *stage, SwSpriteBank *sprites)
{
  g_autofree char *typed = sw_stage_dup_setting (stage, SW_SECTION_BG_DEF, "spr");
  g_autofree char *sff = typed ? sw_stage_file_find_named (path, stage->text, typed) : NULL;
  g_autoptr (GError) error = NULL;

  /* Only to learn why the window has none. */
  g_autoptr (SwSpriteBank) again = sff && !sprites ? sw_sff_load (sff, &error) : NULL;

  /* Undo can bring back the sprites of a large file that another program has since replaced. */
  if (sprites)
    sw_sff_check_readable (sprites, &error);

  GHashTable *files = sw_stage_find_files (path, stage, again ? NULL : error);

  /* Sprites that have not been saved yet are not missing. */
  if (sprites && typed && !sff)
    g_hash_table_remove (files, typed);
  return files;
}
