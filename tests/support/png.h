#pragma once

#include "io/pictures/png.h"

/* The PNG chunk with this type and data goes at the end of `png`. */
void test_png_append_chunk (GByteArray *png, const char *type, const guint8 *data, gsize size);

/* A PNG up to its first chunk after the header. */
GByteArray *test_png_begin (int width, int height, int bits, int colour_type,
                            gboolean is_interlaced);

/* Compresses `rows` into IDAT chunks of at most `chunk_size` bytes, and ends the PNG. */
GBytes *test_png_end (GByteArray *png, const guint8 *rows, gsize size, gsize chunk_size);

/* Asserts that the program gives libpng's verdict and pixels for a bitmap of this size and format,
 * and that each of our decoders gives those pixels or none. Returns how many decoders gave them. */
int test_png_compare_decoders (GBytes *png, int width, int height, SwPixelFormat format);
