#include "io/files/stage-save.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "io/disk/path.h"
#include "io/disk/replacement.h"
#include "io/files/stage-file.h"
#include "io/files/text-file.h"
#include "io/sff/sff.h"
#include "model/common/file-name.h"
#include "model/sprites/limits.h"
#include "model/stage-edits/numbers.h"
#include "model/text/edit-entries.h"

static GBytes *
get_sprite_bytes (SwDocument *document, const char *source, GError **error)
{
  if (source && !sw_document_has_sprite_edits (document))
    return sw_file_read (source, SW_MAX_SFF_FILE_SIZE, error);
  return sw_sff_encode (sw_document_get_sprites (document), error);
}

static char *
find_free_name (const char *path, const char *folder)
{
  g_autofree char *stem = sw_path_get_display_stem (path);

  for (guint attempt = 1;; attempt++)
    {
      g_autofree char *numbered = g_strdup_printf ("%s-%u", stem, attempt);
      g_autofree char *name = sw_file_name_make_plain (attempt > 1 ? numbered : stem, ".sff");
      g_autofree char *taken = sw_path_find (folder, name);
      g_autofree char *exact = g_build_filename (folder, name, NULL);

      if (!taken && !g_file_test (exact, G_FILE_TEST_IS_SYMLINK))
        return g_steal_pointer (&name);
    }
}

/* Nothing names the new file until the DEF is in place, so that one step saves both. */
static gboolean
save_with_new_file (SwDocument *document, const SwStage *stage, const char *path, GBytes *sprites,
                    GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = find_free_name (path, folder);
  g_autofree char *sprites_path = g_build_filename (folder, name, NULL);

  sw_document_begin (document, _("Name the Sprite File"));
  SwSectionId section = sw_stage_ensure_settings (document, stage, SW_SECTION_BG_DEF);
  gboolean has_sprites = sw_edit_set_value (document, section, "spr", name, error)
                         && sw_file_write (sprites_path, sprites, error);
  gboolean saved = has_sprites && sw_text_file_save (path, sw_document_get_text (document), error);

  if (has_sprites && !saved)
    (void)g_remove (sprites_path);
  return sw_document_finish (document, saved);
}

/* Edited sprites replace only the file that they came from: not another that `spr` has been changed
 * to, nor one that could not be read when they were added. */
static gboolean
came_from (SwDocument *document, const char *path, const char *sprites_path)
{
  const char *origin = sw_sprite_bank_get_origin (sw_document_get_sprites (document));

  if (origin)
    return sw_path_is_same (origin, sprites_path);

  const SwText *text = sw_document_get_saved_text (document);
  g_autoptr (SwStage) saved = sw_stage_read (text, sw_text_get_usual_engine (text), NULL);
  g_autofree char *named = sw_stage_file_find_sprites (path, saved, NULL);
  g_autoptr (SwSpriteBank) bank
      = sw_path_is_same (named, sprites_path) ? sw_sff_load (named, NULL) : NULL;

  return bank != NULL;
}

static gboolean
save (SwDocument *document, const char *old_path, const char *path, GError **error)
{
  const SwText *text = sw_document_get_text (document);
  g_autoptr (SwStage) stage = sw_stage_read (text, sw_text_get_usual_engine (text), NULL);
  g_autofree char *source = old_path ? sw_stage_file_find_sprites (old_path, stage, NULL) : NULL;
  g_autofree char *found = sw_stage_file_find_sprites (path, stage, NULL);
  gboolean is_edited = sw_document_has_sprite_edits (document);

  if (!sw_document_get_sprites (document) || (!is_edited && sw_path_is_same (source, found)))
    return sw_text_file_save (path, text, error);

  g_autoptr (GBytes) sprites = get_sprite_bytes (document, source, error);
  if (!sprites)
    return FALSE;
  if (!sw_path_is_same (old_path, path) || !came_from (document, path, source))
    return save_with_new_file (document, stage, path, sprites, error);

  g_autoptr (GBytes) bytes = sw_text_to_bytes (text);
  g_autoptr (SwReplacement) def = sw_replacement_new (path, error);
  g_autoptr (SwReplacement) sff = def ? sw_replacement_new (source, error) : NULL;

  return sff && sw_replacement_write_bytes (def, bytes, error)
         && sw_replacement_write_bytes (sff, sprites, error)
         && sw_replacement_commit_pair (def, sff, error);
}

gboolean
sw_stage_save (SwDocument *document, const char *old_path, const char *path, GError **error)
{
  if (!save (document, old_path, path, error))
    return FALSE;
  sw_document_mark_saved (document);
  return TRUE;
}
