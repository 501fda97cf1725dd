#include "tests/support/blocks.h"
#include "tests/support/stage-window.h"

#define SQUARE(name, start) "[BG " name "]\ntype = normal\nspriteno = 0, 0\nstart = " start "\n"
#define BACKDROP "[BG sky]\ntype = normal\nspriteno = 2, 0\nstart = -320, -240\n\n"
#define A SQUARE ("a", "-100, 50")
#define B SQUARE ("b", "30, 70")

/* At this zoom a pixel of the screen is one of the canvas. */
static SwWindow *
open_stage (const char *sections)
{
  g_autofree char *path = test_blocks_write_stage (sections);
  SwWindow *window = test_window_open (path);

  sw_canvas_set_zoom (get_panes (window)->canvas, 1);
  return window;
}

static void
drag (SwWindow *window, double x, double y, double right, double down)
{
  test_drag (test_find (window, "Canvas"), on_canvas (window, x, y),
             on_canvas (window, x + right, y + down));
}

static void
run (SwWindow *window, const char *action)
{
  sw_action_set_run (get_panes (window)->actions, action);
  test_settle ();
}

/* `height` runs from 0 at the row's top to 1 at its bottom. */
static SwPoint
on_row (SwWindow *window, int row, int column, double height)
{
  GtkTreeView *view = GTK_TREE_VIEW (test_find (window, "Layer list"));
  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (row, -1);
  GdkRectangle area;

  gtk_tree_view_get_background_area (view, path, gtk_tree_view_get_column (view, column), &area);
  return (SwPoint){ area.x + area.width / 2.0, area.y + area.height * height };
}

static void
test_add_rename_and_pick (void)
{
  SwWindow *window = open_stage ("");

  test_press ("ctrl+l");
  test_type ("1,0");
  test_press ("Return F2");
  test_type ("Ring");
  test_press ("Return");
  assert_saved_has (window, "[BG Ring]\ntype = normal\nspriteno = 1, 0\nstart = -20, 100\n");

  test_click (test_find (window, "Choose a sprite"));
  test_click_at (test_find (window, "Sprite picker"), (SwPoint){ 45, 35 });
  assert_saved_has (window, "[BG Ring]\ntype = normal\nspriteno = 0, 0\n");
  test_window_close (window);
}

static void
test_duplicate_and_clipboard (void)
{
  SwWindow *window = open_stage (A "\n" B);

  test_press ("Next ctrl+d");
  assert_saved_has (window, A "\n" SQUARE ("a 2", "-100, 50") "\n" B);
  test_press ("Delete Next ctrl+x ctrl+v");
  assert_saved_has (window, TEST_BLOCKS_HEAD B "\n" A);

  g_autofree char *path = test_write_file ("other.def", TEST_BLOCKS_HEAD B);
  SwWindow *other = test_window_open (path);

  test_press ("ctrl+v");
  assert_saved_has (other, B "\n" A);
  gtk_clipboard_set_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD), "[BG typed]\ntype = dummy",
                          -1);
  test_press ("ctrl+shift+a ctrl+v");
  assert_saved_has (other, A "\n[BG typed]\ntype = dummy\n");
  test_window_close (other);
  test_window_close (window);
}

static void
test_delete_follows_the_focus (void)
{
  SwWindow *window = open_stage ("[Begin Action 1]\n0,0, 0,0, 5\n1,0, 0,0, 5\n\n" A
                                 "\n[BG fire]\ntype = anim\nactionno = 1\n");

  test_click_at (test_find (window, "Layer list"), on_row (window, 2, 0, 0.5));
  test_press ("Delete");
  assert_document_is (test_window_get_document (window),
                      TEST_BLOCKS_HEAD "[Begin Action 1]\n0,0, 0,0, 5\n1,0, 0,0, 5\n\n" A);

  test_click_at (test_find (window, "Layer list"), on_row (window, 2, 0, 0.5));
  gtk_widget_grab_focus (test_find (window, "Layer menu"));
  test_press ("Delete");
  assert_saved_has (window, A);
  test_window_close (window);
}

static void
test_reorder (void)
{
  SwWindow *window = open_stage (A "\n" B "positionlink = 1\n");
  GtkWidget *list = test_find (window, "Layer list");

  test_start_drag (list, on_row (window, 3, 0, 0.5), on_row (window, 1, 0, 0.2));
  test_xdotool ("key Escape mouseup 1");
  g_assert_false (sw_document_is_modified (test_window_get_document (window)));

  test_drag (list, on_row (window, 3, 0, 0.5), on_row (window, 1, 0, 0.2));
  assert_saved_has (window, A "layerno = 1\n\n" B "positionlink = 1\n");
  test_press ("ctrl+Next");
  assert_saved_has (window, SQUARE ("b", "-70, 120") "\n" A "layerno = 0\n");
  test_window_close (window);
}

