#pragma once

#include <glib.h>

/* Vector loops may read this far past the last pixel. */
#define SW_BITMAP_PADDING 32

typedef enum
{
  SW_PIXELS_INDEXED, /* one byte a pixel */
  SW_PIXELS_RGB,     /* an SwColour a pixel, all opaque */
  SW_PIXELS_RGBA,    /* an SwColour a pixel */
} SwPixelFormat;

typedef struct SwBitmap SwBitmap;

/* Ways of storing pixels that an engine does not draw as they were meant. */
typedef enum
{
  SW_CODEC_ORDINARY,
  SW_CODEC_PCX_24,
  SW_CODEC_RAW_32,
} SwCodecQuirk;

/* One way of storing pixels in a file. `decode` fills zeroed rows, without padding between them. */
typedef struct
{
  const char *name;
  gboolean (*decode) (const SwBitmap *bitmap, guint8 *pixels, GError **error);
  SwCodecQuirk quirk;
} SwCodec;

/* A picture that is decoded on first use. Immutable and reference counted; any thread may use it.
 */
struct SwBitmap
{
  int width, height;
  SwPixelFormat format;
  const SwCodec *codec; /* NULL if it was made from pixels */
  GBytes *encoded;

  /*< private >*/
  GMutex lock;
  guint8 *pixels;
  GError *error, *refusal;
  gpointer prepared;
  GDestroyNotify free_prepared;
};

SwBitmap *sw_bitmap_new (int width, int height, SwPixelFormat format, const guint8 *pixels);
SwBitmap *sw_bitmap_new_encoded (int width, int height, SwPixelFormat format, const SwCodec *codec,
                                 GBytes *encoded);

/* Stands for a picture that cannot be had: it is 1 × 1, and asking for its pixels gives `error`. */
SwBitmap *sw_bitmap_new_refused (const GError *error);

SwBitmap *sw_bitmap_ref (const SwBitmap *bitmap);
void sw_bitmap_unref (SwBitmap *bitmap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwBitmap, sw_bitmap_unref)

gsize sw_bitmap_get_size (const SwBitmap *bitmap);
SwCodecQuirk sw_bitmap_get_quirk (const SwBitmap *bitmap);

/* Why the bitmap was refused, or NULL. Damage that only decoding finds is not known here. */
const GError *sw_bitmap_get_refusal (const SwBitmap *bitmap);

/* Decodes once and keeps the result. NULL if the data is damaged. */
const guint8 *sw_bitmap_get_pixels (const SwBitmap *bitmap, GError **error);

/* A copy that the bitmap does not keep, for those who convert it or need it once. */
guint8 *sw_bitmap_dup_pixels (const SwBitmap *bitmap, GError **error);

/* The compositor's own form of the pixels, made by `prepare` on first use and kept. */
gconstpointer sw_bitmap_get_prepared (const SwBitmap *bitmap,
                                      gpointer (*prepare) (gconstpointer data), gconstpointer data,
                                      GDestroyNotify free_prepared);
gboolean sw_bitmap_is_prepared (const SwBitmap *bitmap);
