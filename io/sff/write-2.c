#include <glib/gi18n.h>

#include "io/pictures/little-endian.h"
#include "io/pictures/png.h"
#include "io/sff/sff.h"
#include "io/sff/write.h"
#include "model/sprites/error.h"
#include "model/sprites/limits.h"

/* New palettes are numbered 1,1, 1,2 and so on, as Elecbyte's tools do. */
#define NEW_PALETTE_GROUP 1

typedef struct
{
  SwSpriteBank *bank;
  GByteArray *palettes, *sprites, *block;
  GHashTable *stored;   /* colours → the place of the palette that stores them */
  GHashTable *drawn;    /* colours → the place of one that no earlier number hides */
  GHashTable *by_owner; /* the bank's own palettes → their places */
  int last_new_palette;
} Writer;

static void
writer_clear (Writer *writer)
{
  g_byte_array_unref (writer->palettes);
  g_byte_array_unref (writer->sprites);
  g_byte_array_unref (writer->block);
  g_hash_table_unref (writer->stored);
  g_hash_table_unref (writer->drawn);
  g_hash_table_unref (writer->by_owner);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, writer_clear)

static GBytes *
encode_rle8 (const SwBitmap *bitmap, GError **error)
{
  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (bitmap, error);
  gsize size = sw_bitmap_get_size (bitmap);

  if (!pixels)
    return NULL;

  GByteArray *out = g_byte_array_new ();
  for (gsize at = 0, count; at < size; at += count)
    {
      for (count = 1;
           count < SFF2_RLE8_MAX_RUN && at + count < size && pixels[at + count] == pixels[at];)
        count++;
      if (count > 1 || (pixels[at] & ~SFF2_RLE8_MAX_RUN) == SFF2_RLE8_MARK)
        g_byte_array_append (out, &(guint8){ SFF2_RLE8_MARK | count }, 1);
      g_byte_array_append (out, pixels + at, 1);
    }
  return g_byte_array_free_to_bytes (out);
}

/* The colours of a PNG8 live in the palette table, so its own are black. */
static GBytes *
encode_png (const SwBitmap *bitmap, GError **error)
{
  SwPalette black = { .n_colours = SW_PALETTE_SIZE };

  for (guint i = 0; i < SW_PALETTE_SIZE; i++)
    black.colours[i].alpha = 255;
  return sw_png_encode (bitmap, &black, error);
}

/* Data that already suits the version is kept byte for byte. The 5-bit formats are not, because
 * M.U.G.E.N crashes unless their palette has 32 colours and every other has 256. */
static SwBitmap *
encode_bitmap (const SwBitmap *bitmap, SwSffVersion version, GError **error)
{
  static const SwSffFormat png_formats[] = {
    [SW_PIXELS_INDEXED] = SFF2_PNG8, [SW_PIXELS_RGB] = SFF2_PNG24, [SW_PIXELS_RGBA] = SFF2_PNG32
  };
  const SwSffCodec *codec = sw_sff_codec_of (bitmap);
  gboolean wants_rle = version == SW_SFF_2_00 && bitmap->format == SW_PIXELS_INDEXED;

  if (codec && codec->bits >= 8 && !(wants_rle && codec->format == SFF2_PNG8))
    return sw_bitmap_ref (bitmap);

  g_autoptr (GBytes) data = wants_rle ? encode_rle8 (bitmap, error) : encode_png (bitmap, error);
  codec = sw_sff_codec_find (wants_rle ? SFF2_RLE8 : (int)png_formats[bitmap->format], 0);
  return data ? sw_bitmap_new_encoded (bitmap->width, bitmap->height, bitmap->format, &codec->codec,
                                       data)
              : NULL;
}

gboolean
sw_sff_compress (SwSprite *sprite, GError **error)
{
  g_autoptr (SwBitmap) plain = g_steal_pointer (&sprite->bitmap);

  sprite->bitmap = encode_bitmap (plain, SW_SFF_2_01, error);
  return sprite->bitmap != NULL;
}

