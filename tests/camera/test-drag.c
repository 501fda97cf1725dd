#include "model/stage-editor/camera/gizmo-drag.h"
#include "tests/support/editors.h"
#include "tests/support/scratch.h"

#define CAMERA                                                                                     \
  "[Camera]\nboundleft = -100 ; far\nboundright=120\nboundhigh = -60\nboundlow = 10\n"             \
  "zoomout = .8\nzoomin = 1.25\nfloortension = 40\n"
#define REST                                                                                       \
  "[PlayerInfo]\np1starty = -50\np2starty = -50\nleftbound = -200\nrightbound = 200\n"             \
  "[Bound]\nscreenleft = 15\n[StageInfo]\nzoffset = 200\n"

#define LINKED_FLOOR "zoffsetlink = 1\n[BGdef]\n[BG]\ntype = dummy\nid = 1\nstart = 0, -60\n"

static SwPoint
find_handle (SwStageEditor *editor, SwGizmoId id)
{
  SwGizmoShape shape;

  sw_gizmo_locate (editor, id, &shape);
  return shape.handle;
}

static void
drag_by (SwStageEditor *editor, SwGizmoId id, double x, double y, gboolean mirrored)
{
  SwGizmoDrag *drag = sw_gizmo_drag_begin (editor, id);

  sw_gizmo_drag_move (drag, (SwPoint){ -x, -y }, !mirrored);
  sw_gizmo_drag_move (drag, (SwPoint){ x, y }, mirrored);
  sw_gizmo_drag_end (drag, TRUE);
}

static void
assert_stays_under_pointer (SwStageEditor *editor, SwGizmoId id)
{
  SwDocument *document = sw_stage_editor_get_document (editor);
  const SwGizmo *gizmo = sw_gizmo_get (id);
  SwPoint before = find_handle (editor, id);
  SwGizmoDrag *drag = sw_gizmo_drag_begin (editor, id);

  /* A hundredth of zoom is 1.3 units at most here. */
  sw_gizmo_drag_move (drag, (SwPoint){ 9, -7 }, FALSE);
  if (gizmo->keys[SW_X])
    g_assert_cmpfloat_with_epsilon (find_handle (editor, id).x, before.x + 9, 1.3);
  if (gizmo->keys[SW_Y])
    g_assert_cmpfloat_with_epsilon (find_handle (editor, id).y, before.y - 7, 0.5);
  sw_gizmo_drag_end (drag, TRUE);

  g_assert_true (sw_document_undo (document));
  g_assert_false (sw_document_is_modified (document));
}

static void
test_every_gizmo (SwEngine engine)
{
  static const char *const stages[] = {
    CAMERA REST,
    CAMERA "tensionhigh = 30\ntensionlow = 20\n" REST "localcoord = 320, 180\nhires = 1\n",
    CAMERA REST LINKED_FLOOR,
  };
  guint tried = 0;

  for (guint i = 0; i < G_N_ELEMENTS (stages); i++)
    for (SwGizmoId id = 0; id < SW_N_GIZMOS; id++)
      {
        g_autoptr (SwStageEditor) editor = test_editor_new (engine, stages[i]);
        SwGizmoShape shape;

        sw_stage_editor_set_size (editor, i ? 640 : 0, 480);
        sw_stage_editor_set_camera (editor, &(SwCamera){ 30, -20, 1.1 });
        if (!sw_gizmo_locate (editor, id, &shape))
          continue;
        assert_stays_under_pointer (editor, id);
        tried |= SW_BIT (id);
      }
  g_assert_cmphex (tried, ==, SW_BIT (SW_N_GIZMOS) - 1);
}

static void
test_bound_shows_its_view (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (engine, CAMERA REST);
  SwGizmoDrag *drag = sw_gizmo_drag_begin (editor, SW_GIZMO_BOUND_LEFT);

  sw_gizmo_drag_move (drag, (SwPoint){ -30, 99 }, FALSE);
  assert_editor_has (editor, "boundleft = -130 ; far\nboundright=120\nboundhigh = -60\n");

  SwView view = sw_stage_editor_get_view (editor);
  g_assert_cmpfloat_with_epsilon (view.camera.x, -130, 1e-3);
  g_assert_cmpfloat_with_epsilon (view.camera.zoom, 0.8, 1e-6);
  g_assert_cmpfloat_with_epsilon (find_handle (editor, SW_GIZMO_BOUND_LEFT).x, -330, 1e-3);

  sw_gizmo_drag_end (drag, FALSE);
  assert_editor_is (editor, CAMERA REST);
  g_assert_cmpfloat (sw_stage_editor_get_view (editor).camera.x, ==, 0);
}

