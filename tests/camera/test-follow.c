#include "model/stage-editor/camera/walk.h"
#include "model/stage/coverage.h"
#include "tests/support/editors.h"
#include "tests/support/scratch.h"

#define STAGE                                                                                      \
  "[StageInfo]\nzoffset = 200\n[Camera]\nboundleft = -300\nboundright = 300\nboundhigh = -200\n"   \
  "tension = 50\n"
#define ZOOMING "zoomout = 0.5\n"

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon (a, b, 1e-4)

static SwCamera
follow (SwEngine engine, const char *text, SwPoint first, SwPoint second, guint ticks)
{
  g_autoptr (SwStage) stage = test_stage_new (engine, text);
  SwView view = sw_stage_get_start_view (stage);

  while (ticks-- > 0)
    view.camera = sw_follow_players (stage, &view, (SwPoint[]){ first, second });
  return view.camera;
}

static SwCamera
follow_across (const char *text, double first, double second)
{
  return follow (SW_ENGINE_MUGEN, text, (SwPoint){ first }, (SwPoint){ second }, 1);
}

static void
test_across (void)
{
  assert_near (follow_across (STAGE, -110, 110).x, 0);
  assert_near (follow_across (STAGE, 130, 0).x, 20);
  assert_near (follow_across (STAGE, -130, 0).x, -20);
  assert_near (follow_across (STAGE, -100, 160).x, 30);
  assert_near (follow_across (STAGE, 440, 400).x, 300);
}

static void
test_zoom (void)
{
  assert_near (follow_across (STAGE ZOOMING, -50, 50).zoom, 1);
  assert_near (follow_across (STAGE ZOOMING, -100, 200).zoom, 0.8);
  assert_near (follow_across (STAGE ZOOMING, -100, 200).x, 50);
  assert_near (follow_across (STAGE ZOOMING, -300, 320).zoom, 0.5);
  assert_near (follow_across (STAGE ZOOMING, -300, 320).x, 10);

  /* The stage ends at 620. A close camera passes the bound, and keeps no room beyond that edge. */
  assert_near (follow_across (STAGE ZOOMING, 350, 605).zoom, 1);
  assert_near (follow_across (STAGE ZOOMING, 350, 605).x, 460);
}

static void
test_up (void)
{
  const char *text = STAGE "verticalfollow = 0.5\nfloortension = 20\nboundlow = 4\n";
  SwPoint standing = { 0 }, jumping = { 0, -100 };
  double first = follow (SW_ENGINE_MUGEN, text, standing, jumping, 1).y;

  g_assert_true (first < 0 && first > -40);
  assert_near (follow (SW_ENGINE_MUGEN, text, standing, jumping, 60).y, -40);
  assert_near (follow (SW_ENGINE_MUGEN, text, standing, standing, 60).y, 4);
  assert_near (follow (SW_ENGINE_MUGEN, text, standing, (SwPoint){ 0, -900 }, 60).y, -200);
}

static void
test_vertical_tension (void)
{
  const char *text = STAGE ZOOMING "tensionhigh = 80\ntensionlow = 20\n";
  SwPoint standing = { 0 };

  assert_near (follow (SW_ENGINE_MUGEN, text, standing, (SwPoint){ 0, -130 }, 1).y, -10);
  assert_near (follow (SW_ENGINE_MUGEN, text, standing, (SwPoint){ 0, -200 }, 1).zoom, 0.8);
  assert_near (follow (SW_ENGINE_MUGEN, text, standing, (SwPoint){ 0, -500 }, 1).y, -180);
}

static void
test_ikemen_keeps_to_its_reach (void)
{
  const char *text = STAGE "autozoom = 1\n";

  assert_near (follow (SW_ENGINE_IKEMEN, text, (SwPoint){ -150 }, (SwPoint){ 150 }, 1).zoom, 0.8);
  assert_near (follow (SW_ENGINE_MUGEN, text, (SwPoint){ -150 }, (SwPoint){ 150 }, 1).zoom, 1);
}

/* The map agrees with where the engine draws a player, on any screen. */
static void
test_map (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor
      = test_editor_new (engine, STAGE ZOOMING "zoomanchor = bottom\n");
  SwView view = { { 40, -30, 0.75 }, 1280, 720 };
  SwPoint drawn = sw_scene_locate_player (sw_stage_editor_get_scene (editor), 0, &view,
                                          (SwPoint){ 70, -10 }, NULL);
  SwPoint on_map = sw_view_to_map (sw_stage_editor_get_stage (editor), &view, drawn);

  assert_near (on_map.x, 70);
  assert_near (on_map.y, 190);
}