static guint
hash_colours (gconstpointer palette)
{
  guint hash = 0;

  for (guint i = 0; i < SW_PALETTE_SIZE; i++)
    hash = hash * 31 + sw_colour_pack (((const SwPalette *)palette)->colours[i]);
  return hash;
}

static guint
append_palette (Writer *writer, const SwPalette *palette, SwSpriteNumber number)
{
  guint8 entry[SFF2_PALETTE_SIZE] = { 0 };
  guint index = writer->palettes->len / SFF2_PALETTE_SIZE;
  gpointer source = NULL;

  sw_sff_put_number (entry + SFF2_PALETTE_NUMBER, number);
  sw_put_u16 (entry + SFF2_PALETTE_COLOURS, SW_PALETTE_SIZE);
  if (g_hash_table_lookup_extended (writer->stored, palette, NULL, &source))
    sw_put_u16 (entry + SFF2_PALETTE_LINK, GPOINTER_TO_UINT (source));
  else
    {
      g_hash_table_insert (writer->stored, (gpointer)palette, GUINT_TO_POINTER (index));
      sw_put_u32 (entry + SFF2_PALETTE_OFFSET, writer->block->len);
      sw_put_u32 (entry + SFF2_PALETTE_LENGTH, sizeof palette->colours);
      g_byte_array_append (writer->block, (const guint8 *)palette->colours,
                           sizeof palette->colours);
    }
  g_byte_array_append (writer->palettes, entry, sizeof entry);
  return index;
}

/* Controllers name palettes by number, so the table that the file came with stays whole. */
static void
append_own_palettes (Writer *writer)
{
  for (guint i = 0; i < sw_sprite_bank_count_palettes (writer->bank); i++)
    {
      const SwPalette *palette = sw_sprite_bank_get_palette (writer->bank, i);

      append_palette (writer, palette, palette->number);
      if (sw_sprite_bank_find_palette (writer->bank, palette->number) != palette)
        continue;
      g_hash_table_insert (writer->by_owner, (gpointer)palette, GUINT_TO_POINTER (i));
      g_hash_table_insert (writer->drawn, (gpointer)palette, GUINT_TO_POINTER (i));
    }
}

static guint
place_palette (Writer *writer, const SwPalette *palette)
{
  gpointer index = NULL;
  SwSpriteNumber number = { NEW_PALETTE_GROUP };

  if (g_hash_table_lookup_extended (writer->by_owner, palette, NULL, &index)
      || g_hash_table_lookup_extended (writer->drawn, palette, NULL, &index))
    return GPOINTER_TO_UINT (index);
  do
    number.index = ++writer->last_new_palette;
  while (sw_sprite_bank_find_palette (writer->bank, number));
  index = GUINT_TO_POINTER (append_palette (writer, palette, number));
  g_hash_table_insert (writer->drawn, (gpointer)palette, index);
  return GPOINTER_TO_UINT (index);
}

static gboolean
append_pixels (Writer *writer, const SwBitmap *bitmap, guint8 *entry, GError **error)
{
  g_autoptr (SwBitmap) stored
      = encode_bitmap (bitmap, sw_sprite_bank_get_version (writer->bank), error);

  if (!stored)
    return FALSE;

  const SwSffCodec *codec = sw_sff_codec_of (stored);
  guint start = writer->block->len;
  guint8 prefix[SFF2_SIZE_PREFIX];

  sw_put_u32 (prefix, (guint32)stored->width * stored->height * (codec->bits / 8));
  if (codec->format != SFF2_RAW)
    g_byte_array_append (writer->block, prefix, sizeof prefix);
  g_byte_array_append (writer->block, g_bytes_get_data (stored->encoded, NULL),
                       g_bytes_get_size (stored->encoded));
  sw_put_u16 (entry + SFF2_SPRITE_WIDTH, stored->width);
  sw_put_u16 (entry + SFF2_SPRITE_HEIGHT, stored->height);
  entry[SFF2_SPRITE_FORMAT] = codec->format;
  entry[SFF2_SPRITE_BITS] = codec->bits;
  sw_put_u32 (entry + SFF2_SPRITE_OFFSET, start);
  sw_put_u32 (entry + SFF2_SPRITE_LENGTH, writer->block->len - start);
  return sw_sff_check_size (writer->block, error);
}

