#include "tests/support/blocks.h"

#include "io/sff/sff.h"
#include "tests/support/scratch.h"

static void
add_block (SwSpriteBank *bank, SwPalette *palette, int group, int width, int height, int hole)
{
  g_autofree guint8 *pixels = g_malloc ((gsize)width * height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      pixels[y * width + x]
          = ABS (2 * x + 1 - width) < hole && ABS (2 * y + 1 - height) < hole ? 0 : group + 1;

  g_autoptr (SwBitmap) bitmap = sw_bitmap_new (width, height, SW_PIXELS_INDEXED, pixels);
  sw_sprite_bank_add (bank, &(SwSprite){ { group, 0 }, .bitmap = bitmap, .palette = palette });
}

SwSpriteBank *
test_blocks_new (void)
{
  SwSpriteBank *bank = sw_sprite_bank_new (SW_SFF_2_01);
  g_autoptr (SwPalette) palette = sw_palette_new ();

  palette->n_colours = SW_PALETTE_SIZE;
  palette->colours[1] = (SwColour){ 255, 0, 0, 255 };
  palette->colours[2] = (SwColour){ 0, 255, 0, 255 };
  palette->colours[3] = (SwColour){ 0, 0, 255, 255 };
  add_block (bank, palette, 0, 40, 40, 0);
  add_block (bank, palette, 1, 40, 40, 20);
  add_block (bank, palette, 2, 640, 480, 0);
  return bank;
}

char *
test_blocks_write_stage (const char *sections)
{
  g_autoptr (SwSpriteBank) bank = test_blocks_new ();
  g_autofree char *sprites = test_path ("blocks.sff");
  g_autofree char *text = g_strconcat (TEST_BLOCKS_HEAD, sections, NULL);

  g_assert_true (sw_sff_save (sprites, bank, NULL));
  return test_write_file ("blocks.def", text);
}
