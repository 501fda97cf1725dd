#pragma once

#include <cairo.h>

#include "model/sprites/bank.h"

GBytes *sw_png_encode_surface (cairo_surface_t *surface, GError **error);
gboolean sw_png_save_surface (const char *path, cairo_surface_t *surface, GError **error);

/* Keeps the bitmap's pixel format, with 8 bits a channel. `palette` is for an indexed one. */
GBytes *sw_png_encode (const SwBitmap *bitmap, const SwPalette *palette, GError **error);

/* Fills in the sprite's bitmap and, for an indexed PNG, its palette with the file's own alpha. */
gboolean sw_png_parse (GBytes *bytes, SwSprite *sprite, GError **error);

/* An SwCodec's `decode`, for a bitmap whose encoded bytes are a PNG of its size. */
gboolean sw_png_decode (const SwBitmap *bitmap, GBytes *encoded, guint8 *pixels, GError **error);

typedef enum
{
  SW_PNG_LIBPNG,
  SW_PNG_PLAIN,  /* libdeflate and plain loops; only for faultless data */
  SW_PNG_VECTOR, /* the same, with vector code where there is any */
} SwPngDecoder;

/* One decoder alone, for comparing them. */
gboolean sw_png_decode_with (SwPngDecoder decoder, const SwBitmap *bitmap, GBytes *encoded,
                             guint8 *pixels, GError **error);
