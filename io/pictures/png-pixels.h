#pragma once

#include "model/sprites/bitmap.h"
#include "model/sprites/palette.h"

/* What the chunks before a PNG's pixels say about them. */
typedef struct
{
  int n_channels, bits; /* the bits are those of one channel */
  gboolean is_interlaced;
  const SwPalette *palette; /* NULL unless the one channel holds indices */
  gboolean has_key;
  guint key[3]; /* the one transparent colour */
} SwPngLayout;

/* Decodes the IDAT chunks at the start of `chunks` into the pixels of `bitmap`, as an SwCodec does.
 * FALSE if anything at all is wrong with them. */
gboolean sw_png_read_pixels (const SwPngLayout *layout, GBytes *chunks, const SwBitmap *bitmap,
                             guint8 *pixels, gboolean uses_vectors);
