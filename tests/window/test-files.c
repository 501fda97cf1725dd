#include <fcntl.h>
#include <glib/gstdio.h>
#include <locale.h>

#include "app/calibration/calibration-page.h"
#include "app/stage/stage-page.h"
#include "io/sff/sff.h"
#include "model/stage-edits/sprites.h"
#include "model/text/address.h"
#include "tests/support/blocks.h"
#include "tests/support/calibrations.h"
#include "tests/support/files.h"
#include "tests/support/window.h"
#include "widgets/common/notices.h"

#define LAYER(x) "[BG red]\ntype = normal\nspriteno = 0, 0\nstart = " x ", 100\n"
#define FIRST TEST_BLOCKS_HEAD LAYER ("0")
#define MINE TEST_BLOCKS_HEAD LAYER ("1")
#define THEIRS "; theirs\n" TEST_BLOCKS_HEAD "[BG new]\n" LAYER ("50")

static SwStageEditor *
get_editor (SwWindow *window)
{
  return sw_stage_page_get_panes (SW_STAGE_PAGE (sw_window_get_page (window)))->editor;
}

static gboolean
save (SwWindow *window)
{
  return test_save (sw_page_get_file (sw_window_get_page (window)), NULL, NULL);
}

static gboolean
shows (SwWindow *window, const char *expected)
{
  g_autofree char *bytes = test_document_dup_bytes (test_window_get_document (window));

  return g_str_equal (bytes, expected);
}

static gboolean
holds (const char *path, const char *expected)
{
  g_autofree char *bytes = test_read_file (path);

  return g_str_equal (bytes, expected);
}

static void
write_in_place (const char *path, const char *text)
{
  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

static void
write_and_rename (const char *path, const char *text)
{
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
delete_and_write (const char *path, const char *text)
{
  g_assert_no_errno (g_remove (path));
  test_settle ();
  write_in_place (path, text);
}

/* As when copying from an archive: the size and time tell nothing. */
static void
write_with_old_time (const char *path, const char *text)
{
  GStatBuf before;

  g_assert_no_errno (g_stat (path, &before));
  write_in_place (path, text);
  g_assert_no_errno (
      utimensat (AT_FDCWD, path, (struct timespec[]){ before.st_atim, before.st_mtim }, 0));
}

static void
test_every_way_of_saving (void)
{
  static void (*const ways[]) (const char *, const char *)
      = { write_in_place, write_and_rename, delete_and_write, write_with_old_time };
  g_autofree char *path = test_blocks_write_stage (LAYER ("0"));
  g_autofree char *link = test_path ("link.def");

  g_assert_no_errno (symlink (path, link));

  SwWindow *window = test_window_open (link);
  SwStageEditor *editor = get_editor (window);
  SwSpriteBank *sprites = sw_stage_editor_get_sprites (editor);

  test_press ("Next period period");
  sw_stage_editor_set_camera (editor, &(SwCamera){ 12, 0, 1 });
  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autofree char *theirs = g_strdup_printf ("; %u\n" THEIRS "id = %u\n", i, i);

      ways[i](path, theirs);
      test_wait_until (shows (window, theirs));
      g_assert_false (sw_document_is_modified (test_window_get_document (window)));
      g_assert_true (
          sw_slice_is (sw_stage_editor_get_current_layer (editor)->section->title, "BG red"));
    }
  g_assert_cmpint (sw_stage_editor_get_tick (editor), ==, 2);
  g_assert_cmpfloat (sw_stage_editor_get_view (editor).camera.x, ==, 12);
  g_assert_true (sw_stage_editor_get_sprites (editor) == sprites);
  g_assert_true (sw_window_open (window, path) == window);
  test_window_close (window);
}

static void
test_load_theirs (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("0"));
  SwWindow *window = test_window_open (path);

  test_press ("Next Right");
  write_and_rename (path, THEIRS);
  test_wait_until (test_try_find (window, "Load Theirs"));
  g_assert_true (shows (window, MINE));
  g_assert_false (save (window));
  g_assert_true (holds (path, THEIRS));

  test_click (test_find (window, "Load Theirs"));
  g_assert_true (shows (window, THEIRS));
  g_assert_null (test_try_find (window, "Load Theirs"));
  test_press ("ctrl+z");
  g_assert_true (shows (window, MINE));
  test_window_close (window);
}

/* The main loop does not run between their save and ours, so no event has told of it. */
static void
test_unnoticed_change (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("0"));
  SwWindow *window = test_window_open (path);

  write_in_place (path, FIRST "; more\n");
  g_assert_true (save (window));
  g_assert_true (holds (path, FIRST "; more\n"));

  test_press ("Next Right");
  write_with_old_time (path, THEIRS);
  g_assert_false (save (window));
  g_assert_true (holds (path, THEIRS));

  test_settle ();
  test_click (test_find (window, "Overwrite with Mine"));
  test_wait_until (holds (path, MINE "; more\n"));
  test_window_close (window);
}

