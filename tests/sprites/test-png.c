#include "io/pictures/png-filters.h"
#include "tests/support/png.h"
#include "tests/support/scratch.h"

#define N_DECODERS 3
#define N_FILTERS 5
#define MIXED N_FILTERS

enum
{
  GREY = 0,
  RGB = 2,
  INDEXED = 3,
  GREY_ALPHA = 4,
  RGBA = 6,
};

typedef struct
{
  int type, n_channels, bits;
} Kind;

static const Kind kinds[] = {
  { GREY, 1, 1 },        { GREY, 1, 2 },    { GREY, 1, 4 },    { GREY, 1, 8 },
  { GREY, 1, 16 },       { RGB, 3, 8 },     { RGB, 3, 16 },    { INDEXED, 1, 1 },
  { INDEXED, 1, 2 },     { INDEXED, 1, 4 }, { INDEXED, 1, 8 }, { GREY_ALPHA, 2, 8 },
  { GREY_ALPHA, 2, 16 }, { RGBA, 4, 8 },    { RGBA, 4, 16 },
};

/* Half of them are 0, so that the transparent colour and ties between neighbours come up. */
static void
append_noise (GByteArray *bytes, int count, GRand *chance)
{
  for (int i = 0; i < count; i++)
    g_byte_array_append (bytes, &(guint8){ g_rand_boolean (chance) ? g_rand_int (chance) : 0 }, 1);
}

static GByteArray *
make_rows (Kind kind, int width, int height, gboolean is_interlaced, int filter, GRand *chance)
{
  static const int passes[][4] = { { 0, 0, 8, 8 }, { 4, 0, 8, 8 }, { 0, 4, 4, 8 }, { 2, 0, 4, 4 },
                                   { 0, 2, 2, 4 }, { 1, 0, 2, 2 }, { 0, 1, 1, 2 }, { 0, 0, 1, 1 } };
  GByteArray *rows = g_byte_array_new ();

  for (int i = is_interlaced ? 0 : 7; i < (is_interlaced ? 7 : 8); i++)
    for (int y = passes[i][1]; y < height && passes[i][0] < width; y += passes[i][3])
      {
        int count = 1 + (width - 1 - passes[i][0]) / passes[i][2];

        g_byte_array_append (
            rows, &(guint8){ filter == MIXED ? g_rand_int_range (chance, 0, N_FILTERS) : filter },
            1);
        append_noise (rows, (count * kind.n_channels * kind.bits + 7) / 8, chance);
      }
  return rows;
}

/* Palettes are often shorter than the indices reach. */
static void
append_colours (GByteArray *png, Kind kind, GRand *chance)
{
  g_autoptr (GByteArray) noise = g_byte_array_new ();
  int n_colours = g_rand_int_range (chance, 0, 1 << MIN (kind.bits, 8)) + 1;

  append_noise (noise, 3 * SW_PALETTE_SIZE, chance);
  if (kind.type == INDEXED)
    test_png_append_chunk (png, "PLTE", noise->data, (gsize)3 * n_colours);
  if (kind.n_channels % 2 == 1 && g_rand_boolean (chance))
    test_png_append_chunk (png, "tRNS", noise->data,
                           kind.type == INDEXED ? (n_colours + 1) / 2 : 2 * kind.n_channels);
}

static void
try_picture (Kind kind, gboolean is_interlaced, int filter, GRand *chance)
{
  int width = g_rand_int_range (chance, 1, 50), height = g_rand_int_range (chance, 1, 20);
  g_autoptr (GByteArray) rows = make_rows (kind, width, height, is_interlaced, filter, chance);
  GByteArray *begun = test_png_begin (width, height, kind.bits, kind.type, is_interlaced);

  append_colours (begun, kind, chance);

  g_autoptr (GBytes) png
      = test_png_end (begun, rows->data, rows->len, g_rand_int_range (chance, 1, 2000));
  for (SwPixelFormat format = SW_PIXELS_INDEXED; format <= SW_PIXELS_RGBA; format++)
    g_assert_cmpint (test_png_compare_decoders (png, width, height, format), ==,
                     format == SW_PIXELS_INDEXED && kind.n_channels > 1 ? 0 : N_DECODERS);
}

static void
test_every_kind (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (14);

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    for (int filter = 0; filter <= MIXED; filter++)
      for (int round = 0; round < 12; round++)
        try_picture (kinds[i], round % 3 == 0, filter, chance);
}

/* The vector code works Paeth's rule out in another way, so it meets a large share of all cases. */
static void
test_paeth (void)
{
  const int side = 700;
  g_autoptr (GRand) chance = g_rand_new_with_seed (15);
  g_autoptr (GByteArray) rows
      = make_rows ((Kind){ RGBA, 4, 8 }, side, side, FALSE, SW_PNG_FILTER_PAETH, chance);
  g_autoptr (GBytes) png
      = test_png_end (test_png_begin (side, side, 8, RGBA, FALSE), rows->data, rows->len, G_MAXINT);

  g_assert_cmpint (test_png_compare_decoders (png, side, side, SW_PIXELS_RGBA), ==, N_DECODERS);
}

static int
count_decoders (const guint8 *rows, gsize size)
{
  g_autoptr (GBytes) png = test_png_end (test_png_begin (1, 2, 8, RGB, FALSE), rows, size, 100);

  return test_png_compare_decoders (png, 1, 2, SW_PIXELS_RGB);
}

static void
test_wrong_rows (void)
{
  const guint8 rows[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8 }, unknown[] = { 0, 1, 2, 3, 5, 5, 6, 7 };

  g_assert_cmpint (count_decoders (rows, 8), ==, N_DECODERS);
  g_assert_cmpint (count_decoders (rows, 9), ==, 1);
  g_assert_cmpint (count_decoders (rows, 7), ==, 0);
  g_assert_cmpint (count_decoders (unknown, 8), ==, 0);
}

/* Only the closing chunk may be cut or changed. */
static void
test_damage (void)
{
  const gsize end_size = 12;
  g_autoptr (GRand) chance = g_rand_new_with_seed (16);
  g_autoptr (GByteArray) rows = make_rows ((Kind){ RGBA, 4, 8 }, 5, 5, FALSE, MIXED, chance);
  g_autoptr (GBytes) png
      = test_png_end (test_png_begin (5, 5, 8, RGBA, FALSE), rows->data, rows->len, 70);
  gsize size = g_bytes_get_size (png);

  for (gsize at = 0; at < size; at++)
    {
      guint8 *bytes = g_memdup2 (g_bytes_get_data (png, NULL), size);
      g_autoptr (GBytes) cut = g_bytes_new (bytes, at);
      int wanted = at < size - end_size ? 0 : N_DECODERS;

      bytes[at] ^= 0x10;

      g_autoptr (GBytes) changed = g_bytes_new_take (bytes, size);
      g_assert_cmpint (test_png_compare_decoders (cut, 5, 5, SW_PIXELS_RGBA), ==, wanted);
      g_assert_cmpint (test_png_compare_decoders (changed, 5, 5, SW_PIXELS_RGBA), ==, wanted);
    }
  g_assert_cmpint (test_png_compare_decoders (png, 5, 4, SW_PIXELS_RGBA), ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/png/every-kind", test_every_kind);
  g_test_add_func ("/png/paeth", test_paeth);
  g_test_add_func ("/png/wrong-rows", test_wrong_rows);
  g_test_add_func ("/png/damage", test_damage);
  return g_test_run ();
}
