#include "io/package.h"

#include <glib/gi18n.h>

#include "io/disk/file.h"
#include "io/disk/path.h"
#include "io/files/find-files.h"
#include "io/files/stage-file.h"
#include "io/pictures/png.h"
#include "io/sff/sff.h"
#include "model/common/file-name.h"
#include "model/render/compositor.h"
#include "model/render/scene.h"
#include "model/sprites/error.h"
#include "model/stage-checks/stage-checks.h"
#include "model/stage-edits/numbers.h"
#include "model/text/edit-entries.h"

/* A key brings only files of its own kind into the package. */
typedef struct
{
  const char *key_pattern;
  const char *folder;
  const char *suffixes;
} Cargo;

static const Cargo cargoes[] = {
  { "*bgmusic*", "sound", ".mp3 .ogg .opus .wav .flac .mid .midi .mod .xm .s3m .it .adx .spc" },
  { "model", "stages", ".glb" },
  { "environment", "stages", ".hdr" },
  { "path", "stages", ".webm .mkv .mp4" },
};

typedef struct
{
  SwPackage *package;
  const char *stage_path;
  SwDocument *document; /* the packed copy */
  SwSpriteBank *sprites;
} Packer;

static void
packer_clear (Packer *packer)
{
  g_clear_pointer (&packer->package, sw_package_free);
  g_clear_object (&packer->document);
  g_clear_object (&packer->sprites);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Packer, packer_clear)

static void
entry_clear (gpointer data)
{
  SwPackageEntry *entry = data;

  g_free (entry->name);
  g_free (entry->source);
  g_bytes_unref (entry->bytes);
  g_clear_object (&entry->sprites);
}

void
sw_package_free (SwPackage *package)
{
  g_array_unref (package->entries);
  g_ptr_array_unref (package->remarks);
  g_clear_pointer (&package->errors, g_ptr_array_unref);
  cairo_surface_destroy (package->preview);
  g_free (package->select_line);
  g_free (package);
}

static const SwPackageEntry *
find_entry (const SwPackage *package, const char *name)
{
  for (guint i = 0; i < package->entries->len; i++)
    if (g_ascii_strcasecmp (g_array_index (package->entries, SwPackageEntry, i).name, name) == 0)
      return &g_array_index (package->entries, SwPackageEntry, i);
  return NULL;
}

/* Takes the reference to `bytes`, and returns the name that the entry got. */
static const char *
add_entry (SwPackage *package, const char *folder, const char *file_name, const char *source,
           GBytes *bytes)
{
  g_autofree char *plain = sw_file_name_make_plain (file_name, "");
  g_autofree char *name = g_strconcat (folder, "/", plain, NULL);
  const SwPackageEntry *other;

  for (guint attempt = 2; (other = find_entry (package, name)); attempt++)
    {
      if (source && g_strcmp0 (other->source, source) == 0)
        return other->name;
      g_free (name);
      name = g_strdup_printf ("%s/%u-%s", folder, attempt, plain);
    }

  SwPackageEntry entry = { g_steal_pointer (&name), g_strdup (source), bytes };
  if (source)
    entry.stamp = sw_file_get_stamp (source);
  g_array_append_val (package->entries, entry);
  return entry.name;
}

static const char *
add_file (SwPackage *package, const char *folder, const char *source)
{
  g_autofree char *name = g_filename_display_basename (source);

  return add_entry (package, folder, name, source, NULL);
}

static const char *
add_companion (Packer *packer, const char *suffix, GBytes *bytes)
{
  g_autofree char *stem = sw_path_get_display_stem (packer->stage_path);
  g_autofree char *name = g_strconcat (stem, suffix, NULL);

  return add_entry (packer->package, "stages", name, NULL, bytes);
}

static gboolean
is_in_game_folder (const char *path, const char *folder)
{
  g_autofree char *data = sw_path_find (folder, "data");
  g_autofree char *stages = sw_path_find (folder, "stages");
  g_autofree char *sound = sw_path_find (folder, "sound");

  return (data && stages && sw_path_is_inside (path, folder))
         || (stages && sw_path_is_inside (path, stages))
         || (sound && sw_path_is_inside (path, sound));
}

/* A DEF can name any file on the disk; only those with the stage, or in its game, are its own. */
static char *
find_own_file (const Packer *packer, const char *typed, GError **error)
{
  g_autofree char *found = sw_stage_file_find_named (
      packer->stage_path, sw_document_get_text (packer->document), typed);
  g_autofree char *path = found ? g_canonicalize_filename (found, NULL) : NULL;
  g_autofree char *stage_path = g_canonicalize_filename (packer->stage_path, NULL);
  g_autofree char *folder = g_path_get_dirname (stage_path);

  for (int depth = 0; path && depth <= SW_MAX_DEPTH_IN_GAME; depth++)
    {
      g_autofree char *child = folder;

      folder = g_path_get_dirname (child);
      if (depth == 0 ? sw_path_is_inside (path, child) : is_in_game_folder (path, child))
        return g_steal_pointer (&path);
    }
  if (path)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                 _("“%s” is a link, or lies outside the folders of the stage and its game"),
                 typed);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("“%s” was not found"), typed);
  return NULL;
}

