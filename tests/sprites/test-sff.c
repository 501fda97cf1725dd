#include "io/pictures/little-endian.h"
#include "io/sff/format.h"
#include "io/sff/sff.h"
#include "model/sprites/error.h"
#include "model/sprites/picture.h"
#include "tests/support/pictures.h"

static SwPalette *
make_palette (GRand *chance, SwSffVersion version)
{
  SwPalette *palette = sw_palette_new ();

  palette->n_colours = SW_PALETTE_SIZE;
  for (guint i = 0; i < SW_PALETTE_SIZE; i++)
    {
      guint32 bits = g_rand_int (chance);

      palette->colours[i] = (SwColour){ bits, bits >> 8, bits >> 16, bits >> 24 };
      if (version != SW_SFF_2_01)
        palette->colours[i].alpha = i == 0 ? 0 : 255;
    }
  return palette;
}

/* Runs of every length, so that the coders meet their limits. */
static SwBitmap *
make_bitmap (GRand *chance, SwPixelFormat format)
{
  int width = g_rand_int_range (chance, 1, 150), height = g_rand_int_range (chance, 1, 6);
  int odds = g_rand_int_range (chance, 1, 100);
  gsize size = sizeof (SwColour) * width * height;
  g_autofree guint8 *pixels = g_malloc (size);
  guint8 value = 0;

  for (gsize i = 0; i < size; i++)
    {
      if (g_rand_int_range (chance, 0, odds) == 0)
        value = g_rand_int (chance);
      pixels[i] = format == SW_PIXELS_RGB && i % 4 == 3 ? 255 : value;
    }
  return sw_bitmap_new (width, height, format, pixels);
}

static SwSpriteBank *
make_bank (GRand *chance, SwSffVersion version)
{
  SwSpriteBank *bank = sw_sprite_bank_new (version);

  for (int i = 0, count = g_rand_int_range (chance, 0, 12); i < count; i++)
    {
      const SwSprite *earlier
          = i > 0 ? sw_sprite_bank_get (bank, g_rand_int_range (chance, 0, i)) : NULL;
      g_auto (SwSprite) sprite = {
        { g_rand_int_range (chance, 0, 32768), g_rand_int_range (chance, 0, 3) },
        { g_rand_int_range (chance, -32768, 32768), g_rand_int_range (chance, -9, 9) },
      };

      sprite.bitmap
          = earlier && g_rand_boolean (chance)
                ? sw_bitmap_ref (earlier->bitmap)
                : make_bitmap (chance, version == SW_SFF_2_01 ? g_rand_int_range (chance, 0, 3)
                                                              : SW_PIXELS_INDEXED);
      if (sprite.bitmap->format == SW_PIXELS_INDEXED)
        sprite.palette = earlier && earlier->palette && g_rand_boolean (chance)
                             ? sw_palette_ref (earlier->palette)
                             : make_palette (chance, version);
      sw_sprite_bank_add (bank, &sprite);
    }
  return bank;
}

static void
assert_same_banks (SwSpriteBank *a, SwSpriteBank *b)
{
  g_assert_cmpint (sw_sprite_bank_get_version (a), ==, sw_sprite_bank_get_version (b));
  g_assert_cmpuint (sw_sprite_bank_count (a), ==, sw_sprite_bank_count (b));
  for (guint i = 0; i < sw_sprite_bank_count (a); i++)
    {
      const SwSprite *first = sw_sprite_bank_get (a, i), *second = sw_sprite_bank_get (b, i);

      g_assert_true (sw_sprite_number_equal (first->number, second->number));
      g_assert_cmpmem (first->axis, sizeof first->axis, second->axis, sizeof second->axis);
      g_assert_true (sw_palette_same_colours (first->palette, second->palette));
      g_assert_cmpint (first->bitmap->width, ==, second->bitmap->width);
      g_assert_cmpint (first->bitmap->format, ==, second->bitmap->format);
      g_assert_cmpmem (
          sw_bitmap_get_pixels (first->bitmap, NULL), sw_bitmap_get_size (first->bitmap),
          sw_bitmap_get_pixels (second->bitmap, NULL), sw_bitmap_get_size (second->bitmap));
    }
}

static void
test_random_sets_read_back (void)
{
  for (guint seed = 0; seed < 240; seed++)
    {
      g_autoptr (GRand) chance = g_rand_new_with_seed (seed);
      g_autoptr (SwSpriteBank) bank = make_bank (chance, seed % 3);
      g_autoptr (GBytes) bytes = sw_sff_encode (bank, NULL);
      g_autoptr (SwSpriteBank) read = sw_sff_parse (bytes, NULL);
      g_autoptr (GBytes) again = sw_sff_encode (read, NULL);

      assert_same_banks (bank, read);
      g_assert_true (g_bytes_equal (bytes, again));
    }
}

