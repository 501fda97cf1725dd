#include "tests/fuzz/fuzz.h"
#include "tests/support/png.h"

/* Larger pictures take the same paths, only more slowly. */
#define MAX_PIXELS (1 << 16)

/* Few changed files get past the checksums, so an input may also be a recipe for a sound one: these
 * bytes, then the colours, then the rows before compression. */
typedef struct
{
  guint8 width, height, bits, colour_type, is_interlaced, palette_size, key_size, chunk_size;
} Recipe;

static void
compare_decoders (GBytes *png)
{
  g_auto (SwSprite) sprite = { 0 };

  if (!sw_png_parse (png, &sprite, NULL) || sw_bitmap_get_size (sprite.bitmap) > MAX_PIXELS)
    return;
  for (SwPixelFormat format = SW_PIXELS_INDEXED; format <= SW_PIXELS_RGBA; format++)
    test_png_compare_decoders (png, sprite.bitmap->width, sprite.bitmap->height, format);
}

void
fuzz_one (GBytes *input)
{
  gsize size;
  const guint8 *bytes = g_bytes_get_data (input, &size);
  const Recipe *recipe = g_bytes_get_region (input, sizeof *recipe, 0, 1);

  compare_decoders (input);
  if (!recipe)
    return;

  gsize rows = sizeof *recipe + MAX (recipe->palette_size, recipe->key_size);
  if (rows > size)
    return;

  GByteArray *begun = test_png_begin (recipe->width, recipe->height, recipe->bits,
                                      recipe->colour_type, recipe->is_interlaced);
  if (recipe->palette_size > 0)
    test_png_append_chunk (begun, "PLTE", bytes + sizeof *recipe, recipe->palette_size);
  if (recipe->key_size > 0)
    test_png_append_chunk (begun, "tRNS", bytes + sizeof *recipe, recipe->key_size);

  g_autoptr (GBytes) png = test_png_end (begun, bytes + rows, size - rows, 1 + recipe->chunk_size);
  compare_decoders (png);
}
