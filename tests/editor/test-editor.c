#include "model/common/viewport.h"
#include "model/stage-editor/layer-drag.h"
#include "model/stage-editor/outline.h"
#include "model/stage-editor/picking.h"
#include "model/stage-editor/stage-form.h"
#include "tests/support/editors.h"

#define RED "[BG red]\ntype = normal\nspriteno = 0, 0\nstart = -20, 100\n"
#define RING "[BG ring]\ntype = normal\nspriteno = 1, 0\nstart = -20, 100\nmask = 1\n"

static SwSectionId
id_of (SwStageEditor *editor, const char *title)
{
  return test_section_id (sw_stage_editor_get_document (editor), title);
}

static void
test_picking (void)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (SW_ENGINE_MUGEN, RED RING);
  SwSectionId red = id_of (editor, "BG red"), ring = id_of (editor, "BG ring");
  SwPoint rim = { 143, 103 };

  g_assert_cmpuint (sw_pick_layer (editor, rim, FALSE), ==, ring);
  g_assert_cmpuint (sw_pick_layer (editor, rim, TRUE), ==, red);
  g_assert_cmpuint (sw_pick_layer (editor, (SwPoint){ 160, 120 }, FALSE), ==, red);
  g_assert_cmpuint (sw_pick_layer (editor, (SwPoint){ 10, 10 }, FALSE), ==, SW_NO_SECTION);
  sw_stage_editor_set_mark (editor, &ring, 1, SW_MARK_LOCKED, TRUE);
  g_assert_cmpuint (sw_pick_layer (editor, rim, FALSE), ==, red);
}

static void
test_drag_stays_under_pointer (void)
{
  for (SwEngine engine = 0; engine < SW_N_ENGINES; engine++)
    {
      g_autoptr (SwStageEditor) editor = test_editor_new (
          SW_ENGINE_MUGEN, "[StageInfo]\nzoffset = 200\nxscale = 0.5\n" RED "delta = 0.3, 2\n");
      SwScene *scene;

      sw_stage_editor_set_engine (editor, engine);
      sw_stage_editor_set_size (editor, 640, 480);
      sw_stage_editor_set_camera (editor, &(SwCamera){ 40, -10, 0.8 });
      sw_pick_neighbour (editor, 1);

      SwView view = sw_stage_editor_get_view (editor);
      SwPoint before = sw_scene_locate (sw_stage_editor_get_scene (editor), 0, &view, 0);
      SwLayerDrag *drag = sw_layer_drag_begin (editor, SW_DRAG_START, before, 1);

      sw_layer_drag_move (drag, (SwPoint){ before.x + 7, before.y + 7 }, SW_DRAG_PIXELS);
      sw_layer_drag_move (drag, (SwPoint){ before.x + 100, before.y - 50 }, SW_DRAG_PIXELS);
      sw_layer_drag_end (drag, TRUE);
      scene = sw_stage_editor_get_scene (editor);
      g_assert_cmpfloat_with_epsilon (sw_scene_locate (scene, 0, &view, 0).x, before.x + 100, 1);
      g_assert_cmpfloat_with_epsilon (sw_scene_locate (scene, 0, &view, 0).y, before.y - 50, 1);
    }
}

static void
test_form_on_several (void)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (SW_ENGINE_MUGEN, RED "delta = 2\n" RING);
  SwSectionId both[] = { id_of (editor, "BG red"), id_of (editor, "BG ring") };
  const SwKey *delta = sw_stage_key (SW_SECTION_LAYER, "delta");

  sw_selection_set (sw_stage_editor_get_selection (editor), both, 2);

  g_autoptr (SwForm) form = sw_stage_form_new (editor);
  g_assert_true (sw_form_read (form, delta).mixed[SW_X]);
  g_assert_false (sw_form_read (form, delta).mixed[SW_Y]);
  g_assert_false (sw_form_shows (form, sw_stage_key (SW_SECTION_LAYER, "xscale")));
  g_assert_false (sw_form_shows (form, sw_stage_key (SW_SECTION_LAYER, "angle")));

  sw_form_set_item (form, delta, SW_Y, 0.5);
  assert_document_is (sw_form_get_document (form), RED "delta = 2, 0.5\n" RING "delta = 1, 0.5\n");
  sw_form_reset (form, delta);
  assert_document_is (sw_form_get_document (form), RED RING);
}

