#include "model/sprites/bitmap.h"

#include "model/sprites/error.h"
#include "model/sprites/palette.h"

static SwBitmap *
bitmap_new (int width, int height, SwPixelFormat format)
{
  SwBitmap *bitmap = g_atomic_rc_box_new0 (SwBitmap);

  bitmap->width = width;
  bitmap->height = height;
  bitmap->format = format;
  bitmap->n_clear = -1;
  g_mutex_init (&bitmap->lock);
  return bitmap;
}

SwBitmap *
sw_bitmap_new (int width, int height, SwPixelFormat format, const guint8 *pixels)
{
  SwBitmap *bitmap = bitmap_new (width, height, format);

  bitmap->pixels = g_malloc0 (sw_bitmap_get_size (bitmap) + SW_BITMAP_PADDING);
  bitmap->is_sound = TRUE;
  if (pixels)
    memcpy (bitmap->pixels, pixels, sw_bitmap_get_size (bitmap));
  return bitmap;
}

SwBitmap *
sw_bitmap_new_stored (int width, int height, SwPixelFormat format, const SwCodec *codec,
                      SwRange *stored)
{
  SwBitmap *bitmap = bitmap_new (width, height, format);

  bitmap->codec = codec;
  bitmap->stored = sw_range_ref (stored);
  return bitmap;
}

SwBitmap *
sw_bitmap_new_encoded (int width, int height, SwPixelFormat format, const SwCodec *codec,
                       GBytes *encoded)
{
  g_autoptr (SwRange) stored = sw_range_new_in_memory (encoded);

  return sw_bitmap_new_stored (width, height, format, codec, stored);
}

SwBitmap *
sw_bitmap_new_refused (const GError *error, GBytes *entry, SwRange *stored)
{
  SwBitmap *bitmap = bitmap_new (1, 1, SW_PIXELS_RGBA);

  bitmap->refusal = g_error_copy (error);
  bitmap->entry = entry ? g_bytes_ref (entry) : NULL;
  bitmap->stored = stored ? sw_range_ref (stored) : NULL;
  return bitmap;
}

SwBitmap *
sw_bitmap_copy (const SwBitmap *bitmap, GError **error)
{
  if (!bitmap->stored)
    return sw_bitmap_ref (bitmap);

  g_autoptr (GBytes) bytes = sw_range_read (bitmap->stored, error);
  if (!bytes)
    return NULL;

  g_autoptr (SwRange) stored = sw_range_new_in_memory (bytes);
  return bitmap->refusal ? sw_bitmap_new_refused (bitmap->refusal, bitmap->entry, stored)
                         : sw_bitmap_new_stored (bitmap->width, bitmap->height, bitmap->format,
                                                 bitmap->codec, stored);
}

SwBitmap *
sw_bitmap_ref (const SwBitmap *bitmap)
{
  return g_atomic_rc_box_acquire ((SwBitmap *)bitmap);
}

static void
bitmap_clear (gpointer data)
{
  SwBitmap *bitmap = data;

  for (SwBitmapForm form = 0; form < SW_N_FORMS; form++)
    sw_cache_set (&bitmap->forms[form], NULL);
  g_clear_pointer (&bitmap->stored, sw_range_unref);
  g_bytes_unref (bitmap->entry);
  g_clear_error (&bitmap->damage);
  g_clear_error (&bitmap->refusal);
  g_free (bitmap->pixels);
  g_mutex_clear (&bitmap->lock);
}

void
sw_bitmap_unref (SwBitmap *bitmap)
{
  g_atomic_rc_box_release_full (bitmap, bitmap_clear);
}

int
sw_bitmap_count_pixels (const SwBitmap *bitmap)
{
  return bitmap->width * bitmap->height;
}

gsize
sw_bitmap_get_size (const SwBitmap *bitmap)
{
  return (gsize)bitmap->width * bitmap->height
         * (bitmap->format == SW_PIXELS_INDEXED ? 1 : sizeof (SwColour));
}

gsize
sw_bitmap_get_room (const SwBitmap *bitmap)
{
  return sw_bitmap_get_size (bitmap) + bitmap->height + SW_BITMAP_PADDING;
}

SwCodecQuirk
sw_bitmap_get_quirk (const SwBitmap *bitmap)
{
  return bitmap->codec ? bitmap->codec->quirk : SW_CODEC_ORDINARY;
}

