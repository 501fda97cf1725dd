#include "app/calibration/calibration-page.h"
#include "model/calibration/check.h"
#include "model/common/problem-list.h"
#include "tests/support/blocks.h"
#include "tests/support/stage-window.h"
#include "widgets/common/problem-rows.h"
#include "widgets/stage/timeline/dope-sheet.h"

#define BACKDROP "[BG sky]\ntype = normal\nspriteno = 2, 0\nstart = -320, -200\n"

static const SwProblem *
find_problem (SwWindow *window, const char *id)
{
  SwPage *page = sw_window_get_page (window);
  GPtrArray *problems = sw_problem_list_get (
      SW_IS_STAGE_PAGE (page)
          ? sw_stage_editor_get_problems (get_panes (window)->editor)
          : sw_calibrator_get_problems (
              sw_calibration_page_get_panes (SW_CALIBRATION_PAGE (page))->calibrator));

  for (guint i = 0; i < problems->len; i++)
    if (g_str_equal (((const SwProblem *)problems->pdata[i])->id, id))
      return problems->pdata[i];
  return NULL;
}

/* With the keyboard, as a user would. */
static void
go_to_problem (SwWindow *window, const char *id)
{
  test_wait_until (find_problem (window, id));
  test_press ("F8");

  SwProblemRows *rows = SW_PROBLEM_ROWS (test_find (window, "Problem list"));
  for (int left = sw_problem_rows_count (rows);
       !g_str_equal (sw_problem_rows_get (rows, sw_problem_rows_get_selected (rows))->id, id);
       left--)
    {
      g_assert_cmpint (left, >, 0);
      test_press ("F8");
    }
}

static gboolean
search_says (SwWindow *window, const char *words)
{
  GtkWidget *bar = gtk_widget_get_parent (test_find (window, "Check"));
  g_autoptr (GList) parts = gtk_container_get_children (GTK_CONTAINER (bar));
  g_autoptr (GList) search = gtk_container_get_children (parts->data);

  return strstr (gtk_label_get_text (search->data), words) != NULL;
}

static SwWindow *
open_blocks (const char *sections)
{
  g_autofree char *path = test_blocks_write_stage (sections);
  SwWindow *window = test_window_open (path);

  /* Ikemen GO asks for no other sections. */
  sw_stage_editor_set_engine (get_panes (window)->editor, SW_ENGINE_IKEMEN);
  test_wait_until (find_problem (window, "sprites-unused")
                   && !find_problem (window, "section-missing"));
  return window;
}

static void
test_previewed_fix (void)
{
  SwWindow *window
      = open_blocks (BACKDROP "[BG red]\ntype = normal\nspriteno = 0, 0\nlayerno = 7\n");
  SwDocument *document = test_window_get_document (window);
  GtkWidget *canvas = test_find (window, "Canvas");

  go_to_problem (window, "layerno");
  g_assert_cmpuint (sw_stage_editor_get_current_layer (get_panes (window)->editor)->section->id, ==,
                    test_section_id (document, "BG red"));

  test_press ("ctrl+period");
  g_assert_cmphex (test_get_pixel (canvas, on_canvas (window, 180, 20)), ==, 0xff0000);
  test_press ("ctrl+s");
  g_assert_false (sw_document_is_in_transaction (document));
  g_assert_cmphex (test_get_pixel (canvas, on_canvas (window, 180, 20)), ==, 0x0000ff);
  g_assert_null (sw_document_get_undo_label (document));

  test_press ("ctrl+period");
  test_press ("Return");
  g_assert_cmpstr (sw_document_get_undo_label (document), ==, "Set layerno to 1");
  test_wait_until (!find_problem (window, "layerno"));
  assert_saved_has (window, "layerno = 1\n");

  test_press ("ctrl+z");
  go_to_problem (window, "layerno");
  test_press ("ctrl+period");
  test_window_close (window);
}

static void
test_safe_fixes (void)
{
  SwWindow *window = open_blocks (BACKDROP "delta = 1 , 0\ntrans =\nveloctiy = 1\n");

  go_to_problem (window, "trans-empty");
  test_click (test_find (window, "Apply Safe Fixes…"));
  test_click (test_find (window, "Apply"));
  assert_saved_has (window, "delta = 1 , 0\n;trans =\nveloctiy = 1\n");
  test_press ("ctrl+z");
  g_assert_null (sw_document_get_undo_label (test_window_get_document (window)));
  test_window_close (window);
}

