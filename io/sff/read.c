#include <glib/gi18n.h>

#include "io/disk/file.h"
#include "io/pictures/little-endian.h"
#include "io/pictures/pcx.h"
#include "io/sff/format.h"
#include "io/sff/sff.h"
#include "model/sprites/error.h"
#include "model/sprites/limits.h"

typedef struct
{
  GBytes *bytes;
  const guint8 *header;
  SwSpriteBank *bank;
  gint64 n_pixels;
} Reader;

/* As much of the span as the file has. */
static GBytes *
slice (const Reader *reader, guint64 offset, guint64 length)
{
  gsize size = g_bytes_get_size (reader->bytes);

  offset = MIN (offset, size);
  return g_bytes_new_from_bytes (reader->bytes, offset, MIN (length, size - offset));
}

static SwSpriteNumber
get_number (const guint8 *at)
{
  return (SwSpriteNumber){ sw_get_u16 (at), sw_get_u16 (at + 2) };
}

static SwSprite
start_sprite (const guint8 *number, const guint8 *axis)
{
  return (SwSprite){ get_number (number),
                     { (gint16)sw_get_u16 (axis), (gint16)sw_get_u16 (axis + 2) } };
}

static void
add_sprite (Reader *reader, SwSprite *sprite, const GError *error)
{
  if (error)
    {
      sw_sprite_clear (sprite);
      sprite->bitmap = sw_bitmap_new_refused (error);
    }
  sw_sprite_bank_add (reader->bank, sprite);
}

static const SwSprite *
follow_link (const Reader *reader, guint index, GError **error)
{
  if (index < sw_sprite_bank_count (reader->bank))
    return sw_sprite_bank_get (reader->bank, index);
  sw_sprite_fail (error, SW_SPRITE_ERROR_DAMAGED,
                  _("It is a link to a sprite that does not come before it"));
  return NULL;
}

static void
give_palette (SwSprite *sprite, const SwPalette *palette, GError **error)
{
  if (!sprite->bitmap || sprite->bitmap->format != SW_PIXELS_INDEXED)
    return;
  if (palette)
    sprite->palette = sw_palette_ref (palette);
  else
    sw_sprite_fail (error, SW_SPRITE_ERROR_DAMAGED, _("Its palette is missing"));
}

/* `lent` is the palette that the next sprite may borrow. */
static void
read_pcx_sprite (Reader *reader, const guint8 *entry, GBytes *pcx, SwPalette **lent)
{
  g_auto (SwSprite) sprite = start_sprite (entry + SFF1_SPRITE_NUMBER, entry + SFF1_SPRITE_AXIS);
  g_autoptr (GError) error = NULL;

  if (sw_get_u32 (entry + SFF1_SPRITE_LENGTH) == 0)
    {
      const SwSprite *source = follow_link (reader, sw_get_u16 (entry + SFF1_SPRITE_LINK), &error);

      sprite.bitmap = source ? sw_bitmap_ref (source->bitmap) : NULL;
      give_palette (&sprite, source ? source->palette : NULL, &error);
    }
  else
    {
      SwBitmap *bitmap = sprite.bitmap = sw_pcx_parse_bitmap (pcx, &error);

      if ((!entry[SFF1_SPRITE_BORROWS] || !*lent)
          && (!bitmap || bitmap->format == SW_PIXELS_INDEXED))
        {
          g_clear_pointer (lent, sw_palette_unref);
          *lent = sw_pcx_parse_palette (pcx);
        }
      if (bitmap && sw_sprite_size_admit (bitmap->width, bitmap->height, &reader->n_pixels, &error))
        give_palette (&sprite, *lent, &error);
    }
  add_sprite (reader, &sprite, error);
}

static void
read_version_1 (Reader *reader, guint count)
{
  gsize offset = sw_get_u32 (reader->header + SFF1_AT_FIRST_SPRITE);
  g_autoptr (GHashTable) visited = g_hash_table_new (NULL, NULL);
  g_autoptr (SwPalette) lent = NULL;

  for (guint i = 0; i < count && offset > 0; i++)
    {
      const guint8 *entry = g_bytes_get_region (reader->bytes, 1, offset, SFF1_SPRITE_SIZE);

      if (!entry || !g_hash_table_add (visited, (gpointer)entry))
        return;

      /* Some files count a palette that they do not store, so the length is the last resort. */
      gsize start = offset + SFF1_SPRITE_SIZE, next = sw_get_u32 (entry + SFF1_SPRITE_NEXT);
      g_autoptr (GBytes) pcx = slice (
          reader, start,
          i + 1 < count && next > start ? next - start : sw_get_u32 (entry + SFF1_SPRITE_LENGTH));

      read_pcx_sprite (reader, entry, pcx, &lent);
      offset = next;
    }
}

/* NULL past the end of the table or the file. */
static const guint8 *
get_entry (const Reader *reader, int at_table, gsize entry_size, guint index)
{
  const guint8 *table = reader->header + at_table;

  if (index >= MIN (sw_get_u32 (table + 4), SW_MAX_SPRITES))
    return NULL;
  return g_bytes_get_region (reader->bytes, 1, sw_get_u32 (table) + index * entry_size, entry_size);
}

