#include <glib/gstdio.h>

#include "app/stage/game-dialog.h"
#include "tests/support/window.h"

#define STAGE "[BG a]\ntype = dummy\nstart = 0, 0\n"

/* The stand-in game records its folder, its arguments and the stage as it finds it. */
#define GAME                                                                                       \
  "#!/bin/sh\n{ basename \"$PWD\"; printf '%s\\n' \"$WORD\" \"$@\"; cat \"stages/$4\"; } > part\n" \
  "mv part record\n"

static void
set_up_game (const char *script, const char *launcher)
{
  g_autofree char *program = test_write_file ("my game/start $(x).sh", script);
  g_autoptr (GSettings) settings = sw_game_settings_new (SW_ENGINE_MUGEN);

  g_assert_no_errno (g_chmod (program, 0755));
  g_settings_set_string (settings, "program", program);
  g_settings_set_string (settings, "launcher", launcher);
}

static void
test_saves_and_starts (void)
{
  g_autofree char *path = test_write_file ("my game/stages/a; b.def", STAGE);
  g_autofree char *record = test_path ("my game/record");
  SwWindow *window = test_window_open (path);

  set_up_game (GAME, "env 'WORD=two words'");
  test_press ("Next Right F5");
  test_wait_until (g_file_test (record, G_FILE_TEST_EXISTS));

  g_autofree char *recorded = test_read_file (record);
  g_assert_cmpstr (recorded, ==,
                   "my game\ntwo words\nkfm\nkfm\n-s\na; b.def\n"
                   "[BG a]\ntype = dummy\nstart = 1, 0\n");
  test_window_close (window);
}

static GtkWidget *
find_output (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  GtkWidget *output = NULL;

  for (GList *link = windows; link && !output; link = link->next)
    output = test_try_find (link->data, "What the game printed");
  return output;
}

static void
test_failure_shows_output (void)
{
  g_autofree char *path = test_write_file ("a.def", STAGE);
  SwWindow *window = test_window_open (path);
  g_autofree char *shown = NULL;

  set_up_game ("#!/bin/sh\necho \"<b>no $4\" >&2\nexit 3\n", "");
  test_press ("F5");
  test_wait_until (find_output ());
  g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (find_output ())), "text", &shown, NULL);
  g_assert_cmpstr (shown, ==, "<b>no ../../a.def\n");
  test_window_close (window);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/run-in-game/saves-and-starts", test_saves_and_starts);
  g_test_add_func ("/run-in-game/failure-shows-output", test_failure_shows_output);
  return g_test_run ();
}
