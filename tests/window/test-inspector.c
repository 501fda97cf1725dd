#include "tests/support/blocks.h"
#include "tests/support/stage-window.h"

#define LAYER(name, keys) "[BG " name "]\ntype = normal\nspriteno = 0, 0\n" keys

static void
select_section (SwWindow *window, const char *title)
{
  sw_selection_set_one (sw_stage_editor_get_selection (get_panes (window)->editor),
                        test_section_id (test_window_get_document (window), title));
  test_flush ();
}

/* `title` is the section to select, or NULL. */
static SwWindow *
open_stage (const char *sections, const char *title)
{
  g_autofree char *path = test_blocks_write_stage (sections);
  SwWindow *window = test_window_open (path);

  if (title)
    select_section (window, title);
  return window;
}

static const char *
get_text (SwWindow *window, const char *name)
{
  return gtk_entry_get_text (GTK_ENTRY (test_find (window, name)));
}

static void
assert_choice (SwWindow *window, const char *name, const char *expected)
{
  g_autofree char *shown
      = gtk_combo_box_text_get_active_text (GTK_COMBO_BOX_TEXT (test_find (window, name)));

  g_assert_cmpstr (shown, ==, expected);
}

static void
choose (SwWindow *window, const char *name, const char *id)
{
  g_assert_true (gtk_combo_box_set_active_id (GTK_COMBO_BOX (test_find (window, name)), id));
  test_flush ();
}

static void
drag_by (SwWindow *window, const char *name, double pixels)
{
  test_drag (test_find (window, name), (SwPoint){ 5, 8 }, (SwPoint){ 5 + pixels, 8 });
}

static void
assert_one_step (SwWindow *window)
{
  SwDocument *document = test_window_get_document (window);

  g_assert_true (sw_document_undo (document));
  g_assert_null (sw_document_get_undo_label (document));
}

static void
test_label_drag (void)
{
  SwWindow *window = open_stage (LAYER ("a", "start = 10, 20 ; here\n"), "BG a");
  SwDocument *document = test_window_get_document (window);
  GtkWidget *mark = test_find (window, "Label of “Start: Down”");

  test_start_drag (mark, (SwPoint){ 5, 8 }, (SwPoint){ 45, 8 });
  g_assert_cmpfloat (sw_stage_editor_get_current_layer (get_panes (window)->editor)->start[SW_Y],
                     ==, 40);
  test_xdotool ("key Escape mouseup 1");
  g_assert_cmpstr (get_text (window, "Start: Down"), ==, "20");
  g_assert_false (sw_document_is_modified (document));

  drag_by (window, "Label of “Start: Down”", -60);
  assert_saved_has (window, "start = 10, -10 ; here\n");
  assert_one_step (window);

  /* A drag that comes back adds no line for the default. */
  test_start_drag (test_find (window, "Label of “Delta”"), (SwPoint){ 5, 8 }, (SwPoint){ 25, 8 });
  g_assert_cmpstr (get_text (window, "Delta: Down"), ==, "1.5");
  test_move_to (test_find (window, "Label of “Delta”"), (SwPoint){ 5, 8 });
  test_xdotool ("mouseup 1");
  g_assert_null (sw_document_get_undo_label (document));
  test_window_close (window);
}

static void
test_mixed_drag (void)
{
  SwWindow *window
      = open_stage (LAYER ("a", "start = 10, 20\n") LAYER ("b", "start = 10, 50\n"), NULL);
  SwDocument *document = test_window_get_document (window);
  SwSectionId ids[] = { test_section_id (document, "BG a"), test_section_id (document, "BG b") };

  sw_selection_set (sw_stage_editor_get_selection (get_panes (window)->editor), ids, 2);
  test_flush ();
  drag_by (window, "Label of “Start: Down”", 20);
  assert_saved_has (window, "start = 10, 30\n" LAYER ("b", "start = 10, 60\n"));
  assert_one_step (window);
  test_window_close (window);
}

static void
test_arithmetic_and_slider (void)
{
  SwWindow *window = open_stage (LAYER ("a", "start = 10, 20\ndelta = 1, 7\n"), "BG a");

  test_click (test_find (window, "Start: Across"));
  test_press ("ctrl+a");
  test_type ("200*3");
  test_press ("Return");
  g_assert_cmpstr (get_text (window, "Start: Across"), ==, "600");
  assert_saved_has (window, "start = 600, 20\n");
  assert_one_step (window);

  drag_by (window, "Slider of “Delta: Across”", -20);
  assert_saved_has (window, "delta = 0, 7\n");
  g_assert_cmpstr (get_text (window, "Delta: Down"), ==, "7");
  assert_one_step (window);
  test_window_close (window);
}

static void
test_named_choices (void)
{
  SwWindow *window = open_stage ("[PlayerInfo]\np1facing = -1\n"
                                 "[Begin Action 9]\n0,0, 0,0, 5\n[Begin Action 4]\n0,0, 0,0, 5\n"
                                 "[BG a]\ntype = anim\nactionno = 77\nlayerno = 7\ntrans = odd\n",
                                 "BG a");

  assert_choice (window, "Plane", "7");
  assert_choice (window, "Blend", "odd");
  g_assert_cmpstr (get_text (window, "Action"), ==, "77");
  g_assert_false (sw_document_is_modified (test_window_get_document (window)));

  choose (window, "Plane", "1");
  assert_choice (window, "Plane", "In front of players");
  test_click (test_find (window, "Choose from a list"));
  test_press ("End Return");
  assert_saved_has (window, "actionno = 9\nlayerno = 1\ntrans = odd\n");

  select_section (window, "PlayerInfo");
  assert_choice (window, "Facing", "Left");
  test_window_close (window);
}

