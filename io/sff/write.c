#include "io/sff/write.h"

#include <glib/gi18n.h>

#include "io/pictures/little-endian.h"
#include "io/sff/sff.h"
#include "model/sprites/error.h"
#include "model/sprites/limits.h"
#include "model/sprites/version.h"

static char *
describe_shape (const SwBitmap *bitmap)
{
  return g_strdup_printf ("%d %d %d %d", bitmap->width, bitmap->height, bitmap->format,
                          sw_bitmap_get_quirk (bitmap));
}

static char *
describe_pixels (const SwBitmap *bitmap, const char *shape)
{
  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (bitmap, NULL);
  g_autofree char *digest
      = pixels ? g_compute_checksum_for_data (G_CHECKSUM_SHA1, pixels, sw_bitmap_get_size (bitmap))
               : g_strdup_printf ("%p", (void *)bitmap);

  return g_strconcat (shape, " ", digest, NULL);
}

/* The place that `key` already has, or else `index`, which it then gets. */
static guint
claim (GHashTable *indices, gpointer key, guint index)
{
  gpointer found = NULL;

  if (!g_hash_table_lookup_extended (indices, key, NULL, &found))
    found = GUINT_TO_POINTER (index);
  g_hash_table_insert (indices, key, found);
  return GPOINTER_TO_UINT (found);
}

guint *
sw_sff_find_originals (SwSpriteBank *bank)
{
  guint count = sw_sprite_bank_count (bank);
  guint *originals = g_new0 (guint, count + 1);
  g_autoptr (GHashTable) by_bitmap = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) by_look = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *digested = g_new0 (gboolean, count + 1);

  for (guint i = 0; i < count; i++)
    {
      SwBitmap *bitmap = sw_sprite_bank_get (bank, i)->bitmap;
      g_autofree char *shape = describe_shape (bitmap);
      guint sharer = claim (by_bitmap, bitmap, i);
      guint first = claim (by_look, g_strdup (shape), i);

      /* Only pictures that have the same size as another are worth decoding. */
      if (sharer < i || first == i)
        {
          originals[i] = sharer < i ? originals[sharer] : i;
          continue;
        }
      if (!digested[first])
        claim (by_look, describe_pixels (sw_sprite_bank_get (bank, first)->bitmap, shape), first);
      digested[first] = TRUE;
      originals[i] = claim (by_look, describe_pixels (bitmap, shape), i);
    }
  return originals;
}

void
sw_sff_put_number (guint8 *at, SwSpriteNumber number)
{
  sw_put_u16 (at, number.group);
  sw_put_u16 (at + 2, number.index);
}

void
sw_sff_put_axis (guint8 *at, const SwSprite *sprite)
{
  sw_put_u16 (at, sprite->axis[SW_X]);
  sw_put_u16 (at + 2, sprite->axis[SW_Y]);
}

gboolean
sw_sff_check_size (const GByteArray *out, GError **error)
{
  return out->len <= SW_MAX_SFF_FILE_SIZE
         || sw_sprite_fail (error, SW_SPRITE_ERROR_TOO_LARGE,
                            _("The sprites do not fit into one file"));
}

static gboolean
check_sprite (const SwSprite *sprite, SwSffVersion version, gint64 *n_pixels, GError **error)
{
  const SwBitmap *bitmap = sprite->bitmap;
  /* True colour has no place in an older file, but one that came with some keeps it. */
  gboolean is_kept = version == SW_SFF_1_01 ? sw_bitmap_get_quirk (bitmap) == SW_CODEC_PCX_24
                                            : !sprite->palette && sw_sff_codec_of (bitmap);

  if (sw_bitmap_get_refusal (bitmap))
    return sw_sprite_fail (error, SW_SPRITE_ERROR_DAMAGED,
                           _("It could not be read, so it must be replaced or deleted"));
  return sw_sprite_size_admit (bitmap->width, bitmap->height, n_pixels, error)
         && sw_sprite_axis_check (sprite->axis, error)
         && (is_kept || sw_sff_version_check_colours (version, sprite, error));
}

GBytes *
sw_sff_encode (SwSpriteBank *bank, GError **error)
{
  static const guint8 header[SFF_HEADER_SIZE] = SFF_SIGNATURE;
  SwSffVersion version = sw_sprite_bank_get_version (bank);
  g_autoptr (GByteArray) out = g_byte_array_append (g_byte_array_new (), header, sizeof header);
  g_autoptr (GHashTable) counted = g_hash_table_new (NULL, NULL);
  gint64 n_pixels = 0;

  if (!sw_sprite_count_check (sw_sprite_bank_count (bank), error))
    return NULL;
  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (bank, i);
      gint64 uncounted = 0;

      if (!check_sprite (sprite, version,
                         g_hash_table_add (counted, sprite->bitmap) ? &n_pixels : &uncounted,
                         error))
        {
          sw_sprite_prefix_error (error, sprite->number);
          return NULL;
        }
    }
  if (!(version == SW_SFF_1_01 ? sw_sff_write_version_1 : sw_sff_write_version_2) (bank, out,
                                                                                   error))
    return NULL;
  return g_byte_array_free_to_bytes (g_steal_pointer (&out));
}

gboolean
sw_sff_write (SwSpriteBank *bank, SwReplacement *out, const SwProgress *progress, GError **error)
{
  g_autoptr (GBytes) bytes = sw_sff_encode (bank, error);

  if (!bytes)
    sw_file_prefix_error (error, sw_replacement_get_path (out));
  return bytes && sw_progress_update (progress, 0.5, error)
         && sw_replacement_write_bytes (out, bytes, error);
}

gboolean
sw_sff_save (const char *path, SwSpriteBank *bank, GError **error)
{
  g_autoptr (SwReplacement) out = sw_replacement_new (path, error);

  return out && sw_sff_write (bank, out, NULL, error) && sw_replacement_commit (out, error);
}