static void
set_axis (SwDocument *document, int x)
{
  sw_document_begin (document, "Axis");
  g_assert_true (sw_sprites_set_axis (document, 0, (int[]){ x, 0 }, NULL));
  sw_document_commit (document);
}

static int
get_axis (SwWindow *window)
{
  SwSpriteBank *bank = sw_stage_editor_get_sprites (get_editor (window));

  return bank ? sw_sprite_bank_get (bank, 0)->axis[0] : -1;
}

static void
write_their_sprites (int axis)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "");
  g_autoptr (SwSpriteBank) bank = test_blocks_new ();
  g_autofree char *path = test_path ("blocks.sff");

  sw_document_load_sprites (document, bank);
  set_axis (document, axis);
  g_assert_true (sw_sff_save (path, sw_document_get_sprites (document), NULL));
}

static void
test_own_saves_are_no_news (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("0"));
  SwWindow *window = test_window_open (path);

  for (int axis = 1; axis <= 2; axis++)
    {
      set_axis (test_window_get_document (window), axis);
      test_press ("Next Right");
      g_assert_true (save (window));
    }
  test_press ("Right");
  write_their_sprites (3);
  test_wait_until (get_axis (window) == 3);
  g_assert_null (test_try_find (window, "Load Theirs"));
  g_assert_true (shows (window, TEST_BLOCKS_HEAD LAYER ("3")));
  test_window_close (window);
}

static void
test_sprites (void)
{
  g_autofree char *path = test_write_file ("blocks.def", FIRST);
  SwWindow *window = test_window_open (path);

  write_their_sprites (5);
  test_wait_until (get_axis (window) == 5);
  g_assert_false (sw_document_is_modified (test_window_get_document (window)));

  g_assert_nonnull (sw_sprite_bank_get_origin (sw_stage_editor_get_sprites (get_editor (window))));

  set_axis (test_window_get_document (window), 6);
  write_their_sprites (7);
  g_assert_false (save (window));
  test_settle ();
  test_click (test_find (window, "Load Theirs"));
  g_assert_cmpint (get_axis (window), ==, 7);
  test_press ("ctrl+z");
  g_assert_cmpint (get_axis (window), ==, 6);
  test_window_close (window);
}

static void
test_waits_for_drop (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("0"));
  SwWindow *window = test_window_open (path);

  sw_document_begin (test_window_get_document (window), "Drag");
  write_in_place (path, THEIRS);
  for (int i = 0; i < 10; i++)
    test_settle ();
  g_assert_true (shows (window, FIRST));
  sw_document_cancel (test_window_get_document (window));
  test_wait_until (shows (window, THEIRS));
  test_window_close (window);
}

static void
test_deleted (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("0"));
  SwWindow *window = test_window_open (path);
  SwDocument *document = test_window_get_document (window);

  g_assert_no_errno (g_remove (path));
  test_wait_until (sw_document_is_modified (document));
  write_in_place (path, THEIRS);
  test_wait_until (shows (window, THEIRS) && !sw_document_is_modified (document));

  g_assert_no_errno (g_remove (path));
  test_wait_until (sw_document_is_modified (document));
  g_autofree char *saved = test_window_save (window);
  g_assert_cmpstr (saved, ==, THEIRS);
  test_window_close (window);
}

static void
test_deleted_sprites (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("0"));
  g_autofree char *sprites = test_path ("blocks.sff");
  SwWindow *window = test_window_open (path);

  g_assert_no_errno (g_remove (sprites));
  test_wait_until (sw_document_is_modified (test_window_get_document (window)));
  g_free (test_window_save (window));

  g_autoptr (SwSpriteBank) bank = sw_sff_load (sprites, NULL);
  g_assert_cmpuint (sw_sprite_bank_count (bank), ==, 3);
  test_window_close (window);
}

static void
test_failed_save_keeps_work (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("0"));
  SwWindow *window = test_window_open (path);

  g_chmod (path, 0444);
  test_press ("Next Right ctrl+s");
  test_wait_until (test_try_find (window, "Error"));
  g_assert_true (holds (path, FIRST) && shows (window, MINE));
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, "blocks.def •");
  test_window_close (window);
}

static gboolean
has_dialog (GtkWidget **dialog)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link; link = link->next)
    if (GTK_IS_MESSAGE_DIALOG (link->data) && gtk_widget_get_mapped (link->data))
      *dialog = link->data;
  return *dialog != NULL;
}

/* A dialog runs a main loop of its own, so the test cannot wait for it. */
static gboolean
answer_dialog_cb (gpointer button)
{
  GtkWidget *dialog = NULL;

  if (!has_dialog (&dialog))
    return G_SOURCE_CONTINUE;
  gtk_button_clicked (GTK_BUTTON (test_find (dialog, button)));
  return G_SOURCE_REMOVE;
}