static const Cargo *
find_cargo (const char *key, const char *typed)
{
  for (guint i = 0; i < G_N_ELEMENTS (cargoes); i++)
    {
      g_auto (GStrv) suffixes = g_strsplit (cargoes[i].suffixes, " ", -1);

      for (char **suffix = suffixes; *suffix; suffix++)
        if (g_pattern_match_simple (cargoes[i].key_pattern, key)
            && sw_path_has_suffix (typed, *suffix))
          return &cargoes[i];
    }
  return NULL;
}

/* A file that was found by its path's bytes keeps them, as the guessed encoding was wrong. */
static gboolean
write_path (Packer *packer, SwSectionId id, const char *key, const char *path, GError **error)
{
  const SwText *text = sw_document_get_text (packer->document);
  const SwLine *entry = sw_section_get_entry (sw_text_lookup (text, id), key);
  g_autofree char *typed
      = sw_text_decode (text, entry ? sw_slice_unquote (entry->value) : sw_slice (""));
  g_autofree char *name = sw_stage_file_name_on_disk (packer->stage_path, text, typed);
  g_autofree char *reread
      = g_str_equal (name, typed) ? g_strdup (path) : sw_text_decode (text, sw_slice (path));

  return sw_edit_set_value (packer->document, id, key, reread, error);
}

static gboolean
pack_named_file (Packer *packer, SwSectionId id, const char *key, const char *typed, GError **error)
{
  const Cargo *cargo = find_cargo (key, typed);
  g_autofree char *path = find_own_file (packer, typed, error);

  if (path && !cargo)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _("“%s” is not a kind of file that can be packed"), typed);
  return path && cargo
         && write_path (packer, id, key, add_file (packer->package, cargo->folder, path), error);
}

static gboolean
names_a_file (SwSectionKind kind, const char *key)
{
  const SwKey *row
      = sw_schema_find (sw_stage_schema (kind), key, kind == SW_SECTION_LAYER ? SW_LAYER_VIDEO : 0);

  if (kind == SW_SECTION_MUSIC)
    return strstr (key, "bgmusic") != NULL;
  return row && row->shape.kind == SW_KIND_PATH && !g_str_equal (key, "spr");
}

static void
pack_named_files (Packer *packer, const SwStage *stage, const SwSection *section)
{
  for (guint i = 0; i < section->n_lines; i++)
    {
      const SwLine *line = section->lines[i];

      if (line->kind != SW_LINE_ENTRY)
        continue;

      g_autofree char *key = g_ascii_strdown (line->name.start, (gssize)line->name.length);
      if (!names_a_file (sw_stage_get_kind (stage, section->id), key)
          || sw_section_get_entry (section, key) != line)
        continue;

      g_autofree char *typed = sw_text_decode (stage->text, sw_slice_unquote (line->value));
      g_autoptr (GError) error = NULL;

      if (*typed && !pack_named_file (packer, section->id, key, typed, &error))
        g_ptr_array_add (
            packer->package->remarks,
            /* Translators: a key of the DEF, then why. */
            g_strdup_printf (_("The file for %s is left out: %s"), key, error->message));
    }
}

static SwPackageEntry *
get_sprites_entry (const SwPackage *package)
{
  return &g_array_index (package->entries, SwPackageEntry, 0);
}

static const char *
add_sprites (Packer *packer, const SwStage *stage, GError **error)
{
  if (packer->sprites)
    {
      const char *name = add_companion (packer, ".sff", NULL);

      get_sprites_entry (packer->package)->sprites = g_object_ref (packer->sprites);
      return name;
    }

  g_autofree char *found = sw_stage_file_find_sprites (packer->stage_path, stage, error);
  if (!found)
    return NULL;

  g_autofree char *typed = sw_stage_dup_setting (stage, SW_SECTION_BG_DEF, "spr");
  g_autofree char *path = find_own_file (packer, typed, error);

  if (!path)
    {
      sw_file_prefix_error (error, packer->stage_path);
      return NULL;
    }

  const char *name = add_file (packer->package, "stages", path);
  packer->sprites = sw_sff_load_stamped (path, &get_sprites_entry (packer->package)->stamp, error);
  return packer->sprites ? name : NULL;
}

