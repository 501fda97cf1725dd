#include "tests/support/blocks.h"
#include "tests/support/documents.h"
#include "tests/support/frames.h"
#include "tests/support/scratch.h"

static const SwView plain_view = { { 0, 0, 1 }, 320, 240 };

static void
test_hits_and_cover (void)
{
  g_autoptr (SwSpriteBank) sprites = test_blocks_new ();

  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      g_autoptr (SwScene) scene
          = test_scene_new (engine, sprites,
                            "[BG ring]\ntype = normal\nspriteno = 1, 0\nmask = 1\n"
                            "[BG glow]\ntype = normal\nspriteno = 0, 0\ntrans = add\n");
      g_autoptr (SwDrawList) list = sw_scene_place (scene, 0, &plain_view, NULL);
      guint8 cover[40] = { 0 };

      g_assert_true (sw_draw_item_hits (&list->items[0], (SwPoint){ 162.5, 20 }));
      g_assert_false (sw_draw_item_hits (&list->items[0], (SwPoint){ 180, 20 }));
      g_assert_false (sw_draw_item_hits (&list->items[0], (SwPoint){ 1e30, 20 }));
      g_assert_true (sw_draw_item_hits (&list->items[1], (SwPoint){ 180, 20 }));

      for (guint i = 0; i < list->n_items; i++)
        sw_draw_item_add_cover (&list->items[i], 20, 160, 200, cover);
      g_assert_cmpuint (cover[9], ==, 255);
      g_assert_cmpuint (cover[10], ==, 0);
    }
}

static void
test_tiles_go_on_beyond_the_screen (void)
{
  g_autoptr (SwSpriteBank) sprites = test_blocks_new ();

  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      g_autoptr (SwScene) scene = test_scene_new (
          engine, sprites, "[BG a]\ntype = normal\nspriteno = 0, 0\ntile = 1, 0\n");
      g_autoptr (cairo_surface_t) frame = test_frame_draw (
          sw_scene_place (scene, 0, &plain_view, &(cairo_rectangle_int_t){ -500, 0, 1400, 1 }));

      g_assert_cmphex (test_frame_get (frame, 0, 0), ==, 0xff0000);
      g_assert_cmphex (test_frame_get (frame, 1399, 0), ==, 0xff0000);
    }
}

static void
test_drag_scale_matches_outline (void)
{
  g_autoptr (SwSpriteBank) sprites = test_blocks_new ();
  SwView view = { { 11, -7, 0.8 }, 640, 480 };

  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      SwPoint corners[2][4], scale;

      for (int start = 0; start < 2; start++)
        {
          g_autofree char *text = g_strdup_printf (
              "[StageInfo]\nxscale = 0.5\nyscale = 0.75\n[BG a]\ntype = parallax\nspriteno = 0, 0\n"
              "xscale = 1, 2\nzoomdelta = 0.5\nstart = %d, %d\n",
              start, start);
          g_autoptr (SwScene) scene = test_scene_new (engine, sprites, text);
          g_autoptr (SwDrawList) list = sw_scene_place (scene, 0, &view, NULL);

          sw_draw_item_get_outline (list->items, corners[start]);
          scale = sw_scene_get_drag_scale (scene, 0, &view, 0, corners[start][3]);
        }
      g_assert_cmpfloat_with_epsilon (scale.x, corners[1][3].x - corners[0][3].x, 1e-6);
      g_assert_cmpfloat_with_epsilon (scale.y, corners[1][3].y - corners[0][3].y, 1e-6);
    }
}

static void
test_player_stands_on_the_floor (void)
{
  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      g_autoptr (SwScene) scene
          = test_scene_new (engine, NULL, "[StageInfo]\nzoffset = 200\n[Camera]\nzoomout = 0.5\n");
      SwPoint scale,
          feet = sw_scene_locate_player (scene, 0, &(SwView){ { 10, -20, 0.5 }, 640, 480 },
                                         (SwPoint){ 70, 0 }, &scale);

      g_assert_cmpfloat (feet.x, ==, 380);
      g_assert_cmpfloat (feet.y, ==, 420);
      g_assert_cmpfloat (scale.x, ==, 1);
    }
}