static void
test_damage_is_survived (void)
{
  for (guint seed = 0; seed < 600; seed++)
    {
      g_autoptr (GRand) chance = g_rand_new_with_seed (seed);
      g_autoptr (SwSpriteBank) bank = make_bank (chance, seed % 3);
      g_autoptr (GByteArray) data = g_bytes_unref_to_array (sw_sff_encode (bank, NULL));
      g_autoptr (GError) error = NULL;

      for (int i = 0; i < 12; i++)
        data->data[g_rand_int_range (chance, 16, (int)MIN (data->len, 900))]
            = g_rand_int_range (chance, 0, 13);

      g_autoptr (GBytes) bytes = g_bytes_new (data->data, seed % 4 ? data->len : data->len / 2);
      g_autoptr (SwSpriteBank) read = sw_sff_parse (bytes, &error);

      g_assert_true (!read != !error);
      for (guint i = 0; i < sw_sprite_bank_count (read); i++)
        {
          const SwSprite *sprite = sw_sprite_bank_get (read, i);
          g_autoptr (GError) why = NULL;

          g_assert_true (!sw_bitmap_get_pixels (sprite->bitmap, &why) != !why);
          g_assert_true (!sprite->palette == (sprite->bitmap->format != SW_PIXELS_INDEXED));
        }
    }
}

static GBytes *
encode_pictures (SwSffVersion version, const char *const *pictures, GError **error)
{
  g_autoptr (SwSpriteBank) bank = sw_sprite_bank_new (version);

  for (int i = 0; pictures[i]; i++)
    {
      g_auto (SwSprite) sprite = test_picture (pictures[i]);

      sprite.number.index = i;
      sw_picture_make_indexed (&sprite);
      sw_sprite_bank_add (bank, &sprite);
    }
  return sw_sff_encode (bank, error);
}

static void
test_duplicates_become_links (void)
{
  for (SwSffVersion version = SW_SFF_1_01; version <= SW_SFF_2_01; version++)
    {
      g_autoptr (GBytes) bytes
          = encode_pictures (version, (const char *[]){ "rgg", "rrg", "rgg", NULL }, NULL);
      g_autoptr (SwSpriteBank) bank = sw_sff_parse (bytes, NULL);

      g_assert_true (sw_sprite_bank_get (bank, 2)->bitmap == sw_sprite_bank_get (bank, 0)->bitmap);
      g_assert_true (sw_sprite_bank_get (bank, 1)->palette
                     == sw_sprite_bank_get (bank, 0)->palette);
      assert_picture_is (sw_sprite_bank_get (bank, 1), "rrg");
    }
}

static void
test_misfit_is_named (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (encode_pictures (SW_SFF_1_01, (const char *[]){ "r", "rh", NULL }, &error));
  g_assert_error (error, SW_SPRITE_ERROR, SW_SPRITE_ERROR_VERSION);
  g_assert_cmpstr (error->message, ==,
                   "Sprite 0,1: SFF 1.01 cannot hold partly transparent colours");
}

static void
test_oversized_sprite_is_refused_alone (void)
{
  g_autoptr (GByteArray) data = g_bytes_unref_to_array (
      encode_pictures (SW_SFF_2_00, (const char *[]){ "r", "gb", NULL }, NULL));

  sw_put_u32 (data->data + sw_get_u32 (data->data + SFF2_AT_SPRITE_TABLE) + SFF2_SPRITE_WIDTH,
              G_MAXUINT32);

  g_autoptr (GBytes) bytes = g_bytes_new (data->data, data->len);
  g_autoptr (SwSpriteBank) bank = sw_sff_parse (bytes, NULL);

  g_assert_error (sw_bitmap_get_refusal (sw_sprite_bank_get (bank, 0)->bitmap), SW_SPRITE_ERROR,
                  SW_SPRITE_ERROR_TOO_LARGE);
  assert_picture_is (sw_sprite_bank_get (bank, 1), "gb");
}

static void
assert_decodes (SwSffFormat format, const char *data, gsize length, const char *expected)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, length);
  g_autoptr (SwBitmap) bitmap = sw_bitmap_new_encoded (
      (int)strlen (expected), 1, SW_PIXELS_INDEXED, &sw_sff_codec_find (format, 8)->codec, bytes);
  const guint8 *pixels = sw_bitmap_get_pixels (bitmap, NULL);

  for (guint i = 0; expected[i]; i++)
    g_assert_cmpint (pixels[i], ==, expected[i] - '0');
}

static void
test_formats_we_only_read (void)
{
  assert_decodes (SFF2_RAW, "\1\2\3", 3, "1230");
  assert_decodes (SFF2_RLE5, "\x01\x82\x07\x22\x03\x00\x00", 7, "772230");
  /* Two runs, then four short copies of which the last takes its distance from their top bits. */
  assert_decodes (SFF2_LZ5, "\x3C\x21\x22\x01\x01\x01\x00\x01\x00\x81", 10, "1212222222");
  assert_decodes (SFF2_LZ5, "\x04\x01\x00\x22\x00\x01\x00", 7, "111111112121");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sff/random-sets-read-back", test_random_sets_read_back);
  g_test_add_func ("/sff/damage-is-survived", test_damage_is_survived);
  g_test_add_func ("/sff/twins-become-links", test_duplicates_become_links);
  g_test_add_func ("/sff/misfit-is-named", test_misfit_is_named);
  g_test_add_func ("/sff/oversized-sprite-is-refused-alone",
                   test_oversized_sprite_is_refused_alone);
  g_test_add_func ("/sff/formats-we-only-read", test_formats_we_only_read);
  return g_test_run ();
}