static void
answer_fit (SwWindow *window, const char *button)
{
  test_wait_until (test_try_find (window, button));
  g_assert_false (sw_document_is_modified (test_window_get_document (window)));
  test_click (test_find (window, button));
}

#define ON_PLANE(name) "[BG " name "]\ntype = normal\nspriteno = 0, 0\nlayerno = 7\n"

static void
test_fix_for_kind (void)
{
  SwWindow *window
      = open_blocks (BACKDROP ON_PLANE ("a") "veloctiy = 1\n" ON_PLANE ("b") ON_PLANE ("c"));
  SwDocument *document = test_window_get_document (window);

  test_wait_until (find_problem (window, "layerno"));
  test_press ("ctrl+shift+m");

  GtkWidget *rows = test_find (window, "Problem list");
  GtkTreeModel *model = gtk_tree_view_get_model (GTK_TREE_VIEW (rows));
  int n_folded = gtk_tree_model_iter_n_children (model, NULL), first;

  g_assert_cmpint (n_folded, ==, sw_problem_rows_count (SW_PROBLEM_ROWS (rows)) - 2);
  test_click_at (rows, (SwPoint){ 100, 8 });
  g_assert_cmpint (sw_problem_rows_get_selected_kind (SW_PROBLEM_ROWS (rows), &first), ==, 3);
  g_assert_cmpint (gtk_tree_model_iter_n_children (model, NULL), ==, n_folded + 3);
  test_press ("Down Down Left");
  g_assert_cmpint (gtk_tree_model_iter_n_children (model, NULL), ==, n_folded);

  test_click (test_find (window, "Fix All of This Kind…"));
  test_press ("Return");
  test_wait_until (!find_problem (window, "layerno"));
  assert_saved_has (window, "layerno = 1\nveloctiy = 1\n");
  test_press ("ctrl+z");
  g_assert_null (sw_document_get_undo_label (document));
  test_window_close (window);
}

static void
test_opening_moves_nothing (void)
{
  SwWindow *window = open_blocks ("[Camera]\nboundleft = -190\n" BACKDROP);
  SwStageEditor *editor = get_panes (window)->editor;

  test_wait_until (find_problem (window, "hole"));
  sw_clock_seek (sw_stage_editor_get_clock (editor), 5);
  test_press ("ctrl+shift+m");
  g_assert_true (gtk_widget_has_focus (test_find (window, "Problem list")));
  g_assert_cmpint (sw_stage_editor_get_tick (editor), ==, 5);
  g_assert_cmpfloat (sw_stage_editor_get_view (editor).camera.x, ==, 0);
  g_assert_cmpuint (sw_selection_get_current (sw_stage_editor_get_selection (editor)), ==,
                    SW_NO_SECTION);

  test_press ("Down");
  g_assert_cmpfloat (sw_stage_editor_get_view (editor).camera.x, ==, -190);
  test_window_close (window);
}

static void
test_hole_and_fit (void)
{
  SwWindow *window = open_blocks ("[Camera]\nboundleft = -190\nboundright = 10\n" BACKDROP);
  const SwStagePanes *panes = get_panes (window);

  go_to_problem (window, "hole");
  g_assert_cmpfloat (sw_stage_editor_get_view (panes->editor).camera.x, ==, -190);
  g_assert_cmphex (test_get_pixel (GTK_WIDGET (panes->canvas), on_canvas (window, 15, 100)) >> 16,
                   >, 0xc0);

  test_click (test_find (window, "Fit Bounds"));
  answer_fit (window, "Keep Bounds");
  g_assert_false (sw_document_is_modified (test_window_get_document (window)));

  sw_action_set_run (panes->actions, "fit-bounds");
  answer_fit (window, "Change Bounds");
  test_wait_until (!find_problem (window, "hole") && search_says (window, "No holes found."));
  assert_saved_has (window, "boundleft = -160\nboundright = 10\n");

  sw_action_set_run (panes->actions, "widen-bounds");
  answer_fit (window, "Change Bounds");
  assert_saved_has (window, "boundleft = -160\nboundright = 160\nboundhigh = -200\n");
  test_window_close (window);
}