static void
test_parallax_opens (void)
{
  SwWindow *window = open_stage (LAYER ("a", ""), "BG a");

  g_assert_null (test_try_find (window, "Edge speeds: Top"));
  choose (window, "Type", "parallax");
  g_assert_nonnull (test_try_find (window, "Edge speeds: Top"));

  sw_canvas_set_mode (get_panes (window)->canvas, SW_MODE_CAMERA);
  sw_stage_inspector_reveal (get_panes (window), "velocity");
  test_flush ();
  g_assert_true (gtk_widget_has_focus (test_find (window, "Velocity: Across")));
  test_window_close (window);
}

static void
test_controller_time (void)
{
  SwWindow *window = open_stage (
      LAYER ("a", "") "[BGCtrlDef]\n[BGCtrl c]\ntype = Visible\ntime = 5, 9\nvalue = 1\n",
      "BGCtrl c");

  drag_by (window, "Label of “Time: Last tick”", 20);
  assert_saved_has (window, "time = 5, 19\n");
  test_window_close (window);
}

static void
test_frames (void)
{
  SwWindow *window = open_stage ("[Begin Action 1]\n0,0, 0,0, 5\n1,0, 0,0, 8\n", "Begin Action 1");

  gtk_stack_set_visible_child_name (
      GTK_STACK (gtk_widget_get_parent (GTK_WIDGET (get_panes (window)->source))), "Frames");
  test_flush ();
  sw_action_set_run (get_panes (window)->actions, "select-frames");
  test_flush ();
  drag_by (window, "Label of “Frame duration”", 20);
  assert_saved_has (window, "0,0, 0,0, 15\n1,0, 0,0, 18\n");
  assert_one_step (window);
  test_window_close (window);
}

static void
test_settings (void)
{
  SwWindow *window = open_stage (LAYER ("a", ""), NULL);
  const SwStagePanes *panes = get_panes (window);

  g_assert_true (gtk_widget_has_focus (GTK_WIDGET (panes->canvas)));
  g_assert_cmpuint (sw_selection_get_current (sw_stage_editor_get_selection (panes->editor)), ==,
                    SW_NO_SECTION);
  test_click (test_find (window, "Author"));
  test_type ("Me");
  assert_saved_has (window, "author = \"Me\"\n");
  assert_one_step (window);

  select_section (window, "BG a");
  g_assert_null (test_try_find (window, "Author"));
  sw_canvas_set_mode (panes->canvas, SW_MODE_CAMERA);
  test_flush ();
  drag_by (window, "Label of “Bottom”", 20);
  assert_saved_has (window, "boundlow = 10\n");

  sw_canvas_set_mode (panes->canvas, SW_MODE_SELECT);
  test_flush ();
  g_assert_nonnull (test_try_find (window, "Plane"));
  test_window_close (window);
}

static gboolean
shows_tooltip (GtkWidget *widget)
{
  g_autoptr (GtkTooltip) tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  gboolean shows = FALSE;

  g_signal_emit_by_name (widget, "query-tooltip", 2, 2, FALSE, tooltip, &shows);
  return shows;
}

static void
test_tooltips (void)
{
  SwWindow *window = open_stage (LAYER ("a", "start = 10, 20\n"), "BG a");
  GtkWidget *row = GTK_WIDGET (sw_form_view_find_row (get_panes (window)->form_view, "id"));
  GtkWidget *entry = test_find (window, "Start: Across");

  g_assert_true (shows_tooltip (row) && shows_tooltip (entry));
  test_click (entry);
  g_assert_false (shows_tooltip (row) || shows_tooltip (entry));
  test_window_close (window);
}

static void
test_calibration (void)
{
  g_autofree char *path = test_write_file (
      "a.ini", "[common]\nwidth=24\nheight=30\n[frame-5-0]\noffsetX=1\noffsetY=2\nused=true\n");
  SwWindow *window = test_window_open (path);

  drag_by (window, "Label of “Hitbox left”", 20);
  assert_saved_has (window, "offsetX=11\noffsetY=2\n");
  assert_one_step (window);
  test_window_close (window);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/inspector/label-drag", test_label_drag);
  g_test_add_func ("/inspector/mixed-drag", test_mixed_drag);
  g_test_add_func ("/inspector/arithmetic-and-slider", test_arithmetic_and_slider);
  g_test_add_func ("/inspector/named-choices", test_named_choices);
  g_test_add_func ("/inspector/parallax-opens", test_parallax_opens);
  g_test_add_func ("/inspector/controller-time", test_controller_time);
  g_test_add_func ("/inspector/frames", test_frames);
  g_test_add_func ("/inspector/settings", test_settings);
  g_test_add_func ("/inspector/tooltips", test_tooltips);
  g_test_add_func ("/inspector/calibration", test_calibration);
  return g_test_run ();
}