static void
test_marks (void)
{
  SwWindow *window = open_stage (BACKDROP A);
  GtkWidget *list = test_find (window, "Layer list"), *canvas = test_find (window, "Canvas");

  test_click_at (list, on_row (window, 2, 2, 0.5));
  g_assert_cmphex (test_get_pixel (canvas, on_canvas (window, 80, 70)), ==, 0x0000ff);
  run (window, "show-all-layers");
  test_click_at (canvas, on_canvas (window, 80, 70));
  test_press ("ctrl+shift+h ctrl+shift+l Delete");
  g_assert_cmphex (test_get_pixel (canvas, on_canvas (window, 200, 70)), ==, 0);
  drag (window, 80, 70, 50, 0);
  g_assert_false (sw_document_is_modified (test_window_get_document (window)));
  test_window_close (window);
}

static void
test_band_align_and_snap (void)
{
  SwWindow *window = open_stage (BACKDROP A B);

  test_xdotool ("keydown shift");
  drag (window, 40, 30, 220, 100);
  test_xdotool ("keyup shift");
  run (window, "align-top");
  drag (window, 80, 70, -57, 1);
  assert_saved_has (window, BACKDROP SQUARE ("a", "-160, 50") SQUARE ("b", "-30, 50"));
  test_window_close (window);
}

static void
test_handles (void)
{
  SwWindow *window = open_stage (A);

  test_press ("Next");
  drag (window, 100, 90, 39, 41);
  run (window, "tile-across");
  drag (window, 140, 70, 30, 0);
  run (window, "mask-window");
  drag (window, 68, 58, 20, 22);
  assert_saved_has (
      window,
      A "scalestart = 2, 2\ntile = 1, 0\ntilespacing = 15, 0\nmaskwindow = -72, 80, -28, 122\n");
  test_window_close (window);
}

static void
test_handle_of_deleted_layer (void)
{
  SwWindow *window = open_stage (A "\n" B);

  test_press ("Next");
  test_move_to (test_find (window, "Canvas"), on_canvas (window, 100, 90));
  test_xdotool ("mousedown 1");
  test_press ("ctrl+x");
  test_move_to (test_find (window, "Canvas"), on_canvas (window, 140, 130));
  test_xdotool ("mouseup 1");
  assert_saved_has (window, TEST_BLOCKS_HEAD B);
  test_window_close (window);
}

static void
test_delta_by_eye (void)
{
  SwWindow *window = open_stage ("[Camera]\nboundleft = -50\nboundright = 100\n\n" B);

  test_press ("e");
  drag (window, 110, 90, 40, 2);
  assert_saved_has (window, B "delta = 0.6, 1\n");
  test_window_close (window);
}

static void
test_floor_helper (void)
{
  SwWindow *window = open_stage (SQUARE ("wall", "0, 130") SQUARE ("floor", "-20, 170"));

  test_press ("Prior");
  run (window, "make-parallax");
  drag (window, 224, 210, 32, 0);
  run (window, "floor-helper");
  test_click (test_find (window, "Fit the Delta"));
  assert_saved_has (window, "start = 0, 130\ndelta = 0.8, 1\n");
  assert_saved_has (window, "xscale = 1, 1.5\ndelta = 0.8, 1\n");
  test_window_close (window);
}

#define IN_FOLDER(name, start)                                                                     \
  "[BG " name "]\n;stagewright: folder = <R&D>\ntype = normal\nspriteno = 0, 0\nstart = " start "\n"

static void
click_arrow (SwWindow *window, int row)
{
  test_click_at (test_find (window, "Layer list"), (SwPoint){ 8, on_row (window, row, 0, 0.5).y });
}

static void
test_folder_acts_as_one (void)
{
  SwWindow *window = open_stage (A "\n" B);
  GtkWidget *list = test_find (window, "Layer list"), *canvas = test_find (window, "Canvas");

  test_press ("ctrl+a ctrl+shift+n");
  test_type ("<R&D>");
  test_press ("Return");
  assert_saved_has (window, IN_FOLDER ("a", "-100, 50") "\n" IN_FOLDER ("b", "30, 70"));
  g_assert_null (sw_layer_list_get_row (get_panes (window)->layer_list, 3));

  test_press ("ctrl+shift+a");
  drag (window, 80, 70, 40, 0);
  assert_saved_has (window, IN_FOLDER ("a", "-60, 50") "\n" IN_FOLDER ("b", "70, 70"));

  test_click_at (list, on_row (window, 2, 1, 0.5));
  drag (window, 250, 90, 20, 0);
  g_assert_false (sw_document_is_modified (test_window_get_document (window)));
  test_click_at (list, on_row (window, 2, 2, 0.5));
  g_assert_cmphex (test_get_pixel (canvas, on_canvas (window, 120, 70)), ==, 0);
  g_assert_cmphex (test_get_pixel (canvas, on_canvas (window, 250, 90)), ==, 0);

  test_click_at (list, on_row (window, 2, 0, 0.5));
  test_press ("F2");
  test_type ("Crowd");
  test_press ("Return");
  assert_saved_has (window, "[BG a]\n;stagewright: folder = Crowd\n");
  run (window, "dissolve-folders");
  assert_saved_has (window, SQUARE ("a", "-60, 50") "\n" SQUARE ("b", "70, 70"));
  test_window_close (window);
}

