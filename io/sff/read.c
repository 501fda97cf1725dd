#include <glib/gi18n.h>

#include "io/pictures/little-endian.h"
#include "io/pictures/pcx.h"
#include "io/sff/format.h"
#include "io/sff/sff.h"
#include "io/sff/source.h"
#include "model/sprites/error.h"
#include "model/sprites/limits.h"

typedef struct
{
  guint64 size;
  GBytes *bytes;       /* either the whole file, */
  SwSffSource *source; /* or these */
  GInputStream *stream;
  GError *failure; /* after which the file seems to be empty */

  const guint8 *header;
  SwSpriteBank *bank;
} Reader;

typedef struct
{
  guint64 offset, length;
} Span;

static goffset memory_limit = SW_FILE_MEMORY_LIMIT;

goffset
sw_sff_get_memory_limit (void)
{
  return memory_limit;
}

void
sw_sff_set_memory_limit (goffset limit)
{
  memory_limit = limit;
}

/* As much of the span as the file has. */
static Span
clip (const Reader *reader, guint64 offset, guint64 length)
{
  offset = MIN (offset, reader->size);
  return (Span){ offset, MIN (length, reader->size - offset) };
}

static GBytes *
read_table (Reader *reader, guint64 offset, guint64 length)
{
  Span span = clip (reader, offset, length);

  if (reader->bytes)
    return g_bytes_new_from_bytes (reader->bytes, span.offset, span.length);

  g_autofree guint8 *data = g_malloc (span.length);
  if (!data || reader->failure
      || !sw_sff_read_at (reader->stream, (goffset)span.offset, data, span.length,
                          &reader->failure))
    return g_bytes_new (NULL, 0);
  sw_sff_source_note_table (reader->source, (goffset)span.offset, data, span.length);
  return g_bytes_new_take (g_steal_pointer (&data), span.length);
}

