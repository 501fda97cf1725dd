#include "io/files/character-file.h"

#include <glib/gi18n.h>

#include "io/disk/file.h"
#include "io/disk/path.h"
#include "io/files/find-files.h"
#include "io/files/text-file.h"
#include "io/sff/sff.h"
#include "model/text/error.h"

#define N_PALETTES 12
#define ACT_CHANNELS 3
#define MAX_ACT_SIZE 4096

static SwSlice
get_value (const SwText *text, const char *section, const char *key)
{
  const SwLine *entry
      = text ? sw_section_get_entry (sw_text_find_section (text, section, 0), key) : NULL;

  return entry ? sw_slice_unquote (entry->value) : sw_slice ("");
}

static double
get_positive (const SwText *text, const char *section, const char *key, double fallback)
{
  double number = 0;

  sw_number_scan_real (get_value (text, section, key), &number);
  return number > 0 ? number : fallback;
}

/* The file that a key of [Files] names, sought where a stage's sprites are. NULL without an error
 * if it names none. */
static char *
find_part (const char *path, const SwText *def, const char *key, GError **error)
{
  SwSlice value = get_value (def, "Files", key);
  char *found = value.length > 0 ? sw_file_find_sprites (path, def, SW_ENGINE_MUGEN, value) : NULL;

  if (value.length > 0 && !found)
    {
      g_autofree char *typed = sw_text_decode (def, value);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   /* Translators: %s is a file's name. */
                   _("The character’s file “%s” was not found"), typed);
      sw_file_prefix_error (error, path);
    }
  return found;
}

/* `text` stays NULL if the DEF names no such file. */
static gboolean
load_part (const char *path, const SwText *def, const char *key, SwText **text, GError **error)
{
  g_autofree char *found = find_part (path, def, key, error);

  *text = found ? sw_text_file_load (found, error) : NULL;
  return *text || get_value (def, "Files", key).length == 0;
}

/* An ACT file lists its colours from the last to the first. */
static SwPalette *
load_act (const char *path)
{
  g_autoptr (GBytes) bytes = sw_file_read (path, MAX_ACT_SIZE, NULL);
  const guint8 *rgb = bytes ? g_bytes_get_region (bytes, ACT_CHANNELS, 0, SW_PALETTE_SIZE) : NULL;

  if (!rgb)
    return NULL;

  SwPalette *palette = sw_palette_new ();
  palette->n_colours = SW_PALETTE_SIZE;
  for (guint i = SW_PALETTE_SIZE; i-- > 0; rgb += ACT_CHANNELS)
    palette->colours[i] = (SwColour){ rgb[0], rgb[1], rgb[2], i == 0 ? 0 : G_MAXUINT8 };
  return palette;
}

/* Version 1 has a character's palettes in files of their own, and version 2 in its group 1. */
static SwPalette *
load_palette (const char *path, const SwText *def, SwSpriteBank *sprites, int number)
{
  if (sw_sprite_bank_get_version (sprites) != SW_SFF_1_01)
    {
      const SwPalette *own = sw_sprite_bank_find_palette (sprites, (SwSpriteNumber){ 1, number });

      return own ? sw_palette_ref (own) : NULL;
    }

  g_autofree char *key = g_strdup_printf ("pal%d", number);
  g_autofree char *act = find_part (path, def, key, NULL);
  return act ? load_act (act) : NULL;
}