static gboolean
append_sprite (Writer *writer, guint index, guint original, GError **error)
{
  const SwSprite *sprite = sw_sprite_bank_get (writer->bank, index);
  guint8 entry[SFF2_SPRITE_SIZE] = { 0 };

  if (original < index)
    {
      memcpy (entry, writer->sprites->data + original * sizeof entry, SFF2_SPRITE_OFFSET);
      sw_put_u16 (entry + SFF2_SPRITE_LINK, original);
    }
  else if (!append_pixels (writer, sprite->bitmap, entry, error))
    {
      sw_sprite_prefix_error (error, sprite->number);
      return FALSE;
    }
  sw_sff_put_number (entry + SFF2_SPRITE_NUMBER, sprite->number);
  sw_sff_put_axis (entry + SFF2_SPRITE_AXIS, sprite);
  if (sprite->palette)
    sw_put_u16 (entry + SFF2_SPRITE_PALETTE, place_palette (writer, sprite->palette));
  g_byte_array_append (writer->sprites, entry, sizeof entry);
  return writer->palettes->len / SFF2_PALETTE_SIZE <= SW_MAX_SPRITES
         || sw_sprite_fail (error, SW_SPRITE_ERROR_TOO_LARGE,
                            _("The sprites do not fit into one file"));
}

static void
append_part (GByteArray *out, int at_header, const GByteArray *part, guint item_size)
{
  sw_put_u32 (out->data + at_header, out->len);
  sw_put_u32 (out->data + at_header + 4, part->len / item_size);
  g_byte_array_append (out, part->data, part->len);
}

gboolean
sw_sff_write_version_2 (SwSpriteBank *bank, GByteArray *out, GError **error)
{
  const guint8 version[] = { 0, sw_sprite_bank_get_version (bank) == SW_SFF_2_01, 0, 2 };
  g_autofree guint *originals = sw_sff_find_originals (bank);
  g_auto (Writer) writer = {
    .bank = bank,
    .palettes = g_byte_array_new (),
    .sprites = g_byte_array_new (),
    .block = g_byte_array_new (),
    .stored = g_hash_table_new (hash_colours, (GEqualFunc)sw_palette_same_colours),
    .drawn = g_hash_table_new (hash_colours, (GEqualFunc)sw_palette_same_colours),
    .by_owner = g_hash_table_new (NULL, NULL),
  };

  /* Colours come before pixels, so that saving a file again gives the same bytes. */
  append_own_palettes (&writer);
  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    if (sw_sprite_bank_get (bank, i)->palette)
      place_palette (&writer, sw_sprite_bank_get (bank, i)->palette);
  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    if (!append_sprite (&writer, i, originals[i], error))
      return FALSE;

  memcpy (out->data + SFF_AT_VERSION, version, sizeof version);
  memcpy (out->data + SFF2_AT_VERSION_AGAIN, version, sizeof version);
  append_part (out, SFF2_AT_PALETTE_TABLE, writer.palettes, SFF2_PALETTE_SIZE);
  append_part (out, SFF2_AT_SPRITE_TABLE, writer.sprites, SFF2_SPRITE_SIZE);
  append_part (out, SFF2_AT_FIRST_BLOCK, writer.block, 1);
  sw_put_u32 (out->data + SFF2_AT_SECOND_BLOCK, out->len);
  return sw_sff_check_size (out, error);
}