static void
test_marks_lead_to_hole (void)
{
  SwWindow *window
      = open_blocks (BACKDROP "[BGCtrlDef]\n[BGCtrl]\ntype = Visible\ntime = 77\nvalue = 0\n");
  const SwStagePanes *panes = get_panes (window);
  SwDopeSheet *sheet = SW_DOPE_SHEET (test_find (window, "Dope sheet"));

  test_wait_until (find_problem (window, "hole"));
  test_click_at (GTK_WIDGET (sheet),
                 (SwPoint){ sw_dope_sheet_locate (sheet, SW_NO_SECTION, 77).x + 3, 5 });
  g_assert_cmpint (sw_stage_editor_get_tick (panes->editor), ==, 77);
  g_assert_cmphex (test_get_pixel (GTK_WIDGET (panes->canvas), on_canvas (window, 15, 100)) >> 16,
                   >, 0xc0);

  SwBox screen = sw_camera_map_locate (panes->camera_map, (SwCamera){ 0, 0, 1 });
  sw_clock_seek (sw_stage_editor_get_clock (panes->editor), 0);
  test_click_at (test_find (window, "Camera map"),
                 (SwPoint){ (screen.left + screen.right) / 2, (screen.top + screen.bottom) / 2 });
  g_assert_cmpint (sw_stage_editor_get_tick (panes->editor), ==, 77);
  test_window_close (window);
}

static void
test_other_aspect_and_stop (void)
{
  SwWindow *window = open_blocks ("[StageInfo]\nlocalcoord = 320, 180\n"
                                  "[BG]\ntype = normal\nspriteno = 2, 0\nstart = -320, 0\n");
  const SwStagePanes *panes = get_panes (window);

  test_press ("F7");
  test_wait_until (search_says (window, "No holes found."));
  sw_action_set_run (panes->actions, "other-aspect");
  sw_action_set_run (panes->actions, "stop-searching");
  g_assert_true (search_says (window, "stopped"));

  test_press ("F7");
  go_to_problem (window, "hole");
  g_assert_true (search_says (window, "320×240"));
  g_assert_cmpint (sw_stage_editor_get_view (panes->editor).height, ==, 240);

  sw_stage_editor_set_engine (panes->editor, SW_ENGINE_IKEMEN);
  g_assert_cmpint (sw_stage_editor_get_view (panes->editor).height, ==, 240);
  test_window_close (window);
}

static void
test_calibration (void)
{
  g_autofree char *path
      = test_write_file ("a.ini", "[common]\nwidth = 24\nheight = 30\n"
                                  "[frame-4-2]\nused = true\noffsetX = 1\nofsetY = 2\n");
  SwWindow *window = test_window_open (path);
  SwCalibrator *calibrator
      = sw_calibration_page_get_panes (SW_CALIBRATION_PAGE (sw_window_get_page (window)))
            ->calibrator;

  sw_calibrator_choose_cell (calibrator, 0);
  go_to_problem (window, "unknown-key");
  g_assert_cmpint (sw_calibrator_get_cell (calibrator), ==,
                   sw_problem_get_cell (find_problem (window, "frame-skipped")));
  test_press ("ctrl+period");
  test_press ("Return");
  assert_saved_has (window, "offsetY = 2\n");
  test_window_close (window);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/problems/previewed-fix", test_previewed_fix);
  g_test_add_func ("/problems/safe-fixes", test_safe_fixes);
  g_test_add_func ("/problems/fix-for-kind", test_fix_for_kind);
  g_test_add_func ("/problems/opening-moves-nothing", test_opening_moves_nothing);
  g_test_add_func ("/problems/hole-and-fit", test_hole_and_fit);
  g_test_add_func ("/problems/marks-lead-to-hole", test_marks_lead_to_hole);
  g_test_add_func ("/problems/other-aspect-and-stop", test_other_aspect_and_stop);
  g_test_add_func ("/problems/calibration", test_calibration);
  return g_test_run ();
}
