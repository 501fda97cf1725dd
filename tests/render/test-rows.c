#include "model/render/rows.h"
#include "tests/support/scratch.h"

#define N_ROUNDS 2000
#define MAX_COUNT 70
#define MAX_STEP 4
#define ROOM (MAX_COUNT * MAX_STEP + 2 * SW_ROW_SLACK)

typedef struct
{
  GRand *chance;
  const SwRows *rows[2];
  SwPixel a[ROOM], b[ROOM], out[2][ROOM];
  int count;
} Round;

static SwPixel
random_pixel (GRand *chance)
{
  const SwPixel alphas[] = { 0, SW_OPAQUE, g_rand_int (chance) & SW_OPAQUE };

  return alphas[g_rand_int_range (chance, 0, 3)] | (g_rand_int (chance) & ~SW_OPAQUE);
}

static void
assert_same (const Round *round, int count)
{
  g_assert_cmpmem (round->out[0], count * sizeof (SwPixel), round->out[1],
                   count * sizeof (SwPixel));
}

static void
try_sampling (Round *round)
{
  gint64 step = (gint64)(g_rand_double_range (round->chance, -MAX_STEP, MAX_STEP) * SW_FIXED_ONE);
  gint64 at
      = (gint64)(g_rand_double (round->chance) * SW_FIXED_ONE) - MIN (step, 0) * (round->count - 1);
  guint weight = g_rand_int_range (round->chance, 0, SW_FULL_WEIGHT);
  SwPixelTable table;

  memcpy (table.pixels, round->b, sizeof table.pixels);
  sw_pixel_table_split (&table);
  for (int i = 0; i < 2; i++)
    round->rows[i]->look_up (round->out[i], (const guint8 *)round->a, &table, round->count);
  assert_same (round, round->count);
  for (int i = 0; i < 2; i++)
    round->rows[i]->mix (round->out[i], round->a, round->b, weight, round->count);
  assert_same (round, round->count);

  /* Stretching may write into the picture, so it must leave alone what lies past the end. */
  memset (round->out, 0, sizeof round->out);
  for (int i = 0; i < 2; i++)
    round->rows[i]->stretch_nearest (round->out[i], round->a, at, step, round->count);
  assert_same (round, ROOM);
  for (int i = 0; i < 2; i++)
    round->rows[i]->stretch_linear (round->out[i], round->a, at, step, round->count);
  assert_same (round, ROOM);
}

static void
try_weighing (Round *round)
{
  SwWeights weights = {
    g_rand_int_range (round->chance, 0, g_rand_boolean (round->chance) ? 300 : G_MAXINT16 + 1),
    g_rand_int_range (round->chance, 0, 257),
    g_rand_boolean (round->chance) ? G_MAXUINT8 : 0,
    g_rand_boolean (round->chance),
  };

  for (int i = 0; i < 2; i++)
    round->rows[i]->weigh (round->out[i], round->a, weights, round->count);
  assert_same (round, round->count);
}

/* Also holds them to leaving alone what lies past the end. */
static void
try_laying (Round *round, SwLay lay)
{
  for (int i = 0; i < 2; i++)
    {
      for (int x = 0; x < ROOM; x++)
        round->out[i][x] = round->b[x] | SW_OPAQUE;
      round->rows[i]->lay[lay](round->out[i], round->a, round->count);
    }
  assert_same (round, ROOM);
}

static void
test_vector_rows_match_plain (gconstpointer rows)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (4);
  Round round = { chance, { &sw_plain_rows, rows } };

  if (!round.rows[1])
    {
      g_test_skip ("This processor cannot run those loops");
      return;
    }
  for (int n = 0; n < N_ROUNDS; n++)
    {
      round.count = g_rand_int_range (chance, 1, MAX_COUNT);
      for (int x = 0; x < ROOM; x++)
        {
          round.a[x] = random_pixel (chance);
          round.b[x] = random_pixel (chance);
        }
      try_sampling (&round);
      try_weighing (&round);
      for (SwLay lay = SW_LAY_OVER; lay < SW_N_LAYS; lay++)
        try_laying (&round, lay);

      for (int x = 0; x < ROOM; x++)
        round.a[x] = round.a[x] >= SW_OPAQUE ? round.a[x] : 0;
      try_laying (&round, SW_LAY_MASKED);
    }
}

static void
test_levels_round_to_nearest (void)
{
  for (guint level = 0; level <= G_MAXUINT8; level++)
    for (guint share = 0; share <= G_MAXUINT8; share++)
      {
        guint nearest = (2 * level * share + 255) / 510;

        g_assert_cmpuint (sw_scale_level (level, share), ==, nearest);
        g_assert_cmphex (sw_pixel_multiply (share << 24 | level * 0x010101), ==,
                         share << 24 | nearest * 0x010101);
      }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/rows/avx2", sw_get_avx2_rows (), test_vector_rows_match_plain);
  g_test_add_data_func ("/rows/avx512", sw_get_avx512_rows (), test_vector_rows_match_plain);
  g_test_add_func ("/rows/levels-round-to-nearest", test_levels_round_to_nearest);
  return g_test_run ();
}
