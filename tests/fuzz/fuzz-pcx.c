#include "io/picture-file.h"
#include "io/pictures/pcx.h"
#include "tests/fuzz/fuzz.h"

/* Larger pictures take the same paths, only more slowly. */
#define MAX_PIXELS (1 << 16)
#define PCX_MARK 10

static void
assert_survives_writing (const SwBitmap *bitmap, const guint8 *pixels, const SwPalette *palette)
{
  GByteArray *out = g_byte_array_new ();

  sw_pcx_append (out, bitmap->width, bitmap->height, pixels, palette);

  g_autoptr (GBytes) written = g_byte_array_free_to_bytes (out);
  g_autoptr (SwBitmap) again = sw_pcx_parse_bitmap (written, NULL);
  g_assert_nonnull (again);
  g_assert_cmpmem (sw_bitmap_get_pixels (again, NULL), sw_bitmap_get_size (again), pixels,
                   sw_bitmap_get_size (bitmap));
}

void
fuzz_one (GBytes *input)
{
  g_autoptr (SwBitmap) bitmap = sw_pcx_parse_bitmap (input, NULL);
  g_autoptr (SwPalette) palette = sw_pcx_parse_palette (input);

  if (!bitmap || sw_bitmap_get_size (bitmap) > MAX_PIXELS)
    return;

  const guint8 *pixels = sw_bitmap_get_pixels (bitmap, NULL);
  if (pixels && bitmap->format == SW_PIXELS_INDEXED)
    assert_survives_writing (bitmap, pixels, palette);

  /* Importing goes by the first bytes, and would hand other kinds to their libraries. */
  if (*(const guint8 *)g_bytes_get_data (input, NULL) == PCX_MARK)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (SwArtwork) artwork = sw_picture_parse (input, "fuzz", &error);

      g_assert_true (!artwork != !error);
    }
}