static void
test_widest_coverage (SwEngine engine)
{
  g_autoptr (SwStage) stage = test_stage_new (engine, STAGE);
  SwView view = sw_stage_get_start_view (stage);
  SwBox edges = sw_view_get_widest_coverage (stage, &view);

  assert_near (edges.right - edges.left, 920);
  assert_near (edges.bottom - edges.top, 440);
}

static void
walk_until_rest (SwWalk *walk, const SwStage *stage, SwView *view, SwWalkInput first,
                 SwWalkInput second)
{
  for (guint tick = 0; sw_walk_play_tick (walk, stage, view, (SwWalkInput[]){ first, second });
       tick++)
    g_assert_cmpuint (tick, <, 2000);
}

static void
test_walk (SwEngine engine)
{
  g_autoptr (SwStage) stage
      = test_stage_new (engine, STAGE ZOOMING "[PlayerInfo]\nleftbound = -90\n");
  SwView view = sw_stage_get_start_view (stage);
  SwWalk walk = sw_walk_start (stage);
  SwWalkInput idle = { 0 }, right = { 1 }, left = { -1 };

  /* The other fighter holds the camera back, so the screen's margins stop the walker. */
  walk_until_rest (&walk, stage, &view, idle, right);
  g_assert_cmpfloat_with_epsilon (walk.fighters[1].at.x, -70 + 640 - 2 * 15, 0.01);
  assert_near (view.camera.zoom, 0.5);
  walk_until_rest (&walk, stage, &view, right, right);
  assert_near (walk.fighters[0].at.x, 620 - 15);
  assert_near (view.camera.zoom, 1);
  walk_until_rest (&walk, stage, &view, left, left);
  assert_near (walk.fighters[0].at.x, -90);

  walk_until_rest (&walk, stage, &view,
                   (SwWalkInput){ .is_carried = TRUE, .carried_to = { 200, -100 } }, idle);
  assert_near (walk.fighters[0].at.x, 200);
  g_assert_cmpfloat (view.camera.y, <, 0);
  walk_until_rest (&walk, stage, &view, idle, idle);
  g_assert_cmpint (walk.fighters[0].facing, ==, -1);
  assert_near (view.camera.y, 0);

  sw_walk_play_tick (&walk, stage, &view, (SwWalkInput[]){ idle, { .jumps = TRUE } });
  g_assert_cmpfloat (walk.fighters[1].at.y, <, 0);
  walk_until_rest (&walk, stage, &view, idle, idle);
  assert_near (walk.fighters[1].at.y, 0);
}

static void
test_size_shadow_and_reflection (void)
{
  g_autoptr (SwStage) stage = test_stage_new (
      SW_ENGINE_MUGEN,
      "[StageInfo]\nlocalcoord = 1280, 720\nhires = 1\n[Reflection]\nintensity = 64\n"
      "[Shadow]\nyscale = -0.25\nxshear = 0.5\nfade.range = -200, -100\n");
  SwFighter fighter = { { 30, -125 }, 1 };
  SwCast shadow = sw_fighter_cast (&fighter, &stage->shadow);
  SwCast reflection = sw_fighter_cast (&fighter, &stage->reflection);
  SwPoint cast = { 30, -200 }, mirrored = cast;

  assert_near (sw_fighter_get_box (stage, &fighter).top, -525);
  cairo_matrix_transform_point (&shadow.matrix, &cast.x, &cast.y);
  assert_near (cast.x, -70);
  assert_near (cast.y, -50);
  assert_near (shadow.opacity, 0.5 * 0.75);
  cairo_matrix_transform_point (&reflection.matrix, &mirrored.x, &mirrored.y);
  assert_near (mirrored.x, 30);
  assert_near (mirrored.y, 200);
  assert_near (reflection.opacity, 0.25);

  /* cairo cannot draw through a flat matrix. */
  stage->shadow.scale[SW_Y] = 0;
  assert_near (sw_fighter_cast (&fighter, &stage->shadow).opacity, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/follow/across", test_across);
  g_test_add_func ("/follow/zoom", test_zoom);
  g_test_add_func ("/follow/up", test_up);
  g_test_add_func ("/follow/vertical-tension", test_vertical_tension);
  g_test_add_func ("/follow/ikemen-keeps-to-its-reach", test_ikemen_keeps_to_its_reach);
  test_add_for_engines ("/follow/map", test_map);
  test_add_for_engines ("/follow/widest-coverage", test_widest_coverage);
  test_add_for_engines ("/follow/walk", test_walk);
  g_test_add_func ("/follow/size-shadow-and-reflection", test_size_shadow_and_reflection);
  return g_test_run ();
}