static void
test_drag_in_and_out_of_folder (void)
{
  SwWindow *window = open_stage (A "\n" IN_FOLDER ("b", "30, 70"));
  GtkWidget *list = test_find (window, "Layer list");

  test_drag (list, on_row (window, 3, 0, 0.5), on_row (window, 2, 0, 0.5));
  assert_saved_has (window, IN_FOLDER ("b", "30, 70") "\n" IN_FOLDER ("a", "-100, 50"));
  test_drag (list, on_row (window, 3, 0, 0.5), on_row (window, 2, 0, 0.1));
  assert_saved_has (window, IN_FOLDER ("b", "30, 70") "\n" A);
  test_drag (list, on_row (window, 3, 0, 0.5), on_row (window, 1, 0, 0.2));
  assert_saved_has (window, IN_FOLDER ("b", "30, 70") "layerno = 1\n");
  test_drag (list, on_row (window, 2, 0, 0.5), on_row (window, 1, 0, 0.1));
  assert_saved_has (window, B "layerno = 1\n");
  test_window_close (window);
}

static void
test_runs_fold (void)
{
  SwWindow *window = open_stage (B A A A);
  SwLayerList *list = get_panes (window)->layer_list;
  SwSelection *selection = sw_stage_editor_get_selection (get_panes (window)->editor);

  g_assert_null (sw_layer_list_get_row (list, 4));
  click_arrow (window, 2);
  g_assert_nonnull (sw_layer_list_get_row (list, 6));
  test_click_at (test_find (window, "Layer list"), on_row (window, 2, 0, 0.5));
  g_assert_cmpuint (sw_selection_count (selection), ==, 3);
  test_xdotool ("keydown ctrl");
  test_click_at (test_find (window, "Layer list"), on_row (window, 4, 0, 0.5));
  test_xdotool ("keyup ctrl");
  g_assert_cmpuint (sw_selection_count (selection), ==, 2);
  test_click_at (test_find (window, "Layer list"), on_row (window, 2, 0, 0.5));
  test_press ("Return");
  g_assert_null (sw_layer_list_get_row (list, 4));
  g_assert_false (sw_document_is_modified (test_window_get_document (window)));
  test_window_close (window);
}

static void
test_scatter_and_merge (void)
{
  SwWindow *window = open_stage (A);
  SwStageEditor *editor = get_panes (window)->editor;

  test_press ("Next");
  run (window, "scatter-layer");
  g_assert_cmpuint (sw_stage_editor_get_stage (editor)->n_layers, ==, 13);
  test_press ("Escape");
  assert_document_is (test_window_get_document (window), TEST_BLOCKS_HEAD A);

  run (window, "scatter-layer");
  test_type ("3");
  test_press ("Return");
  g_assert_cmpuint (sw_stage_editor_get_stage (editor)->n_layers, ==, 4);
  run (window, "select-similar");
  run (window, "merge-layers");
  g_assert_cmpuint (sw_stage_editor_get_stage (editor)->layers[0].anim->frames->len, ==, 4);
  test_press ("ctrl+z ctrl+z");
  assert_document_is (test_window_get_document (window), TEST_BLOCKS_HEAD A);

  test_press ("ctrl+a");
  run (window, "scatter-layer");
  test_window_close (window);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/layers/add-rename-and-pick", test_add_rename_and_pick);
  g_test_add_func ("/layers/duplicate-and-clipboard", test_duplicate_and_clipboard);
  g_test_add_func ("/layers/delete-follows-the-focus", test_delete_follows_the_focus);
  g_test_add_func ("/layers/reorder", test_reorder);
  g_test_add_func ("/layers/folder-acts-as-one", test_folder_acts_as_one);
  g_test_add_func ("/layers/drag-in-and-out-of-folder", test_drag_in_and_out_of_folder);
  g_test_add_func ("/layers/runs-fold", test_runs_fold);
  g_test_add_func ("/layers/scatter-and-merge", test_scatter_and_merge);
  g_test_add_func ("/layers/marks", test_marks);
  g_test_add_func ("/layers/band-align-and-snap", test_band_align_and_snap);
  g_test_add_func ("/layers/handles", test_handles);
  g_test_add_func ("/layers/handle-of-deleted-layer", test_handle_of_deleted_layer);
  g_test_add_func ("/layers/delta-by-eye", test_delta_by_eye);
  g_test_add_func ("/layers/floor-helper", test_floor_helper);
  return g_test_run ();
}