static void
test_twins_and_ranges (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (engine, CAMERA REST);

  drag_by (editor, SW_GIZMO_BOUND_RIGHT, 30, 0, TRUE);
  assert_editor_has (editor, "boundleft = -150 ; far\nboundright=150\n");
  drag_by (editor, SW_GIZMO_MARGIN_LEFT, 5, 0, TRUE);
  assert_editor_has (editor, "screenleft = 20\nscreenright = 20\n");
  drag_by (editor, SW_GIZMO_START, 999, -999, FALSE);
  assert_editor_has (editor, "startx = 190\nstarty = -60\n");
  g_assert_cmpfloat (sw_stage_editor_get_view (editor).camera.x, ==, 190);
  drag_by (editor, SW_GIZMO_TOP_LEFT, 999, 999, FALSE);
  assert_editor_has (editor, "boundleft = 0 ; far\nboundright=150\nboundhigh = 0\n");
  drag_by (editor, SW_GIZMO_ZOOM_IN, 32, 0, FALSE);
  assert_editor_has (editor, "zoomout = .8\nzoomin = 1\n");
  drag_by (editor, SW_GIZMO_ZOOM_OUT, 9999, 0, FALSE);
  assert_editor_has (editor, "zoomout = 1\nzoomin = 1\n");
  drag_by (editor, SW_GIZMO_PLAYER_1, 0, 45, FALSE);
  assert_editor_has (editor, "p1starty = 0\n");
}

static void
test_absent_sections_are_added (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (engine, "[Info]\n\n[BGdef]\n");

  drag_by (editor, SW_GIZMO_TENSION_LEFT, 0, 50, FALSE);
  assert_editor_is (editor, "[Info]\n\n[BGdef]\n");
  drag_by (editor, SW_GIZMO_PLAYER_2, 10, 0, TRUE);
  sw_gizmo_turn_player (editor, SW_GIZMO_PLAYER_2);
  sw_gizmo_nudge (editor, SW_GIZMO_ZOOM_OUT, -10, 0);
  assert_editor_is (editor,
                    "[Info]\n\n[Camera]\nzoomout = 0.9\n\n"
                    "[PlayerInfo]\np2startx = 80\np1startx = -80\np2facing = 1\n\n[BGdef]\n");
}

static void
test_absurd_settings (SwEngine engine)
{
  for (SwGizmoId id = 0; id < SW_N_GIZMOS; id++)
    {
      g_autoptr (SwStageEditor) editor = test_editor_new (
          engine, "[Camera]\nboundleft = 99999999999\nboundright = -2147483648\nboundhigh = 9\n"
                  "zoomout = -1\nzoomin = 0\nstartzoom = 1e30\ntension = -5\n"
                  "[StageInfo]\nlocalcoord = 0, -1\nzoffset = 2147483647\n");

      drag_by (editor, id, 5, -5, TRUE);
      g_assert_true (isfinite (find_handle (editor, id).x + find_handle (editor, id).y));
    }
}

static void
test_linked_floor_stays_on_the_map (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (engine, CAMERA REST LINKED_FLOOR);

  g_assert_cmpfloat_with_epsilon (find_handle (editor, SW_GIZMO_FLOOR).y, 140, 0.5);
  sw_stage_editor_set_camera (editor, &(SwCamera){ 30, 0, 0.8 });
  g_assert_cmpfloat_with_epsilon (find_handle (editor, SW_GIZMO_FLOOR).y, 140, 0.5);
}

static void
test_start_on_a_larger_screen (SwEngine engine)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (engine, CAMERA "startx = 40\n" REST);
  double start = engine == SW_ENGINE_MUGEN ? 20 : 40;

  sw_stage_editor_set_size (editor, 640, 480);
  g_assert_cmpfloat (sw_stage_editor_get_view (editor).camera.x, ==, start);
  drag_by (editor, SW_GIZMO_START, 10, 0, FALSE);
  g_assert_cmpfloat (sw_stage_editor_get_view (editor).camera.x, ==, start + 10);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_for_engines ("/gizmos/every-gizmo", test_every_gizmo);
  test_add_for_engines ("/gizmos/bound-shows-its-view", test_bound_shows_its_view);
  test_add_for_engines ("/gizmos/twins-and-ranges", test_twins_and_ranges);
  test_add_for_engines ("/gizmos/absent-sections-are-added", test_absent_sections_are_added);
  test_add_for_engines ("/gizmos/absurd-settings", test_absurd_settings);
  test_add_for_engines ("/gizmos/linked-floor", test_linked_floor_stays_on_the_map);
  test_add_for_engines ("/gizmos/start-on-a-larger-screen", test_start_on_a_larger_screen);
  return g_test_run ();
}
