#include <gtksourceview/gtksource.h>

#include "app/stage/stage-page.h"
#include "model/common/problem-list.h"
#include "tests/support/blocks.h"
#include "tests/support/window.h"
#include "widgets/common/source-pane.h"

#define RED "[BG red]\ntype = normal\nspriteno = 0, 0\nstart = -20, 100\n"
#define RING "[BG ring]\ntype = normal\nspriteno = 1, 0\nstart = 60, 100\n"
#define RED_START_LINE 9

static SwStageEditor *
get_editor (SwWindow *window)
{
  return sw_stage_page_get_panes (SW_STAGE_PAGE (sw_window_get_page (window)))->editor;
}

static GtkTextBuffer *
get_buffer (SwWindow *window)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (test_find (window, "Source text")));
}

static void
assert_shown_and_saved (SwWindow *window, const char *expected)
{
  g_autofree char *saved = test_window_save (window);
  g_autofree char *shown = NULL;

  g_object_get (get_buffer (window), "text", &shown, NULL);
  g_assert_cmpstr (saved, ==, expected);
  g_assert_cmpstr (shown, ==, expected);
}

static void
test_one_history_and_selection (void)
{
  g_autofree char *path = test_blocks_write_stage (RED RING);
  SwWindow *window = test_window_open (path);
  SwCanvas *canvas = SW_CANVAS (test_find (window, "Canvas"));

  test_press ("Next Right Next Prior ctrl+u Down Down Down End BackSpace BackSpace BackSpace");
  test_type ("30");
  g_assert_cmphex (
      test_get_pixel (GTK_WIDGET (canvas), sw_canvas_to_widget (canvas, (SwPoint){ 160, 40 })), ==,
      0xff0000);
  g_assert_nonnull (gtk_source_buffer_get_language (GTK_SOURCE_BUFFER (get_buffer (window))));

  test_press ("Down");
  g_assert_cmpfloat (sw_stage_editor_get_current_layer (get_editor (window))->start[SW_X], ==, 60);
  assert_shown_and_saved (window, TEST_BLOCKS_HEAD
                          "[BG red]\ntype = normal\nspriteno = 0, 0\nstart = -19, 30\n" RING);
  test_press ("ctrl+z ctrl+z");
  assert_shown_and_saved (window, TEST_BLOCKS_HEAD RED RING);
  test_window_close (window);
}

static void
test_completion (void)
{
  g_autofree char *path = test_blocks_write_stage (RED);
  SwWindow *window = test_window_open (path);

  test_press ("ctrl+u ctrl+End");
  test_type ("velo");
  test_press ("ctrl+space");
  test_press ("Return");
  test_press ("2 Return");
  assert_shown_and_saved (window, TEST_BLOCKS_HEAD RED "velocity = 2\n");
  test_window_close (window);
}

static void
test_replace_all (void)
{
  g_autofree char *path = test_blocks_write_stage (RED RING);
  SwWindow *window = test_window_open (path);

  test_press ("ctrl+r");
  test_type (", 100");
  test_click (test_find (window, "Replace with"));
  test_type (",7");
  test_click (test_find (window, "All"));
  assert_shown_and_saved (window, TEST_BLOCKS_HEAD
                          "[BG red]\ntype = normal\nspriteno = 0, 0\nstart = -20,7\n"
                          "[BG ring]\ntype = normal\nspriteno = 1, 0\nstart = 60,7\n");
  test_press ("ctrl+z");
  assert_shown_and_saved (window, TEST_BLOCKS_HEAD RED RING);
  test_window_close (window);
}

static void
test_refused_character_loses_nothing (void)
{
  g_autofree char *path = test_blocks_write_stage (RED);
  SwWindow *window = test_window_open (path);

  sw_document_reinterpret (test_window_get_document (window), "CP1252");
  test_press ("ctrl+u ctrl+a");
  gtk_clipboard_set_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD), "表", -1);
  test_press ("ctrl+v");
  assert_shown_and_saved (window, TEST_BLOCKS_HEAD RED);
  test_window_close (window);
}

static void
test_line_shows_its_problem (void)
{
  g_autofree char *path = test_blocks_write_stage (RED);
  SwWindow *window = test_window_open (path);
  SwDocument *document = test_window_get_document (window);
  g_autoptr (GPtrArray) problems = sw_problems_new ();

  sw_source_pane_show_line (
      sw_stage_page_get_panes (SW_STAGE_PAGE (sw_window_get_page (window)))->source,
      RED_START_LINE);
  test_settle ();
  g_assert_nonnull (sw_stage_editor_get_current_layer (get_editor (window)));

  SwProblem *problem
      = sw_problems_add (problems, "test", SW_SEVERITY_WARNING, "start", g_strdup ("<odd> & so"));
  sw_problem_set_line (problem, sw_document_get_text (document), RED_START_LINE);
  sw_problem_offer_value (problem, SW_FIX_PROPOSED, "1, 2");
  sw_problem_list_set (sw_stage_editor_get_problems (get_editor (window)), problems);
  gtk_button_clicked (GTK_BUTTON (test_find (window, problem->fix.label)));
  assert_shown_and_saved (window, TEST_BLOCKS_HEAD
                          "[BG red]\ntype = normal\nspriteno = 0, 0\nstart = 1, 2\n");
  test_window_close (window);
}

static gboolean
is_caret_in_sight (GtkTextView *view)
{
  GdkRectangle visible, caret;

  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_cursor_locations (view, NULL, &caret, NULL);
  return visible.y > 0 && caret.y >= visible.y && caret.y < visible.y + visible.height;
}

static void
test_opens_at_the_selection (void)
{
  g_autofree char *gap = g_strnfill (500, '\n');
  g_autofree char *text = g_strconcat (gap, RED, gap, NULL);
  g_autofree char *path = test_blocks_write_stage (text);
  SwWindow *window = test_window_open (path);

  test_press ("Next ctrl+u");
  test_wait_until (is_caret_in_sight (GTK_TEXT_VIEW (test_find (window, "Source text"))));
  test_window_close (window);
}

static void
test_moved_text_keeps_its_bytes (void)
{
  /* The byte order mark settles the encoding. */
  g_autofree char *path = test_write_file (
      "damaged.def", "\ufeff[Camera]\nx = 1 ; \xff \ufffd é \xfe\n; b\xfd\n; c\n");
  SwWindow *window = test_window_open (path);

  test_press ("ctrl+u ctrl+Home Down shift+Down ctrl+x Down ctrl+v");
  test_press ("ctrl+v");
  test_press ("ctrl+Home Down alt+Down");

  g_autofree char *saved = test_window_save (window);
  g_assert_cmpstr (saved, ==,
                   "\ufeff[Camera]\nx = 1 ; \xff \ufffd é \xfe\n; b\xfd\n"
                   "x = 1 ; \xff \ufffd é \xfe\n; c\n");
  test_window_close (window);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/source/one-history-and-selection", test_one_history_and_selection);
  g_test_add_func ("/source/completion", test_completion);
  g_test_add_func ("/source/replace-all", test_replace_all);
  g_test_add_func ("/source/refused-character-loses-nothing", test_refused_character_loses_nothing);
  g_test_add_func ("/source/line-shows-its-problem", test_line_shows_its_problem);
  g_test_add_func ("/source/opens-at-the-selection", test_opens_at_the_selection);
  g_test_add_func ("/source/moved-text-keeps-its-bytes", test_moved_text_keeps_its_bytes);
  return g_test_run ();
}