/* The first two that it has: those of `pal.defaults`, and then the others. */
static GPtrArray *
choose_palettes (const char *path, const SwText *def, SwSpriteBank *sprites)
{
  GPtrArray *palettes = g_ptr_array_new_with_free_func ((GDestroyNotify)sw_palette_unref);
  SwSlice defaults = get_value (def, "Info", "pal.defaults"), field;
  gboolean is_tried[N_PALETTES + 1] = { 0 };

  for (int next = 1; palettes->len < SW_N_PLAYERS && next <= N_PALETTES;)
    {
      double number = 0;

      if (sw_slice_split (&defaults, ',', &field))
        sw_number_scan_integer (sw_slice_trim (field), &number);
      else
        number = next++;
      if (number < 1 || number > N_PALETTES || is_tried[(int)number])
        continue;
      is_tried[(int)number] = TRUE;

      SwPalette *palette = load_palette (path, def, sprites, (int)number);
      if (palette)
        g_ptr_array_add (palettes, palette);
    }
  return palettes;
}

static SwCharacter *
assemble (const char *path, const SwText *def, const char *sprites_path, int screen_width,
          GError **error)
{
  g_autoptr (SwText) air = NULL;
  g_autoptr (SwText) cns = NULL;
  g_autoptr (SwSpriteBank) sprites = sw_sff_load (sprites_path, error);

  if (!sprites || !load_part (path, def, "anim", &air, error)
      || !load_part (path, def, "cns", &cns, error))
    return NULL;

  g_autoptr (GPtrArray) palettes = choose_palettes (path, def, sprites);
  SwCharacterParts parts = {
    sprites,
    air,
    fmax (1, get_positive (def, "Info", "localcoord", screen_width)),
    { get_positive (cns, "Size", "xscale", 1), get_positive (cns, "Size", "yscale", 1) },
  };
  for (guint player = 0; palettes->len > 0 && player < SW_N_PLAYERS; player++)
    parts.palettes[player] = palettes->pdata[player % palettes->len];

  SwCharacter *character = sw_character_new (&parts, error);
  if (!character)
    sw_file_prefix_error (error, path);
  return character;
}

static SwCharacter *
load_def (const char *path, GError **error)
{
  g_autoptr (SwText) def = sw_text_file_load (path, error);

  if (!def)
    return NULL;
  if (get_value (def, "Files", "sprite").length == 0)
    {
      g_set_error_literal (error, SW_TEXT_ERROR, SW_TEXT_ERROR_KIND,
                           _("This is not a character: it names no sprite file in [Files]"));
      sw_file_prefix_error (error, path);
      return NULL;
    }

  g_autofree char *sprites_path = find_part (path, def, "sprite", error);
  return sprites_path ? assemble (path, def, sprites_path, SW_USUAL_SCREEN_WIDTH, error) : NULL;
}

/* The engines look for a character's DEF under its folder's name, and most SFFs share that name. */
static char *
find_def (const char *sprites_path)
{
  g_autofree char *absolute = g_canonicalize_filename (sprites_path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autofree char *own_name = sw_path_get_stem (absolute);
  g_autofree char *folder_name = g_path_get_basename (folder);
  const char *const stems[] = { own_name, folder_name };

  for (guint i = 0; i < G_N_ELEMENTS (stems); i++)
    {
      g_autofree char *name = g_strconcat (stems[i], ".def", NULL);
      g_autofree char *path = sw_path_find (folder, name);
      g_autoptr (SwText) def = path ? sw_text_file_load (path, NULL) : NULL;
      g_autofree char *named = def ? find_part (path, def, "sprite", NULL) : NULL;

      if (sw_path_is_same (named, sprites_path))
        return g_steal_pointer (&path);
    }
  return NULL;
}

gboolean
sw_character_file_is_bare (const char *path)
{
  if (!sw_path_has_suffix (path, ".sff"))
    return FALSE;

  g_autofree char *def_path = find_def (path);
  return def_path == NULL;
}

SwCharacter *
sw_character_file_load (const char *path, int screen_width, GError **error)
{
  if (!sw_path_has_suffix (path, ".sff"))
    return load_def (path, error);

  g_autofree char *def_path = find_def (path);
  g_autoptr (SwText) empty = sw_text_new_utf8 (&sw_dialect_def, "");
  return def_path ? load_def (def_path, error) : assemble (path, empty, path, screen_width, error);
}
