#include "tests/support/sff.h"

#include "io/pictures/little-endian.h"
#include "io/sff/format.h"

SwSpriteBank *
test_frames_new (SwSffVersion version, guint count, int side, guint seed)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (seed);
  g_autoptr (SwPalette) palette = sw_palette_new ();
  g_autofree guint8 *pixels = g_malloc ((gsize)side * side);
  SwSpriteBank *bank = sw_sprite_bank_new (version);

  palette->n_colours = SW_PALETTE_SIZE;
  for (guint i = 0; i < SW_PALETTE_SIZE; i++)
    palette->colours[i] = (SwColour){ i, 255 - i, 7, i == 0 ? 0 : 255 };
  for (guint i = 0; i < count; i++)
    {
      for (int at = 0; at < side * side; at++)
        pixels[at] = g_rand_int_range (chance, 1, SW_PALETTE_SIZE);

      g_autoptr (SwBitmap) bitmap = sw_bitmap_new (side, side, SW_PIXELS_INDEXED, pixels);
      sw_sprite_bank_add (bank, &(SwSprite){ { 0, (int)i }, { side / 2, 0 }, bitmap, palette });
    }
  return bank;
}

void
test_sff_damage_png (const char *path, guint index)
{
  const guint from_end = 24; /* inside the compressed rows */
  g_autofree guint8 *data = NULL;
  gsize size = 0;

  g_assert_true (g_file_get_contents (path, (char **)&data, &size, NULL));

  const guint8 *entry
      = data + sw_get_u32 (data + SFF2_AT_SPRITE_TABLE) + (gsize)index * SFF2_SPRITE_SIZE;
  gsize end = sw_get_u32 (data + SFF2_AT_FIRST_BLOCK) + sw_get_u32 (entry + SFF2_SPRITE_OFFSET)
              + sw_get_u32 (entry + SFF2_SPRITE_LENGTH);

  data[end - from_end] ^= 0xff;
  g_assert_true (g_file_set_contents (path, (char *)data, (gssize)size, NULL));
}