gboolean
sw_bitmap_is_in_memory (const SwBitmap *bitmap)
{
  g_autoptr (SwRangeSource) source
      = bitmap->stored ? sw_range_dup_source (bitmap->stored, NULL) : NULL;

  return !source || SW_RANGE_SOURCE_GET_CLASS (source)->is_private;
}

const GError *
sw_bitmap_get_refusal (const SwBitmap *bitmap)
{
  return bitmap->refusal;
}

const GError *
sw_bitmap_get_damage (const SwBitmap *bitmap)
{
  return bitmap->refusal ? bitmap->refusal : g_atomic_pointer_get (&bitmap->damage);
}

static gboolean
decode (SwBitmap *bitmap, guint8 *pixels, GError **error)
{
  g_autoptr (GBytes) encoded = sw_range_read (bitmap->stored, error);
  GError *cause = NULL;

  if (!encoded)
    return FALSE;
  if (bitmap->codec->decode (bitmap, encoded, pixels, &cause))
    {
      g_atomic_int_set (&bitmap->is_sound, TRUE);
      return TRUE;
    }
  g_propagate_error (error, g_error_copy (cause));
  if (!g_error_matches (cause, SW_SPRITE_ERROR, SW_SPRITE_ERROR_DAMAGED)
      || !g_atomic_pointer_compare_and_exchange (&bitmap->damage, NULL, cause))
    g_error_free (cause);
  return FALSE;
}

guint8 *
sw_bitmap_dup_pixels (const SwBitmap *bitmap, GError **error)
{
  if (sw_bitmap_get_damage (bitmap))
    {
      g_propagate_error (error, g_error_copy (sw_bitmap_get_damage (bitmap)));
      return NULL;
    }

  const guint8 *known = g_atomic_pointer_get (&bitmap->pixels);
  g_autofree guint8 *pixels = g_try_malloc0 (sw_bitmap_get_room (bitmap));

  if (!pixels)
    sw_sprite_fail_no_memory (error);
  else if (known)
    return memcpy (g_steal_pointer (&pixels), known, sw_bitmap_get_size (bitmap));
  else if (decode ((SwBitmap *)bitmap, pixels, error))
    return g_steal_pointer (&pixels);
  return NULL;
}

gboolean
sw_bitmap_verify (const SwBitmap *bitmap, GError **error)
{
  if (g_atomic_int_get (&bitmap->is_sound))
    return TRUE;

  g_autofree guint8 *pixels = sw_bitmap_dup_pixels (bitmap, error);
  return pixels != NULL;
}

int
sw_bitmap_count_clear (const SwBitmap *bitmap)
{
  int count = g_atomic_int_get (&bitmap->n_clear);
  g_autofree guint8 *pixels = count < 0 ? sw_bitmap_dup_pixels (bitmap, NULL) : NULL;
  gboolean is_indexed = bitmap->format == SW_PIXELS_INDEXED;

  if (!pixels)
    return count;
  count = 0;
  for (int i = 0; i < sw_bitmap_count_pixels (bitmap); i++)
    count += (is_indexed ? pixels[i] : ((const SwColour *)pixels)[i].alpha) == 0;
  g_atomic_int_set (&((SwBitmap *)bitmap)->n_clear, count);
  return count;
}

const guint8 *
sw_bitmap_get_pixels (const SwBitmap *bitmap, GError **error)
{
  SwBitmap *self = (SwBitmap *)bitmap;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!self->pixels)
    g_atomic_pointer_set (&self->pixels, sw_bitmap_dup_pixels (bitmap, error));
  return self->pixels;
}

gpointer
sw_bitmap_find_form (const SwBitmap *bitmap, SwBitmapForm form)
{
  return sw_cache_get (&bitmap->forms[form]);
}

gpointer
sw_bitmap_ensure_form (const SwBitmap *bitmap, SwBitmapForm form,
                       gpointer (*make) (gconstpointer data), gconstpointer data)
{
  SwBitmap *self = (SwBitmap *)bitmap;
  gpointer item = sw_bitmap_find_form (bitmap, form);

  if (item)
    return item;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (!(item = sw_bitmap_find_form (bitmap, form)) && (item = make (data)))
    sw_cache_set (&self->forms[form], item);
  return item;
}
