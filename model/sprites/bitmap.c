#include "model/sprites/bitmap.h"

#include <glib/gi18n.h>

#include "model/sprites/error.h"
#include "model/sprites/palette.h"

static SwBitmap *
bitmap_new (int width, int height, SwPixelFormat format)
{
  SwBitmap *bitmap = g_atomic_rc_box_new0 (SwBitmap);

  bitmap->width = width;
  bitmap->height = height;
  bitmap->format = format;
  g_mutex_init (&bitmap->lock);
  return bitmap;
}

SwBitmap *
sw_bitmap_new (int width, int height, SwPixelFormat format, const guint8 *pixels)
{
  SwBitmap *bitmap = bitmap_new (width, height, format);

  bitmap->pixels = g_malloc0 (sw_bitmap_get_size (bitmap) + SW_BITMAP_PADDING);
  if (pixels)
    memcpy (bitmap->pixels, pixels, sw_bitmap_get_size (bitmap));
  return bitmap;
}

SwBitmap *
sw_bitmap_new_encoded (int width, int height, SwPixelFormat format, const SwCodec *codec,
                       GBytes *encoded)
{
  SwBitmap *bitmap = bitmap_new (width, height, format);

  bitmap->codec = codec;
  bitmap->encoded = g_bytes_ref (encoded);
  return bitmap;
}

SwBitmap *
sw_bitmap_new_refused (const GError *error)
{
  SwBitmap *bitmap = bitmap_new (1, 1, SW_PIXELS_RGBA);

  bitmap->refusal = g_error_copy (error);
  return bitmap;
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

  if (bitmap->prepared)
    bitmap->free_prepared (bitmap->prepared);
  g_bytes_unref (bitmap->encoded);
  g_clear_error (&bitmap->error);
  g_clear_error (&bitmap->refusal);
  g_free (bitmap->pixels);
  g_mutex_clear (&bitmap->lock);
}

void
sw_bitmap_unref (SwBitmap *bitmap)
{
  g_atomic_rc_box_release_full (bitmap, bitmap_clear);
}

gsize
sw_bitmap_get_size (const SwBitmap *bitmap)
{
  return (gsize)bitmap->width * bitmap->height
         * (bitmap->format == SW_PIXELS_INDEXED ? 1 : sizeof (SwColour));
}

SwCodecQuirk
sw_bitmap_get_quirk (const SwBitmap *bitmap)
{
  return bitmap->codec ? bitmap->codec->quirk : SW_CODEC_ORDINARY;
}

const GError *
sw_bitmap_get_refusal (const SwBitmap *bitmap)
{
  return bitmap->refusal;
}

guint8 *
sw_bitmap_dup_pixels (const SwBitmap *bitmap, GError **error)
{
  const guint8 *known = g_atomic_pointer_get (&bitmap->pixels);
  g_autofree guint8 *pixels = g_try_malloc0 (sw_bitmap_get_size (bitmap) + SW_BITMAP_PADDING);

  if (bitmap->refusal)
    g_propagate_error (error, g_error_copy (bitmap->refusal));
  else if (!pixels)
    sw_sprite_fail (error, SW_SPRITE_ERROR_TOO_LARGE, _("There is not enough memory"));
  else if (known)
    return memcpy (g_steal_pointer (&pixels), known, sw_bitmap_get_size (bitmap));
  else if (bitmap->codec->decode (bitmap, pixels, error))
    return g_steal_pointer (&pixels);
  return NULL;
}

const guint8 *
sw_bitmap_get_pixels (const SwBitmap *bitmap, GError **error)
{
  SwBitmap *cache = (SwBitmap *)bitmap;

  if (!g_atomic_pointer_get (&cache->pixels))
    {
      g_mutex_lock (&cache->lock);
      if (!cache->pixels && !cache->error)
        g_atomic_pointer_set (&cache->pixels, sw_bitmap_dup_pixels (bitmap, &cache->error));
      g_mutex_unlock (&cache->lock);
    }
  if (cache->error)
    g_propagate_error (error, g_error_copy (cache->error));
  return cache->pixels;
}

gconstpointer
sw_bitmap_get_prepared (const SwBitmap *bitmap, gpointer (*prepare) (gconstpointer data),
                        gconstpointer data, GDestroyNotify free_prepared)
{
  SwBitmap *cache = (SwBitmap *)bitmap;

  if (g_once_init_enter (&cache->prepared))
    {
      cache->free_prepared = free_prepared;
      g_once_init_leave (&cache->prepared, prepare (data));
    }
  return cache->prepared;
}

gboolean
sw_bitmap_is_prepared (const SwBitmap *bitmap)
{
  return g_atomic_pointer_get (&bitmap->prepared) != NULL;
}
