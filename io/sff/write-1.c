#include "io/pictures/little-endian.h"
#include "io/pictures/pcx.h"
#include "io/sff/write.h"
#include "model/sprites/error.h"

/* `lent` is the palette that a sprite may borrow here. */
static gboolean
append_pcx (GByteArray *out, guint start, const SwSprite *sprite, const SwPalette **lent,
            GError **error)
{
  const SwBitmap *bitmap = sprite->bitmap;

  if (!sprite->palette)
    {
      g_byte_array_append (out, g_bytes_get_data (bitmap->encoded, NULL),
                           g_bytes_get_size (bitmap->encoded));
      *lent = NULL;
      return TRUE;
    }

  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (bitmap, error);
  gboolean borrows = sw_palette_same_colours (*lent, sprite->palette);

  if (!pixels)
    {
      sw_sprite_prefix_error (error, sprite->number);
      return FALSE;
    }
  out->data[start + SFF1_SPRITE_BORROWS] = borrows;
  sw_pcx_append (out, bitmap->width, bitmap->height, pixels, borrows ? NULL : sprite->palette);
  *lent = sprite->palette;
  return TRUE;
}

/* A link has its source's palette too, so the pixels alone being the same is not enough. */
static guint
find_source (SwSpriteBank *bank, const guint *originals, guint index)
{
  const SwPalette *palette = sw_sprite_bank_get (bank, index)->palette;
  guint source = originals[index];

  while (originals[source] != originals[index]
         || !sw_palette_same_colours (sw_sprite_bank_get (bank, source)->palette, palette))
    source++;
  return source;
}

gboolean
sw_sff_write_version_1 (SwSpriteBank *bank, GByteArray *out, GError **error)
{
  static const guint8 version[] = { 0, 1, 0, 1 }, blank[SFF1_SPRITE_SIZE] = { 0 };
  g_autofree guint *originals = sw_sff_find_originals (bank);
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);
  const SwPalette *lent = NULL;

  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (bank, i);
      guint start = out->len, source = find_source (bank, originals, i);

      g_byte_array_append (out, blank, sizeof blank);
      if ((source == i && !append_pcx (out, start, sprite, &lent, error))
          || !sw_sff_check_size (out, error))
        return FALSE;

      guint8 *entry = out->data + start;
      sw_put_u32 (entry + SFF1_SPRITE_NEXT, out->len);
      sw_put_u32 (entry + SFF1_SPRITE_LENGTH, out->len - start - SFF1_SPRITE_SIZE);
      sw_sff_put_axis (entry + SFF1_SPRITE_AXIS, sprite);
      sw_sff_put_number (entry + SFF1_SPRITE_NUMBER, sprite->number);
      sw_put_u16 (entry + SFF1_SPRITE_LINK, source == i ? 0 : source);
      g_hash_table_add (groups, GINT_TO_POINTER (sprite->number.group));
    }
  memcpy (out->data + SFF_AT_VERSION, version, sizeof version);
  sw_put_u32 (out->data + SFF1_AT_GROUP_COUNT, g_hash_table_size (groups));
  sw_put_u32 (out->data + SFF1_AT_SPRITE_COUNT, sw_sprite_bank_count (bank));
  sw_put_u32 (out->data + SFF1_AT_FIRST_SPRITE, SFF_HEADER_SIZE);
  sw_put_u32 (out->data + SFF1_AT_SPRITE_SIZE, SFF1_SPRITE_SIZE);
  return TRUE;
}
