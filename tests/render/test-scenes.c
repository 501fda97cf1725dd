#include "io/files/stage-file.h"
#include "io/sff/sff.h"
#include "model/render/compare.h"
#include "tests/support/frames.h"
#include "tests/support/scratch.h"

#define FOLDER "tests/render/scenes/"
#define AGREEMENT 0.998

enum
{
  STAGE,
  ENGINE,
  TICK,
  X,
  Y,
  ZOOM,
  WIDTH,
  HEIGHT,
  FRAME,
  N_FIELDS,
};

/* By path, so that each sprite is decoded once. */
static GHashTable *banks;

static SwScene *
load_scene (const char *name, SwEngine engine)
{
  g_autofree char *relative = g_strconcat (FOLDER, name, NULL);
  g_autofree char *path = test_source_path (relative);
  g_autoptr (SwText) text = sw_stage_file_load (path, NULL);
  g_autoptr (SwStage) stage = sw_stage_read (text, engine, NULL);
  g_autofree char *sff = sw_stage_file_find_sprites (path, stage, NULL);

  if (!g_hash_table_contains (banks, sff))
    g_hash_table_insert (banks, g_strdup (sff), sw_sff_load (sff, NULL));
  return sw_scene_new (stage, g_hash_table_lookup (banks, sff), NULL);
}

static double
measure_agreement (cairo_surface_t *ours, const char *name)
{
  g_autofree char *relative = g_strconcat (FOLDER "frames/", name, NULL);
  g_autofree char *path = test_source_path (relative);
  g_autoptr (cairo_surface_t) theirs = cairo_image_surface_create_from_png (path);
  int n_pixels = cairo_image_surface_get_width (ours) * cairo_image_surface_get_height (ours);
  const SwPixel *drawn = (gconstpointer)cairo_image_surface_get_data (ours);
  SwPixel *captured = (gpointer)cairo_image_surface_get_data (theirs);
  int n_judged = n_pixels;

  g_assert_cmpint (cairo_image_surface_get_width (theirs), ==,
                   cairo_image_surface_get_width (ours));
  g_assert_cmpint (cairo_image_surface_get_height (theirs), ==,
                   cairo_image_surface_get_height (ours));
  for (int i = 0; i < n_pixels; i++)
    if (sw_pixel_alpha (captured[i]) == 0)
      {
        captured[i] = drawn[i];
        n_judged--;
      }
  return 1 - (double)sw_count_differences (ours, theirs, NULL) / n_judged;
}

static void
replay (GStrv fields, SwEngine engine)
{
  double numbers[N_FIELDS];

  for (int i = TICK; i <= HEIGHT; i++)
    numbers[i] = g_ascii_strtod (fields[i], NULL);

  SwView view
      = { { numbers[X], numbers[Y], numbers[ZOOM] }, (int)numbers[WIDTH], (int)numbers[HEIGHT] };
  g_autoptr (SwScene) scene = load_scene (fields[STAGE], engine);
  g_autoptr (cairo_surface_t) frame
      = test_frame_draw (sw_scene_place (scene, (int)numbers[TICK], &view, NULL));
  double agreement = measure_agreement (frame, fields[FRAME]);

  if (agreement < AGREEMENT)
    {
      g_test_message ("%s: %.2f%% of pixels agree", fields[FRAME], agreement * 100);
      g_test_fail ();
    }
}

static void
test_engine (gconstpointer data)
{
  SwEngine engine = GPOINTER_TO_INT (data);
  g_autofree char *path = test_source_path (FOLDER "cases.tsv");
  g_autofree char *table = test_read_file (path);
  g_auto (GStrv) rows = g_strsplit (table, "\n", -1);
  guint n_replayed = 0;

  banks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  for (GStrv row = rows; *row; row++)
    {
      g_auto (GStrv) fields = g_strsplit (g_strchomp (*row), "\t", -1);

      if (g_strv_length (fields) == N_FIELDS
          && g_str_equal (fields[ENGINE], sw_engine_get_id (engine)))
        {
          replay (fields, engine);
          n_replayed++;
        }
    }
  g_clear_pointer (&banks, g_hash_table_unref);
  g_assert_cmpuint (n_replayed, >, 400);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/scenes/mugen", GINT_TO_POINTER (SW_ENGINE_MUGEN), test_engine);
  g_test_add_data_func ("/scenes/ikemen", GINT_TO_POINTER (SW_ENGINE_IKEMEN), test_engine);
  return g_test_run ();
}
