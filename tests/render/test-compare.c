#include "model/render/compare.h"
#include "tests/support/blocks.h"
#include "tests/support/frames.h"
#include "tests/support/scratch.h"

/* M.U.G.E.N moves a mirrored sprite by a pixel. */
#define MIRRORED "[BG mirrored]\ntype = normal\nspriteno = 0, 0\nscalestart = -1, 1\n"
#define ALIKE "[BG alike]\ntype = normal\nspriteno = 1, 0\nstart = 50, 50\n"
#define IKEMEN_ONLY                                                                                \
  "ikemenversion = 1.0\n[BG far]\ntype = normal\nspriteno = 0, 0\nstart = 0, 150\nlayerno = -1\n"
#define CURTAIN "[BG curtain]\ntype = normal\nspriteno = 2, 0\nstart = -160, -380\n"

static GArray *
compare (const char *sections, guint *n_pixels)
{
  g_autoptr (SwSpriteBank) sprites = test_blocks_new ();
  g_autoptr (SwScene) mugen = test_scene_new (SW_ENGINE_MUGEN, sprites, sections);
  g_autoptr (SwScene) ikemen = test_scene_new (SW_ENGINE_IKEMEN, sprites, sections);
  SwView view = { { 0, 0, 1 }, 320, 240 };
  g_autoptr (SwDrawList) first = sw_scene_place (mugen, 0, &view, NULL),
                         second = sw_scene_place (ikemen, 0, &view, NULL);

  return sw_compare_layers (first, second, n_pixels);
}

static void
test_lists_worst_first (void)
{
  guint n_pixels;
  g_autoptr (GArray) found = compare (IKEMEN_ONLY ALIKE MIRRORED, &n_pixels);
  const SwLayerDifference *layers = (gconstpointer)found->data;

  g_assert_cmpuint (n_pixels, ==, 1600 + 80);
  g_assert_cmpuint (found->len, ==, 2);
  g_assert_cmpuint (layers[0].layer, ==, 0);
  g_assert_cmpint (layers[0].kind, ==, SW_DIFFERS_ONLY_SECOND);
  g_assert_cmpuint (layers[1].layer, ==, 2);
  g_assert_cmpint (layers[1].kind, ==, SW_DIFFERS_PLACE);
  g_assert_cmpfloat (layers[1].shift.x, ==, -1);
  g_assert_cmpuint (layers[1].n_pixels, ==, 80);
}

static void
test_passes_over_what_is_hidden (void)
{
  guint n_pixels;
  g_autoptr (GArray) found = compare (IKEMEN_ONLY MIRRORED CURTAIN, &n_pixels);

  g_assert_cmpuint (found->len, ==, 1);
  g_assert_cmpuint (n_pixels, ==, 1600);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/compare/lists-worst-first", test_lists_worst_first);
  g_test_add_func ("/compare/passes-over-what-is-hidden", test_passes_over_what_is_hidden);
  return g_test_run ();
}