static void
test_reach (void)
{
  const char *text = "[Camera]\nboundleft = -100\nboundright = 100\nboundhigh = -50\nzoomout = "
                     "0.5\nverticalfollow = 0\n";
  const double tops[] = { [SW_ENGINE_MUGEN] = -50, [SW_ENGINE_IKEMEN] = 0 };

  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      g_autoptr (SwStage) stage = test_stage_new (engine, text);
      SwBox reach = sw_stage_get_reach (stage, &plain_view);
      double widest, closest;

      sw_stage_get_zoom_range (stage, &widest, &closest);
      g_assert_cmpfloat (widest, ==, 0.5);
      g_assert_cmpfloat (closest, ==, 1);
      g_assert_cmpfloat (reach.left, ==, -260);
      g_assert_cmpfloat (reach.top, ==, tops[engine]);
    }
}

static void
test_auto_zoom_stops_at_the_art (void)
{
  g_autoptr (SwStage) stage = test_stage_new (
      SW_ENGINE_IKEMEN,
      "[Camera]\nautozoom = 1\nboundleft = -40\nboundright = 40\nboundhigh = -240\n");
  double widest, closest;

  sw_stage_get_zoom_range (stage, &widest, &closest);
  g_assert_cmpfloat_with_epsilon (widest, 0.8, 1e-9);
  g_assert_cmpfloat_with_epsilon (
      sw_stage_get_reach (stage, &(SwView){ { 0, 0, widest }, 320, 240 }).right, 0, 1e-9);
}

static void
test_absurd_start_view (void)
{
  g_autoptr (SwStage) stage = test_stage_new (
      SW_ENGINE_MUGEN, "[StageInfo]\nlocalcoord = 2147483647, -5\n[Camera]\nstartzoom = 0\n");
  SwView view = sw_stage_get_start_view (stage);

  g_assert_cmpint (view.width, ==, SW_MAX_VIEW_SIZE);
  g_assert_cmpint (view.height, ==, 1);
  g_assert_cmpfloat (view.camera.zoom, ==, 1);
}

static void
test_ikemen_links (void)
{
  g_autoptr (SwScene) scene = test_scene_new (
      SW_ENGINE_IKEMEN, NULL,
      "[StageInfo]\nzoffset = 200\nzoffsetlink = 1\n"
      "[BG a]\ntype = dummy\nstart = 0, 10\nvelocity = 2, 2\n"
      "[BG b]\ntype = dummy\nid = 1\npositionlink = 1\nstart = 0, 5\nvelocity = , 3\n");

  g_assert_cmpfloat (sw_scene_locate_player (scene, 0, &plain_view, (SwPoint){ 0 }, NULL).y, ==,
                     215);
  g_assert_cmpfloat (sw_scene_seek (scene, 0)[1].velocity[SW_X], ==, 2);
  g_assert_cmpfloat (sw_scene_seek (scene, 0)[1].velocity[SW_Y], ==, 3);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/placement/hits-and-cover", test_hits_and_cover);
  g_test_add_func ("/placement/tiles-go-on-beyond-the-screen", test_tiles_go_on_beyond_the_screen);
  g_test_add_func ("/placement/drag-scale-matches-outline", test_drag_scale_matches_outline);
  g_test_add_func ("/placement/player-stands-on-the-floor", test_player_stands_on_the_floor);
  g_test_add_func ("/placement/reach", test_reach);
  g_test_add_func ("/placement/auto-zoom-stops-at-the-art", test_auto_zoom_stops_at_the_art);
  g_test_add_func ("/placement/absurd-start-view", test_absurd_start_view);
  g_test_add_func ("/placement/ikemen-links", test_ikemen_links);
  return g_test_run ();
}
