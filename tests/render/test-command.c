#include <json-glib/json-glib.h>

#include "io/stage-export.h"
#include "tests/support/blocks.h"
#include "tests/support/frames.h"
#include "tests/support/scratch.h"

#define MOVING "[BG red]\ntype = normal\nspriteno = 0, 0\nvelocity = 1, 0\n"

static void
test_frame (void)
{
  g_autofree char *stage = test_blocks_write_stage (MOVING), *out = test_path ("out.png");
  g_auto (TestRun) run
      = test_run ("render", stage, "-o", out, "--tick=9", "--camera=-20,0", "--size=640x480", NULL);
  g_autoptr (cairo_surface_t) frame = cairo_image_surface_create_from_png (out);

  g_assert_cmpint (run.status, ==, 0);
  g_assert_cmpstr (run.err, ==, "");
  g_assert_cmphex (test_frame_get (frame, 379, 5), ==, 0);
  g_assert_cmphex (test_frame_get (frame, 380, 5), ==, 0xff0000);
}

static void
test_animation (void)
{
  g_autofree char *stage = test_blocks_write_stage (MOVING), *out = test_path ("out.gif");
  g_auto (TestRun) run = test_run ("render", stage, "-o", out, "--ticks=10..15", NULL);
  g_autofree char *bytes = test_read_file (out);

  g_assert_cmpint (run.status, ==, 0);
  g_assert_true (g_str_has_prefix (bytes, "GIF89a"));
}

static void
cancel (double fraction, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

static void
test_cancel_keeps_file (void)
{
  g_autofree char *out = test_write_file ("out.gif", "older");
  g_autoptr (SwScene) scene = test_scene_new (SW_ENGINE_MUGEN, NULL, MOVING);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  SwStageExport export = { scene, { { 0, 0, 1 }, 32, 24 }, 0, 99 };
  SwProgress progress = { cancellable, cancel, cancellable };
  g_autoptr (GError) error = NULL;

  g_assert_false (sw_stage_export_gif (&export, out, &progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_autofree char *kept = test_read_file (out);
  g_assert_cmpstr (kept, ==, "older");
}

static void
test_missing_art_still_renders (void)
{
  g_autofree char *lacking
      = test_blocks_write_stage (MOVING "[BG lost]\ntype = normal\nspriteno = 7, 7\n");
  g_autofree char *bare = test_write_file ("bare.def", "[BGdef]\nspr = gone.sff\n" MOVING),
                  *out = test_path ("out.png");
  g_auto (TestRun) sprite = test_run ("render", lacking, "-o", out, NULL);
  g_auto (TestRun) file = test_run ("render", bare, "-o", out, NULL);

  g_assert_cmpint (sprite.status, ==, 0);
  g_assert_nonnull (strstr (sprite.err, "blocks.def:13: Sprite 7, 7"));
  g_assert_cmpint (file.status, ==, 0);
  g_assert_nonnull (strstr (file.err, "bare.def:2: "));
}

static void
test_bad_options (void)
{
  static const char *const options[] = {
    "--size=0x10",       "--size=8193x10",   "--size=big",     "--tick=-1",  "--tick=1.5",
    "--tick=9999999999", "--zoom=0",         "--zoom=nan",     "--camera=1", "--camera=a,b",
    "--ticks=5..1",      "--ticks=0..36000", "--engine=other",
  };
  g_autofree char *stage = test_blocks_write_stage (MOVING), *out = test_path ("out.gif");

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_auto (TestRun) run = test_run ("render", stage, "-o", out, options[i], NULL);

      g_assert_cmpint (run.status, ==, 2);
      g_assert_nonnull (strstr (run.err, strchr (options[i], '=') + 1));
      g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));
    }
}

static void
test_output_is_a_picture (void)
{
  g_autofree char *stage = test_blocks_write_stage (MOVING);
  g_auto (TestRun) run = test_run ("render", stage, "-o", stage, NULL);
  g_autofree char *kept = test_read_file (stage);

  g_assert_cmpint (run.status, ==, 2);
  g_assert_true (g_str_has_suffix (kept, MOVING));
}

static void
test_bench (void)
{
  static const char *const names[]
      = { "load_ms", "frame_ms", "frame_p99_ms", "seek_cold_ms", "seek_ms", "edit_ms" };
  g_autofree char *stage = test_blocks_write_stage (MOVING);
  g_auto (TestRun) run = test_run ("bench", stage, "--size=64x48", "--json", NULL);
  g_autoptr (JsonNode) root = json_from_string (run.out, NULL);
  g_autofree char *kept = test_read_file (stage);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_true (json_object_has_member (json_node_get_object (root), names[i]));
  g_assert_true (g_str_has_suffix (kept, MOVING));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/render/frame", test_frame);
  g_test_add_func ("/render/animation", test_animation);
  g_test_add_func ("/render/cancel-keeps-file", test_cancel_keeps_file);
  g_test_add_func ("/render/missing-art-still-renders", test_missing_art_still_renders);
  g_test_add_func ("/render/bad-options", test_bad_options);
  g_test_add_func ("/render/output-is-a-picture", test_output_is_a_picture);
  g_test_add_func ("/bench/figures", test_bench);
  return g_test_run ();
}
