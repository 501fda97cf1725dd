#include "io/pictures/little-endian.h"
#include "io/pictures/pcx.h"
#include "io/sff/writer.h"

static SwBitmap *
convert_to_pcx (const SwBitmap *bitmap, SwSffVersion version, GError **error)
{
  if (sw_pcx_is_codec_of (bitmap))
    return sw_bitmap_ref (bitmap);

  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (bitmap, error);
  if (!pixels)
    return NULL;

  GByteArray *out = g_byte_array_new ();
  sw_pcx_append (out, bitmap->width, bitmap->height, pixels, NULL);

  g_autoptr (GBytes) pcx = g_byte_array_free_to_bytes (out);
  return sw_pcx_parse_bitmap (pcx, error);
}

/* Fills in what must follow the PCX for it to end with the palette. */
static void
complete_pcx (GByteArray *tail, GBytes *pcx, const SwPalette *palette)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (pcx, &size);

  sw_pcx_append_palette (tail, palette);
  if (size >= SW_PCX_HEADER_SIZE + tail->len
      && memcmp (data + size - tail->len, tail->data, tail->len) == 0)
    g_byte_array_set_size (tail, 0);
  else if (data[size - 1] != SW_PCX_PALETTE_MARK)
    g_byte_array_prepend (tail, &(guint8){ SW_PCX_PALETTE_MARK }, 1);
}

/* `lent` is the palette that a sprite may borrow here. */
static gboolean
write_sprite (SwSffWriter *writer, guint index, const SwPalette **lent, GError **error)
{
  const SwSprite *sprite = sw_sprite_bank_get (writer->bank, index);
  const guint8 *kept
      = sprite->bitmap->entry ? g_bytes_get_data (sprite->bitmap->entry, NULL) : NULL;
  g_autoptr (GByteArray) tail = g_byte_array_new ();
  g_auto (SwSffPicture) picture = { 0 };
  guint8 entry[SFF1_SPRITE_SIZE] = { 0 };

  if (!sw_sff_writer_fetch (writer, index, convert_to_pcx, &picture, error))
    return FALSE;

  if (!picture.data)
    sw_put_u16 (entry + SFF1_SPRITE_LINK, picture.original);
  else if (kept)
    entry[SFF1_SPRITE_BORROWS] = kept[SFF1_SPRITE_BORROWS];
  else if (sprite->palette && sw_palette_same_colours (*lent, sprite->palette))
    entry[SFF1_SPRITE_BORROWS] = TRUE;
  else if (sprite->palette)
    complete_pcx (tail, picture.data, sprite->palette);
  if (picture.data)
    *lent = sprite->palette;

  gsize length = (picture.data ? g_bytes_get_size (picture.data) : 0) + tail->len;
  sw_put_u32 (entry + SFF1_SPRITE_NEXT, writer->size + sizeof entry + length);
  sw_put_u32 (entry + SFF1_SPRITE_LENGTH, length);
  sw_sff_put_axis (entry + SFF1_SPRITE_AXIS, sprite);
  sw_sff_put_number (entry + SFF1_SPRITE_NUMBER, sprite->number);
  return sw_sff_writer_append (writer, entry, sizeof entry, error)
         && sw_sff_writer_put (writer, &picture, error)
         && sw_sff_writer_append (writer, tail->data, tail->len, error);
}

gboolean
sw_sff_write_version_1 (SwSffWriter *writer, GError **error)
{
  static const guint8 version[] = { 0, 1, 0, 1 };
  guint8 header[SFF_HEADER_SIZE] = SFF_SIGNATURE;
  guint count = sw_sprite_bank_count (writer->bank);
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);
  const SwPalette *lent = NULL;

  for (guint i = 0; i < count; i++)
    g_hash_table_add (groups, GINT_TO_POINTER (sw_sprite_bank_get (writer->bank, i)->number.group));
  memcpy (header + SFF_AT_VERSION, version, sizeof version);
  sw_put_u32 (header + SFF1_AT_GROUP_COUNT, g_hash_table_size (groups));
  sw_put_u32 (header + SFF1_AT_SPRITE_COUNT, count);
  sw_put_u32 (header + SFF1_AT_FIRST_SPRITE, SFF_HEADER_SIZE);
  sw_put_u32 (header + SFF1_AT_SPRITE_SIZE, SFF1_SPRITE_SIZE);
  if (!sw_sff_writer_append (writer, header, sizeof header, error))
    return FALSE;
  for (guint i = 0; i < count; i++)
    if (!write_sprite (writer, i, &lent, error))
      return FALSE;
  return TRUE;
}
