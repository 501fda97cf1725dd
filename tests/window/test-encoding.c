#include "app/stage/stage-page.h"
#include "io/files/text-file.h"
#include "tests/support/blocks.h"
#include "tests/support/window.h"

#define CYRILLIC "Cyrillic (Windows-1251)"
#define KEYS "\ntype = normal\nspriteno = 0, 0\n"

/* Chooses the encoding of this name once the question is up, or cancels for NULL. */
static gboolean
answer_cb (gpointer name)
{
  GtkWidget *dialog = gtk_grab_get_current ();

  if (!GTK_IS_DIALOG (dialog) || !gtk_widget_get_mapped (dialog))
    return G_SOURCE_CONTINUE;
  if (name)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (test_find (dialog, name)), TRUE);
  gtk_dialog_response (GTK_DIALOG (dialog), name ? GTK_RESPONSE_ACCEPT : GTK_RESPONSE_CANCEL);
  return G_SOURCE_REMOVE;
}

static void
will_answer (const char *name)
{
  g_timeout_add (10, answer_cb, (gpointer)name);
}

static SwWindow *
open_misread (const char *contents)
{
  g_autofree char *path = test_blocks_write_stage (contents);
  SwWindow *window = test_window_open (path);
  SwEncoding encoding
      = sw_text_get_encoding (sw_document_get_text (test_window_get_document (window)));

  g_assert_true (encoding.is_guess);
  g_assert_cmpstr (encoding.charset, !=, "WINDOWS-1251");
  return window;
}

static void
insert (SwWindow *window, const char *text)
{
  g_signal_emit_by_name (gtk_window_get_focus (GTK_WINDOW (window)), "insert-at-cursor", text);
  test_settle ();
}

static void
assert_saves (SwWindow *window, const char *expected)
{
  test_focus_window (window);

  g_autofree char *saved = test_window_save (window);
  g_autoptr (SwText) text
      = sw_text_file_load (sw_page_get_path (sw_window_get_page (window)), NULL);

  g_assert_cmpstr (saved + strlen (TEST_BLOCKS_HEAD), ==, expected);
  g_assert_false (sw_text_get_encoding (text).is_guess);
  test_window_close (window);
}

static void
test_source (void)
{
  SwWindow *window = open_misread ("; Caf\xe9 x");

  test_press ("ctrl+u ctrl+End");
  will_answer (NULL);
  insert (window, "ж");
  g_assert_false (sw_document_is_modified (test_window_get_document (window)));

  test_focus_window (window);
  will_answer (CYRILLIC);
  insert (window, "ж");
  insert (window, "и");
  assert_saves (window, "; Caf\xe9 x\xe6\xe8");
}

static void
test_rename (void)
{
  SwWindow *window = open_misread ("[BG Caf\xe9]" KEYS);

  test_press ("Next F2 End");
  insert (window, "ж");
  will_answer (CYRILLIC);
  test_press ("Return");
  assert_saves (window, "[BG Caf\xe9\xe6]" KEYS);
}

static void
test_inspector (void)
{
  SwWindow *window = open_misread ("[Music]\nbgmusic = Caf\xe9\n");
  SwStageEditor *editor
      = sw_stage_page_get_panes (SW_STAGE_PAGE (sw_window_get_page (window)))->editor;
  SwSectionId music = test_section_id (test_window_get_document (window), "Music");

  sw_selection_set (sw_stage_editor_get_selection (editor), &music, 1);
  test_wait_until (test_try_find (window, "File"));
  gtk_widget_grab_focus (test_find (window, "File"));
  test_press ("End");
  will_answer (CYRILLIC);
  insert (window, "ж");
  g_assert_cmpstr (gtk_entry_get_text (GTK_ENTRY (test_find (window, "File"))), ==, "Cafйж");
  assert_saves (window, "[Music]\nbgmusic = Caf\xe9\xe6\n");
}

static void
test_convert (void)
{
  SwWindow *window = open_misread ("; Caf\xe9\n");

  will_answer (CYRILLIC);
  sw_action_set_run (sw_page_get_actions (sw_window_get_page (window)), "convert-to-utf8");
  assert_saves (window, "; Cafй\n");
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/encoding/source", test_source);
  g_test_add_func ("/encoding/rename", test_rename);
  g_test_add_func ("/encoding/convert", test_convert);
  g_test_add_func ("/encoding/inspector", test_inspector);
  return g_test_run ();
}