static void
test_form_adds_settings (void)
{
  g_autoptr (SwStageEditor) editor = test_editor_new (SW_ENGINE_MUGEN, RED);

  sw_selection_set_one (sw_stage_editor_get_selection (editor),
                        SW_ABSENT_SETTINGS (SW_SECTION_INFO));

  g_autoptr (SwForm) form = sw_stage_form_new (editor);
  g_assert_false (sw_form_set_text (form, sw_stage_key (SW_SECTION_INFO, "name"), "a;b", NULL));
  assert_document_is (sw_form_get_document (form), RED);
  g_assert_true (sw_form_set_text (form, sw_stage_key (SW_SECTION_INFO, "name"), "Pier", NULL));
  assert_document_is (sw_form_get_document (form), "[Info]\nname = \"Pier\"\n\n" RED);
}

static void
test_outline (void)
{
  g_autoptr (SwStageEditor) editor
      = test_editor_new (SW_ENGINE_MUGEN, RED "layerno = 1\n" RING "[Odd]\n");
  g_autoptr (GArray) all = sw_outline_build (sw_stage_editor_get_stage (editor), "", 0, NULL);
  g_autoptr (GArray) found = sw_outline_build (sw_stage_editor_get_stage (editor), "RING", 0, NULL);
  const SwOutlineRow *rows = (SwOutlineRow *)all->data;

  g_assert_cmpuint (all->len, ==, 5);
  g_assert_cmpuint (rows[1].id, ==, id_of (editor, "BG red"));
  g_assert_cmpint (rows[2].type, ==, SW_ROW_PLAYERS);
  g_assert_cmpuint (rows[4].id, ==, SW_HEADING_UNREAD);
  g_assert_cmpuint (found->len, ==, 2);
}

static void
test_clock (void)
{
  g_autoptr (SwClock) clock = sw_clock_new ();

  sw_clock_set_playing (clock, TRUE);
  for (gint64 frame = 1; frame <= 145; frame++)
    sw_clock_advance (clock, frame * G_USEC_PER_SEC / 144);
  g_assert_cmpint (sw_clock_get_tick (clock), ==, SW_TICKS_PER_SECOND);

  sw_clock_set_loop (clock, 50, 69);
  sw_clock_set_speed (clock, 0.25);
  sw_clock_advance (clock, (gint64)289 * G_USEC_PER_SEC / 144);
  g_assert_cmpint (sw_clock_get_tick (clock), ==, 55);
}

static void
test_viewport (void)
{
  SwViewport viewport = sw_viewport_fit ((SwBox){ 0, 0, 320, 240 }, 900, 540);
  SwPoint anchor = { 200, 100 };
  SwPoint before = sw_viewport_from_widget (&viewport, anchor);

  g_assert_cmpfloat (viewport.zoom, ==, 2);
  sw_viewport_zoom_at (&viewport, sw_zoom_get_next (viewport.zoom, 1), anchor);
  g_assert_cmpfloat (viewport.zoom, ==, 3);
  g_assert_cmpfloat (sw_viewport_from_widget (&viewport, anchor).x, ==, before.x);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/editor/picking", test_picking);
  g_test_add_func ("/editor/drag-stays-under-pointer", test_drag_stays_under_pointer);
  g_test_add_func ("/editor/form-on-several", test_form_on_several);
  g_test_add_func ("/editor/form-adds-settings", test_form_adds_settings);
  g_test_add_func ("/editor/outline", test_outline);
  g_test_add_func ("/editor/clock", test_clock);
  g_test_add_func ("/editor/viewport", test_viewport);
  return g_test_run ();
}