static void
test_shared_sprites (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("0"));
  g_autofree char *other = test_write_file ("other.def", FIRST);
  SwWindow *window = test_window_open (other);

  set_axis (test_window_get_document (window), 6);
  g_timeout_add (10, answer_dialog_cb, "Make a Copy");

  g_autofree char *saved = test_window_save (window);

  g_assert_nonnull (strstr (saved, "spr = other.sff\n"));
  test_window_close (window);
}

static void
test_save_on_closing (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("0"));
  SwWindow *window = test_window_open (path);

  test_press ("Next Right");
  g_signal_connect (window, "destroy", G_CALLBACK (gtk_widget_destroyed), &window);
  g_timeout_add (10, answer_dialog_cb, "Save");
  gtk_window_close (GTK_WINDOW (window));
  test_wait_until (!window);
  g_assert_true (holds (path, MINE));
}

static void
test_encoding (void)
{
  g_autofree char *path = test_blocks_write_stage ("; \xcf\xf0\n");
  SwWindow *window = test_window_open (path);
  SwDocument *document = test_window_get_document (window);
  g_autoptr (GError) error = NULL;

  sw_action_set_run (sw_page_get_actions (sw_window_get_page (window)), "read-as-cyrillic");
  g_assert_false (sw_document_is_modified (document));
  write_in_place (path, TEST_BLOCKS_HEAD "; \xcf\xf0\n\n");
  test_wait_until (shows (window, TEST_BLOCKS_HEAD "; \xcf\xf0\n\n"));

  sw_document_begin (document, "Name");
  sw_document_finish (document, sw_address_set (document, "Info", "name", "<港>", &error));
  sw_notice_post_error (GTK_WIDGET (window), error);
  test_settle ();
  test_click (test_find (window, "Convert to UTF-8"));
  g_assert_true (shows (window, TEST_BLOCKS_HEAD "; Пр\n\n"));
  test_window_close (window);
}

static void
test_calibration (void)
{
  g_autofree char *path = test_write_file ("hero.ini", "[common]\nwidth=24\n");
  SwWindow *window = test_window_open (path);
  SwCalibrator *calibrator
      = sw_calibration_page_get_panes (SW_CALIBRATION_PAGE (sw_window_get_page (window)))
            ->calibrator;

  sw_calibrator_choose_cell (calibrator, 7);
  for (SwCell cell = 1; cell <= 2; cell++)
    {
      g_free (test_write_sheet ("hero.png", (TestArt[]){ { cell, 9, 9, 20, 20 }, { 0 } }));
      test_wait_until (sw_sheet_has_art (sw_calibrator_get_sheet (calibrator), cell));
    }
  write_in_place (path, "[common]\nwidth=30\n");
  test_wait_until (shows (window, "[common]\nwidth=30\n"));
  g_assert_cmpint (sw_calibrator_get_cell (calibrator), ==, 7);
  test_window_close (window);
}

static void
test_decimal_comma (void)
{
  g_autofree char *path = test_blocks_write_stage (LAYER ("0.5") "delta = .25, 1\n");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *locale = test_path ("pt_BR.UTF-8");
  g_autoptr (GSubprocess) maker
      = g_subprocess_new (0, NULL, "localedef", "-i", "pt_BR", "-f", "UTF-8", locale, NULL);

  g_assert_true (g_subprocess_wait_check (maker, NULL, NULL));
  g_setenv ("LOCPATH", folder, TRUE);
  g_assert_nonnull (setlocale (LC_NUMERIC, "pt_BR.UTF-8"));
  g_unsetenv ("LOCPATH");

  SwWindow *window = test_window_open (path);
  test_press ("Next Right");
  g_assert_cmpstr (gtk_entry_get_text (GTK_ENTRY (test_find (window, "Delta: Across"))), ==,
                   "0.25");

  g_autofree char *saved = test_window_save (window);
  g_assert_cmpstr (saved, ==, TEST_BLOCKS_HEAD LAYER ("1.5") "delta = .25, 1\n");
  test_window_close (window);
  g_assert_nonnull (setlocale (LC_NUMERIC, "C"));
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/files/every-way-of-saving", test_every_way_of_saving);
  g_test_add_func ("/files/load-theirs", test_load_theirs);
  g_test_add_func ("/files/unnoticed-change", test_unnoticed_change);
  g_test_add_func ("/files/own-saves-are-no-news", test_own_saves_are_no_news);
  g_test_add_func ("/files/sprites", test_sprites);
  g_test_add_func ("/files/waits-for-drop", test_waits_for_drop);
  g_test_add_func ("/files/deleted", test_deleted);
  g_test_add_func ("/files/deleted-sprites", test_deleted_sprites);
  g_test_add_func ("/files/failed-save-keeps-work", test_failed_save_keeps_work);
  g_test_add_func ("/files/shared-sprites", test_shared_sprites);
  g_test_add_func ("/files/save-on-closing", test_save_on_closing);
  g_test_add_func ("/files/encoding", test_encoding);
  g_test_add_func ("/files/calibration", test_calibration);
  g_test_add_func ("/files/decimal-comma", test_decimal_comma);
  return g_test_run ();
}