/* A sprite that is only past one of our limits may still be fine in the game. */
static gboolean
check_sprites (Packer *packer, const SwProgress *progress, GError **error)
{
  SwPackageEntry *entry = get_sprites_entry (packer->package);

  entry->is_compressed = sw_sprite_bank_get_version (packer->sprites) == SW_SFF_2_01;
  if (!sw_sprite_bank_verify (packer->sprites, G_MAXINT64, progress, error))
    return FALSE;
  for (guint i = 0; i < sw_sprite_bank_count (packer->sprites); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (packer->sprites, i);
      const GError *damage = sw_bitmap_get_damage (sprite->bitmap);

      if (!g_error_matches (damage, SW_SPRITE_ERROR, SW_SPRITE_ERROR_DAMAGED))
        continue;
      sw_sprite_fail (error, SW_SPRITE_ERROR_DAMAGED,
                      _("Sprite %d, %d cannot be read (%s). Replace it."), sprite->number.group,
                      sprite->number.index, damage->message);
      sw_file_prefix_error (error, entry->source ? entry->source : packer->stage_path);
      return FALSE;
    }
  return TRUE;
}

static gboolean
pack_files (Packer *packer, const SwStage *stage, GError **error)
{
  const char *sprites = add_sprites (packer, stage, error);

  if (!sprites)
    return FALSE;

  SwSectionId background = sw_stage_ensure_settings (packer->document, stage, SW_SECTION_BG_DEF);
  if (stage->background.debug)
    sw_edit_set_plain (packer->document, background, "debugbg", "0");
  for (guint i = 0; i < sw_text_count_sections (stage->text); i++)
    pack_named_files (packer, stage, sw_text_get_section (stage->text, i));
  return write_path (packer, background, "spr", sprites, error);
}

static void
add_instructions (Packer *packer)
{
  /* Translators: this is a text file for players. Keep the file and section names. */
  const char *words = _("Unpack this zip into the game’s folder. Then add this line to "
                         "data/select.def, under [ExtraStages]:");
  char *text = g_strconcat (words, "\r\n\r\n", packer->package->select_line, "\r\n", NULL);

  add_companion (packer, "-readme.txt", g_bytes_new_take (text, strlen (text)));
}

static gboolean
add_preview (Packer *packer, SwEngine engine, GError **error)
{
  g_autoptr (SwStage) stage = sw_stage_read (sw_document_get_text (packer->document), engine, NULL);
  g_autoptr (SwScene) scene = sw_scene_new (stage, packer->sprites, NULL);
  SwView view = sw_stage_get_start_view (stage);
  g_autoptr (SwDrawList) list = sw_scene_place (scene, 0, &view, NULL);
  cairo_surface_t *surface
      = cairo_image_surface_create (CAIRO_FORMAT_RGB24, view.width, view.height);

  packer->package->preview = surface;
  if (cairo_surface_status (surface) == CAIRO_STATUS_SUCCESS)
    sw_composite (list, surface);

  GBytes *bytes = sw_png_encode_surface (surface, error);
  return bytes && add_companion (packer, "-preview.png", bytes);
}

static GPtrArray *
find_errors (const Packer *packer, const SwStage *stage)
{
  g_autoptr (GHashTable) files = sw_stage_find_files (packer->stage_path, stage, NULL);
  GPtrArray *problems = sw_stage_check (stage, packer->sprites, files, NULL);

  for (guint i = problems->len; i-- > 0;)
    if (((SwProblem *)problems->pdata[i])->severity != SW_SEVERITY_ERROR)
      g_ptr_array_remove_index (problems, i);
  return problems;
}

SwPackage *
sw_package_new (const char *stage_path, const SwStage *stage, SwSpriteBank *edited,
                const SwProgress *progress, GError **error)
{
  /* Ikemen GO reads every key that M.U.G.E.N does, and more. */
  g_autoptr (SwStage) fullest = sw_stage_read (stage->text, SW_ENGINE_IKEMEN, NULL);
  SwPackage *package = g_new0 (SwPackage, 1);
  g_auto (Packer) packer = { package, stage_path, sw_document_new (stage->text) };

  g_set_object (&packer.sprites, edited);
  package->remarks = g_ptr_array_new_with_free_func (g_free);
  package->entries = g_array_new (FALSE, FALSE, sizeof (SwPackageEntry));
  g_array_set_clear_func (package->entries, entry_clear);

  /* Only the names of files that were found are written, and they get the bytes that they had. */
  if (sw_text_get_encoding (stage->text).is_guess)
    sw_document_reinterpret (packer.document, sw_text_get_encoding (stage->text).charset);
  sw_document_begin (packer.document, "");
  if (!sw_document_finish (packer.document, pack_files (&packer, fullest, error))
      || !check_sprites (&packer, progress, error))
    return NULL;
  package->select_line = g_strdup (
      add_companion (&packer, ".def", sw_text_to_bytes (sw_document_get_text (packer.document))));
  package->errors = find_errors (&packer, stage);
  add_instructions (&packer);
  return add_preview (&packer, stage->engine, error) ? g_steal_pointer (&packer.package) : NULL;
}
