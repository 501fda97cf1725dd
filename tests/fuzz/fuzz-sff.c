#include "io/sff/sff.h"
#include "tests/fuzz/fuzz.h"

/* Larger sprites take the same paths, only more slowly. */
#define MAX_PIXELS (1 << 18)

static gboolean
is_small (SwSpriteBank *bank)
{
  gsize size = 0;

  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    size += sw_bitmap_get_size (sw_sprite_bank_get (bank, i)->bitmap);
  return size <= MAX_PIXELS;
}

static void
assert_same_sprite (const SwSprite *before, const SwSprite *after)
{
  const guint8 *old = sw_bitmap_get_pixels (before->bitmap, NULL);
  const guint8 *new = sw_bitmap_get_pixels (after->bitmap, NULL);

  g_assert_cmpmem (&before->number, sizeof before->number, &after->number, sizeof after->number);
  g_assert_cmpmem (before->axis, sizeof before->axis, after->axis, sizeof after->axis);
  if (old)
    g_assert_cmpmem (old, sw_bitmap_get_size (before->bitmap), new,
                     sw_bitmap_get_size (after->bitmap));
}

/* Every sprite decodes or says why not, and a bank that can be saved loses nothing by it. */
void
fuzz_one (GBytes *input)
{
  g_autoptr (SwSpriteBank) bank = sw_sff_parse (input, NULL);

  if (!bank || !is_small (bank))
    return;
  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (bank, i);
      g_autoptr (GError) error = NULL;
      const guint8 *pixels = sw_bitmap_get_pixels (sprite->bitmap, &error);

      g_assert_true (!pixels != !error);
      if (pixels)
        g_assert_true ((sprite->bitmap->format == SW_PIXELS_INDEXED) == (sprite->palette != NULL));
    }

  g_autoptr (GBytes) saved = sw_sff_encode (bank, NULL);
  if (!saved)
    return;

  g_autoptr (SwSpriteBank) again = sw_sff_parse (saved, NULL);
  g_assert_nonnull (again);
  g_assert_cmpuint (sw_sprite_bank_count (again), ==, sw_sprite_bank_count (bank));
  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    assert_same_sprite (sw_sprite_bank_get (bank, i), sw_sprite_bank_get (again, i));
}