static SwPalette *
read_palette (const Reader *reader, const guint8 *entry)
{
  SwPalette *palette = sw_palette_new ();
  guint32 length = sw_get_u32 (entry + SFF2_PALETTE_LENGTH);
  guint link = sw_get_u16 (entry + SFF2_PALETTE_LINK);
  g_autoptr (GBytes) colours = slice (reader,
                                      (guint64)sw_get_u32 (reader->header + SFF2_AT_FIRST_BLOCK)
                                          + sw_get_u32 (entry + SFF2_PALETTE_OFFSET),
                                      MIN (length, sizeof palette->colours));

  palette->n_colours = g_bytes_get_size (colours) / sizeof (SwColour);
  if (palette->n_colours > 0)
    memcpy (palette->colours, g_bytes_get_data (colours, NULL), g_bytes_get_size (colours));
  else if (length == 0 && link < sw_sprite_bank_count_palettes (reader->bank))
    *palette = *sw_sprite_bank_get_palette (reader->bank, link);
  if (sw_sprite_bank_get_version (reader->bank) == SW_SFF_2_00)
    for (guint i = 0; i < SW_PALETTE_SIZE; i++)
      palette->colours[i].alpha = i == 0 ? 0 : 255;
  palette->number = get_number (entry + SFF2_PALETTE_NUMBER);
  return palette;
}

static SwBitmap *
read_bitmap (Reader *reader, const guint8 *entry, GError **error)
{
  guint32 length = sw_get_u32 (entry + SFF2_SPRITE_LENGTH);

  if (length == 0)
    {
      const SwSprite *source = follow_link (reader, sw_get_u16 (entry + SFF2_SPRITE_LINK), error);

      return source ? sw_bitmap_ref (source->bitmap) : NULL;
    }

  const SwSffCodec *codec = sw_sff_codec_find (entry[SFF2_SPRITE_FORMAT], entry[SFF2_SPRITE_BITS]);
  int width = sw_get_u16 (entry + SFF2_SPRITE_WIDTH);
  int height = sw_get_u16 (entry + SFF2_SPRITE_HEIGHT);
  int at_block = entry[SFF2_SPRITE_FLAGS] & 1 ? SFF2_AT_SECOND_BLOCK : SFF2_AT_FIRST_BLOCK;
  guint prefix = entry[SFF2_SPRITE_FORMAT] == SFF2_RAW ? 0 : MIN (length, SFF2_SIZE_PREFIX);
  g_autoptr (GBytes) data = slice (reader,
                                   (guint64)sw_get_u32 (reader->header + at_block)
                                       + sw_get_u32 (entry + SFF2_SPRITE_OFFSET) + prefix,
                                   length - prefix);

  if (!codec || g_bytes_get_size (data) == 0)
    sw_sprite_fail_damaged (error);
  else if (sw_sprite_size_admit (width, height, &reader->n_pixels, error))
    return sw_bitmap_new_encoded (width, height, codec->pixels, &codec->codec, data);
  return NULL;
}

/* Of palettes with one number, both engines draw the first. */
static const SwPalette *
get_drawn_palette (const Reader *reader, guint index)
{
  if (index >= sw_sprite_bank_count_palettes (reader->bank))
    return NULL;
  return sw_sprite_bank_find_palette (reader->bank,
                                      sw_sprite_bank_get_palette (reader->bank, index)->number);
}

static void
read_version_2 (Reader *reader)
{
  const guint8 *entry;

  for (guint i = 0; (entry = get_entry (reader, SFF2_AT_PALETTE_TABLE, SFF2_PALETTE_SIZE, i)); i++)
    {
      g_autoptr (SwPalette) palette = read_palette (reader, entry);

      sw_sprite_bank_add_palette (reader->bank, palette);
    }
  for (guint i = 0; (entry = get_entry (reader, SFF2_AT_SPRITE_TABLE, SFF2_SPRITE_SIZE, i)); i++)
    {
      g_auto (SwSprite) sprite
          = start_sprite (entry + SFF2_SPRITE_NUMBER, entry + SFF2_SPRITE_AXIS);
      g_autoptr (GError) error = NULL;

      sprite.bitmap = read_bitmap (reader, entry, &error);
      give_palette (&sprite, get_drawn_palette (reader, sw_get_u16 (entry + SFF2_SPRITE_PALETTE)),
                    &error);
      add_sprite (reader, &sprite, error);
    }
}

SwSpriteBank *
sw_sff_parse (GBytes *bytes, GError **error)
{
  const guint8 *header = g_bytes_get_region (bytes, 1, 0, SFF2_HEADER_USED);
  int major = header ? header[SFF_AT_VERSION + 3] : 0;

  if ((major != 1 && major != 2) || memcmp (header, SFF_SIGNATURE, sizeof SFF_SIGNATURE) != 0)
    {
      sw_sprite_fail (error, SW_SPRITE_ERROR_KIND, _("This is not an SFF sprite file"));
      return NULL;
    }

  SwSffVersion version = major == 1                   ? SW_SFF_1_01
                         : header[SFF_AT_VERSION + 1] ? SW_SFF_2_01
                                                      : SW_SFF_2_00;
  guint count
      = sw_get_u32 (header + (major == 1 ? SFF1_AT_SPRITE_COUNT : SFF2_AT_SPRITE_TABLE + 4));
  g_autoptr (SwSpriteBank) bank = sw_sprite_bank_new (version);
  Reader reader = { bytes, header, bank };

  if (major == 1)
    read_version_1 (&reader, MIN (count, SW_MAX_SPRITES));
  else
    read_version_2 (&reader);

  if (count > 0 && sw_sprite_bank_count (bank) == 0)
    sw_sprite_fail (error, SW_SPRITE_ERROR_DAMAGED, _("The sprite file is damaged"));
  else if (sw_sprite_bank_count (bank) < SW_MAX_SPRITES || sw_sprite_count_check (count, error))
    return g_steal_pointer (&bank);
  return NULL;
}

SwSpriteBank *
sw_sff_load (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = sw_file_read (path, SW_MAX_SFF_FILE_SIZE, error);
  SwSpriteBank *bank = bytes ? sw_sff_parse (bytes, error) : NULL;

  if (bank)
    sw_sprite_bank_set_origin (bank, path);
  else if (bytes)
    sw_file_prefix_error (error, path);
  return bank;
}