static SwRange *
make_range (const Reader *reader, Span span)
{
  if (reader->source)
    return sw_range_new (SW_RANGE_SOURCE (reader->source), (goffset)span.offset, span.length);

  g_autoptr (GBytes) bytes = g_bytes_new_from_bytes (reader->bytes, span.offset, span.length);
  return sw_range_new_in_memory (bytes);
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
refuse (SwSprite *sprite, const GError *error, const guint8 *entry, gsize entry_size, SwRange *data)
{
  g_autoptr (GBytes) copy = g_bytes_new (entry, entry_size);

  sw_sprite_clear (sprite);
  sprite->bitmap
      = sw_bitmap_new_refused (error, copy, data && sw_range_get_size (data) > 0 ? data : NULL);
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

static GBytes *
read_pcx_tail (Reader *reader, Span pcx)
{
  guint64 length = MIN (pcx.length, SW_PCX_HEADER_SIZE + SW_PCX_PALETTE_BYTES);

  return read_table (reader, pcx.offset + pcx.length - length, length);
}

/* The bitmap's range then ends before the palette, so that a save can give it another. */
static SwPalette *
take_pcx_palette (Reader *reader, Span pcx, SwBitmap **bitmap)
{
  g_autoptr (GBytes) tail = read_pcx_tail (reader, pcx);

  /* Only a PCX that seems to have padding is read whole. */
  if (*bitmap && !sw_pcx_marks_palette (tail) && pcx.length <= SW_MAX_PICTURE_FILE_SIZE)
    {
      g_autoptr (GBytes) padded = read_table (reader, pcx.offset, pcx.length);

      pcx.length = sw_pcx_measure (padded);
      g_bytes_unref (tail);
      tail = read_pcx_tail (reader, pcx);
    }

  SwPalette *palette = sw_pcx_parse_palette (tail);
  if (*bitmap && palette && sw_pcx_marks_palette (tail))
    {
      g_autoptr (SwBitmap) whole = *bitmap;
      g_autoptr (SwRange) pixels
          = make_range (reader, (Span){ pcx.offset, pcx.length - SW_PCX_PALETTE_BYTES });

      *bitmap
          = sw_bitmap_new_stored (whole->width, whole->height, whole->format, whole->codec, pixels);
    }
  return palette;
}

/* `lent` is the palette that the next sprite may borrow. */
static void
read_pcx_sprite (Reader *reader, const guint8 *entry, Span pcx, SwPalette **lent)
{
  g_auto (SwSprite) sprite = start_sprite (entry + SFF1_SPRITE_NUMBER, entry + SFF1_SPRITE_AXIS);
  g_autoptr (SwRange) data = NULL;
  g_autoptr (GError) error = NULL;

  if (sw_get_u32 (entry + SFF1_SPRITE_LENGTH) == 0)
    {
      const SwSprite *source = follow_link (reader, sw_get_u16 (entry + SFF1_SPRITE_LINK), &error);

      sprite.bitmap = source ? sw_bitmap_ref (source->bitmap) : NULL;
      give_palette (&sprite, source ? source->palette : NULL, &error);
    }
  else
    {
      g_autoptr (GBytes) head
          = read_table (reader, pcx.offset, MIN (pcx.length, SW_PCX_HEADER_SIZE));

      data = make_range (reader, pcx);
      sprite.bitmap = sw_pcx_parse_header (head, data, &error);
      if ((!entry[SFF1_SPRITE_BORROWS] || !*lent)
          && (!sprite.bitmap || sprite.bitmap->format == SW_PIXELS_INDEXED))
        {
          g_clear_pointer (lent, sw_palette_unref);
          *lent = take_pcx_palette (reader, pcx, &sprite.bitmap);
        }
      give_palette (&sprite, *lent, &error);
    }
  if (error)
    refuse (&sprite, error, entry, SFF1_SPRITE_SIZE, data);
  sw_sprite_bank_add (reader->bank, &sprite);
}

static void
read_version_1 (Reader *reader, guint count)
{
  guint64 offset = sw_get_u32 (reader->header + SFF1_AT_FIRST_SPRITE);
  g_autoptr (GHashTable) visited = g_hash_table_new (NULL, NULL);
  g_autoptr (SwPalette) lent = NULL;

  for (guint i = 0; i < count && offset > 0; i++)
    {
      g_autoptr (GBytes) bytes = read_table (reader, offset, SFF1_SPRITE_SIZE);
      const guint8 *entry = g_bytes_get_region (bytes, 1, 0, SFF1_SPRITE_SIZE);

      if (!entry || !g_hash_table_add (visited, GUINT_TO_POINTER (offset)))
        return;

      /* Some files count a palette that they do not store, so the length is the last resort. */
      guint64 start = offset + SFF1_SPRITE_SIZE, next = sw_get_u32 (entry + SFF1_SPRITE_NEXT);
      guint64 length
          = i + 1 < count && next > start ? next - start : sw_get_u32 (entry + SFF1_SPRITE_LENGTH);

      read_pcx_sprite (reader, entry, clip (reader, start, length), &lent);
      offset = next;
    }
}

static GBytes *
read_entries (Reader *reader, int at_table, gsize entry_size)
{
  const guint8 *table = reader->header + at_table;

  return read_table (reader, sw_get_u32 (table),
                     MIN (sw_get_u32 (table + 4), SW_MAX_SPRITES) * entry_size);
}

static SwPalette *
read_palette (Reader *reader, const guint8 *entry)
{
  SwPalette *palette = sw_palette_new ();
  guint32 length = sw_get_u32 (entry + SFF2_PALETTE_LENGTH);
  guint link = sw_get_u16 (entry + SFF2_PALETTE_LINK);
  g_autoptr (GBytes) colours
      = read_table (reader,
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

/* The entry's data, without its first `skip` bytes. */
static SwRange *
find_data (const Reader *reader, const guint8 *entry, guint skip)
{
  int at_block = entry[SFF2_SPRITE_FLAGS] & 1 ? SFF2_AT_SECOND_BLOCK : SFF2_AT_FIRST_BLOCK;
  guint64 start
      = (guint64)sw_get_u32 (reader->header + at_block) + sw_get_u32 (entry + SFF2_SPRITE_OFFSET);
  guint32 length = sw_get_u32 (entry + SFF2_SPRITE_LENGTH);

  skip = MIN (skip, length);
  return make_range (reader, clip (reader, start + skip, length - skip));
}

static SwBitmap *
read_bitmap (const Reader *reader, const guint8 *entry, GError **error)
{
  const SwSffCodec *codec = sw_sff_codec_find (entry[SFF2_SPRITE_FORMAT], entry[SFF2_SPRITE_BITS]);
  int width = sw_get_u16 (entry + SFF2_SPRITE_WIDTH);
  int height = sw_get_u16 (entry + SFF2_SPRITE_HEIGHT);
  g_autoptr (SwRange) data
      = find_data (reader, entry, entry[SFF2_SPRITE_FORMAT] == SFF2_RAW ? 0 : SFF2_SIZE_PREFIX);

  if (!codec || sw_range_get_size (data) == 0)
    sw_sprite_fail_damaged (error);
  else if (sw_sprite_size_check (width, height, error))
    return sw_bitmap_new_stored (width, height, codec->pixels, &codec->codec, data);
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

/* `holders` has, for each sprite so far, the index of the one whose entry describes its data. */
static void
read_sprite (Reader *reader, const guint8 *table, guint index, guint *holders)
{
  const guint8 *entry = table + (gsize)index * SFF2_SPRITE_SIZE;
  g_auto (SwSprite) sprite = start_sprite (entry + SFF2_SPRITE_NUMBER, entry + SFF2_SPRITE_AXIS);
  guint link = sw_get_u16 (entry + SFF2_SPRITE_LINK);
  g_autoptr (SwRange) data = NULL;
  g_autoptr (GError) error = NULL;

  holders[index] = index;
  if (sw_get_u32 (entry + SFF2_SPRITE_LENGTH) > 0)
    sprite.bitmap = read_bitmap (reader, entry, &error);
  else if (follow_link (reader, link, &error))
    {
      const SwBitmap *source = sw_sprite_bank_get (reader->bank, link)->bitmap;

      holders[index] = holders[link];
      sprite.bitmap = sw_bitmap_ref (source);
      if (sw_bitmap_get_refusal (source))
        error = g_error_copy (sw_bitmap_get_refusal (source));
      if (error && source->stored)
        data = sw_range_ref (source->stored);
    }
  give_palette (&sprite, get_drawn_palette (reader, sw_get_u16 (entry + SFF2_SPRITE_PALETTE)),
                &error);

  /* A link keeps its own palette. */
  if (error)
    {
      guint8 kept[SFF2_SPRITE_SIZE];

      memcpy (kept, table + (gsize)holders[index] * SFF2_SPRITE_SIZE, sizeof kept);
      sw_put_u16 (kept + SFF2_SPRITE_PALETTE, sw_get_u16 (entry + SFF2_SPRITE_PALETTE));
      data = data ? data : find_data (reader, kept, 0);
      refuse (&sprite, error, kept, sizeof kept, data);
    }
  sw_sprite_bank_add (reader->bank, &sprite);
}

static void
read_version_2 (Reader *reader)
{
  g_autoptr (GBytes) palettes = read_entries (reader, SFF2_AT_PALETTE_TABLE, SFF2_PALETTE_SIZE);
  g_autoptr (GBytes) sprites = read_entries (reader, SFF2_AT_SPRITE_TABLE, SFF2_SPRITE_SIZE);
  guint count = g_bytes_get_size (sprites) / SFF2_SPRITE_SIZE;
  g_autofree guint *holders = g_new (guint, count);
  const guint8 *entry;

  for (gsize at = 0; (entry = g_bytes_get_region (palettes, 1, at, SFF2_PALETTE_SIZE));
       at += SFF2_PALETTE_SIZE)
    {
      g_autoptr (SwPalette) palette = read_palette (reader, entry);

      sw_sprite_bank_add_palette (reader->bank, palette);
    }
  for (guint i = 0; i < count; i++)
    read_sprite (reader, g_bytes_get_data (sprites, NULL), i, holders);
}

static SwSpriteBank *
read_bank (Reader *reader, GError **error)
{
  g_autoptr (GBytes) head = read_table (reader, 0, SFF2_HEADER_USED);
  const guint8 *header = reader->header = g_bytes_get_region (head, 1, 0, SFF2_HEADER_USED);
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
  g_autoptr (SwSpriteBank) bank = reader->bank = sw_sprite_bank_new (version);

  if (major == 1)
    read_version_1 (reader, MIN (count, SW_MAX_SPRITES));
  else
    read_version_2 (reader);

  if (count > 0 && sw_sprite_bank_count (bank) == 0)
    sw_sprite_fail (error, SW_SPRITE_ERROR_DAMAGED, _("The sprite file is damaged"));
  else if (sw_sprite_bank_count (bank) < SW_MAX_SPRITES || sw_sprite_count_check (count, error))
    return g_steal_pointer (&bank);
  return NULL;
}

SwSpriteBank *
sw_sff_parse (GBytes *bytes, GError **error)
{
  return read_bank (&(Reader){ g_bytes_get_size (bytes), bytes }, error);
}

static SwSpriteBank *
load_tables (const char *path, SwFileStamp stamp, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autoptr (SwSffSource) source = sw_sff_source_new (path);
  Reader reader = { stamp.size, .source = source, .stream = G_INPUT_STREAM (stream) };
  g_autoptr (SwSpriteBank) bank = NULL;

  sw_sff_source_set_stamp (source, stamp);
  if (stream)
    bank = read_bank (&reader, error);
  if (!reader.failure && !sw_file_stamp_equal (stamp, sw_file_get_stamp (path)))
    sw_sff_fail_changed (&reader.failure);
  if (!reader.failure)
    return g_steal_pointer (&bank);
  g_clear_error (error);
  g_propagate_error (error, reader.failure);
  return NULL;
}

SwSpriteBank *
sw_sff_load_stamped (const char *path, SwFileStamp *stamp, GError **error)
{
  *stamp = sw_file_get_stamp (path);

  /* Reading it whole also says what is wrong with a file that is missing or too large. */
  gboolean is_large = stamp->size > memory_limit && stamp->size <= SW_MAX_SFF_FILE_SIZE;
  g_autoptr (GBytes) bytes = is_large ? NULL : sw_file_read (path, SW_MAX_SFF_FILE_SIZE, error);

  if (!is_large && !bytes)
    return NULL;

  SwSpriteBank *bank = is_large ? load_tables (path, *stamp, error) : sw_sff_parse (bytes, error);
  if (bank)
    sw_sprite_bank_set_origin (bank, path);
  else
    sw_file_prefix_error (error, path);
  return bank;
}

SwSpriteBank *
sw_sff_load (const char *path, GError **error)
{
  return sw_sff_load_stamped (path, &(SwFileStamp){ FALSE }, error);
}

gboolean
sw_sff_check_readable (SwSpriteBank *bank, GError **error)
{
  g_autoptr (GHashTable) checked = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  gboolean is_readable = TRUE;

  /* A save on another thread must not replace the file between the two steps. */
  sw_ranges_lock ();
  for (guint i = 0; is_readable && i < sw_sprite_bank_count (bank); i++)
    {
      SwRange *range = sw_sprite_bank_get (bank, i)->bitmap->stored;
      g_autoptr (SwRangeSource) source = range ? sw_range_dup_source (range, NULL) : NULL;

      if (SW_IS_SFF_SOURCE (source) && g_hash_table_add (checked, g_object_ref (source)))
        is_readable = sw_sff_source_check (SW_SFF_SOURCE (source), error);
    }
  sw_ranges_unlock ();
  return is_readable;
}
