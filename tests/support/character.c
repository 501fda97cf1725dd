#include "tests/support/character.h"

#include "io/sff/sff.h"
#include "tests/support/scratch.h"

#define WIDTH 40

static SwPalette *
make_palette (int number, guint32 rgb)
{
  SwPalette *palette = sw_palette_new ();

  palette->number = (SwSpriteNumber){ 1, number };
  palette->n_colours = SW_PALETTE_SIZE;
  for (guint i = 1; i < SW_PALETTE_SIZE; i++)
    palette->colours[i] = (SwColour){ rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff, 255 };
  return palette;
}

static void
add_post (SwSpriteBank *bank, SwPalette *palette, int index, int height)
{
  gsize size = (gsize)WIDTH * height;
  g_autofree guint8 *pixels = memset (g_malloc (size), 1, size);
  g_autoptr (SwBitmap) bitmap = sw_bitmap_new (WIDTH, height, SW_PIXELS_INDEXED, pixels);

  sw_sprite_bank_add (bank, &(SwSprite){ { 0, index }, { 10, height }, bitmap, palette });
}

static void
add_colours (SwSpriteBank *bank, int number, guint32 rgb)
{
  g_autoptr (SwPalette) palette = make_palette (number, rgb);
  g_autofree char *name = g_strdup_printf ("chars/post/%d.act", number);
  g_autofree char *path = test_path (name);
  char act[SW_PALETTE_SIZE][3] = { 0 };

  memcpy (act[SW_PALETTE_SIZE - 2], &palette->colours[1], sizeof *act);
  if (sw_sprite_bank_get_version (bank) == SW_SFF_1_01)
    g_assert_true (g_file_set_contents (path, (char *)act, sizeof act, NULL));
  else
    sw_sprite_bank_add_palette (bank, palette);
}

char *
test_character_write (SwSffVersion version)
{
  g_autoptr (SwSpriteBank) bank = sw_sprite_bank_new (version);
  g_autoptr (SwPalette) own = make_palette (1, TEST_SPRITE_COLOUR);
  g_autofree char *sprites = test_path ("chars/post/art.sff");

  if (version != SW_SFF_1_01)
    sw_sprite_bank_add_palette (bank, own);
  add_colours (bank, 2, TEST_PLAYER_2_COLOUR);
  add_colours (bank, 3, TEST_PLAYER_1_COLOUR);
  add_post (bank, own, 0, 80);
  add_post (bank, own, 1, 40);
  g_assert_true (sw_sff_save (sprites, bank, NULL));

  g_free (test_write_file ("chars/post/post.air",
                           "[Begin Action 000]\nClsn2Default: 1\n Clsn2[0] = -10, 0, 30, -80\n"
                           "0,0, 0,0, 10\n0,1, 0,0, 10\n[Begin Action 20]\n0,1, 0,0, 5\n"));
  g_free (test_write_file ("chars/post/post.cns", "[Size]\nxscale = 1\nyscale = 2 ; tall\n"));
  return test_write_file ("chars/post/post.def",
                          "[Info]\nlocalcoord = 640, 480\npal.defaults = 3, 9, 2\n[Files]\n"
                          "sprite = Art.SFF\nanim = post.air\ncns = post.cns\n"
                          "pal2 = 2.act\npal3 = 3.act\n");
}
