#include "tests/support/png.h"

#include <libdeflate.h>

static void
append_number (GByteArray *png, guint32 number)
{
  number = GUINT32_TO_BE (number);
  g_byte_array_append (png, (const guint8 *)&number, sizeof number);
}

void
test_png_append_chunk (GByteArray *png, const char *type, const guint8 *data, gsize size)
{
  append_number (png, size);

  guint start = png->len;
  g_byte_array_append (png, (const guint8 *)type, strlen (type));
  g_byte_array_append (png, data, size);
  append_number (png, libdeflate_crc32 (0, png->data + start, png->len - start));
}

GByteArray *
test_png_begin (int width, int height, int bits, int colour_type, gboolean is_interlaced)
{
  GByteArray *png = g_byte_array_new ();
  g_autoptr (GByteArray) header = g_byte_array_new ();

  append_number (header, width);
  append_number (header, height);
  g_byte_array_append (header, (guint8[]){ bits, colour_type, 0, 0, is_interlaced }, 5);
  g_byte_array_append (png, (const guint8 *)"\x89PNG\r\n\x1a\n", 8);
  test_png_append_chunk (png, "IHDR", header->data, header->len);
  return png;
}

GBytes *
test_png_end (GByteArray *png, const guint8 *rows, gsize size, gsize chunk_size)
{
  struct libdeflate_compressor *deflater = libdeflate_alloc_compressor (1);
  gsize room = libdeflate_zlib_compress_bound (deflater, size);
  g_autofree guint8 *stream = g_malloc (room);
  gsize length = libdeflate_zlib_compress (deflater, rows, size, stream, room);

  libdeflate_free_compressor (deflater);
  for (gsize at = 0; at < length; at += chunk_size)
    test_png_append_chunk (png, "IDAT", stream + at, MIN (chunk_size, length - at));
  test_png_append_chunk (png, "IEND", stream, 0);
  return g_byte_array_free_to_bytes (png);
}

int
test_png_compare_decoders (GBytes *png, int width, int height, SwPixelFormat format)
{
  static const SwCodec codec = { "PNG", sw_png_decode };
  g_autoptr (SwBitmap) bitmap = sw_bitmap_new_encoded (width, height, format, &codec, png);
  g_autofree guint8 *wanted = sw_bitmap_dup_pixels (bitmap, NULL);
  gsize size = sw_bitmap_get_size (bitmap);
  int n_decoded = 0;

  for (SwPngDecoder decoder = SW_PNG_LIBPNG; decoder <= SW_PNG_VECTOR; decoder++)
    {
      g_autofree guint8 *pixels = g_malloc0 (sw_bitmap_get_room (bitmap));
      g_autoptr (GError) error = NULL;
      gboolean is_decoded = sw_png_decode_with (decoder, bitmap, png, pixels, &error);

      g_assert_true (!is_decoded != !error);
      if (is_decoded || decoder == SW_PNG_LIBPNG)
        g_assert_cmpint (is_decoded, ==, wanted != NULL);
      if (is_decoded)
        g_assert_cmpmem (pixels, size, wanted, size);
      n_decoded += is_decoded;
    }
  return n_decoded;
}
