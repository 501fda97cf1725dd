#include "tests/support/scratch.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

static char *home;

static void
remove_tree (const char *path)
{
  if (!g_file_test (path, G_FILE_TEST_IS_SYMLINK))
    {
      /* A test may have left it read-only. */
      g_chmod (path, 0700);

      g_autoptr (GDir) listing = g_dir_open (path, 0, NULL);
      for (const char *name; listing && (name = g_dir_read_name (listing));)
        {
          g_autofree char *child = g_build_filename (path, name, NULL);

          remove_tree (child);
        }
    }
  (void)g_remove (path);
}

static void
remove_home (void)
{
  remove_tree (home);
}

void
test_init (int *argc, char ***argv)
{
  static const char *const folders[]
      = { "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME" };

  /* A test that starts itself again shares its home with that child. */
  home = g_strdup (g_getenv ("SW_TEST_HOME"));
  if (!home)
    {
      home = g_dir_make_tmp ("stagewright-XXXXXX", NULL);
      g_assert_nonnull (home);
      g_assert_cmpint (atexit (remove_home), ==, 0);
      g_setenv ("SW_TEST_HOME", home, TRUE);
    }
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    g_setenv (folders[i], home, TRUE);
  g_test_init (argc, argv, NULL);
}

char *
test_path (const char *name)
{
  char *path = g_strdelimit (g_build_filename (home, g_test_get_path (), name, NULL), "/",
                             G_DIR_SEPARATOR);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0755));
  return path;
}

char *
test_write_file (const char *name, const char *contents)
{
  char *path = test_path (name);

  /* Windows refuses while a thread of ours reads the file. */
  for (int attempt = 0; !g_file_set_contents (path, contents, -1, NULL); attempt++)
    {
      g_assert_cmpint (attempt, <, 500);
      g_usleep (10 * G_TIME_SPAN_MILLISECOND);
    }
  return path;
}

char *
test_read_file (const char *path)
{
  char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  return contents;
}

gboolean
test_make_link (const char *target, const char *path)
{
  g_autoptr (GFile) link = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;

  if (!g_file_make_symbolic_link (link, target, NULL, &error))
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED);
  return !error;
}

guint
test_count_files_beside (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (listing))
    count++;
  return count;
}

char *
test_source_path (const char *name)
{
  return g_build_filename (g_getenv ("SW_SOURCE_ROOT"), name, NULL);
}

TestRun
test_run_words (const char *const *operands)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) environment = g_environ_unsetenv (g_get_environ (), "DISPLAY");
  g_autoptr (GError) error = NULL;
  TestRun run = { 0 };

  g_strv_builder_add (builder, g_getenv ("SW_PROGRAM"));
  g_strv_builder_addv (builder, (const char **)operands);

  g_auto (GStrv) words = g_strv_builder_end (builder);
  g_spawn_sync (NULL, words, environment, G_SPAWN_DEFAULT, NULL, NULL, &run.out, &run.err,
                &run.status, &error);
  g_assert_no_error (error);
  if (g_spawn_check_wait_status (run.status, &error))
    return run;
  /* On Windows a crash, too, is an exit status. */
  if (error->domain != G_SPAWN_EXIT_ERROR || error->code < 0 || error->code > 2)
    g_error ("The program died: %s", run.err);
  run.status = error->code;
  return run;
}

void
test_run_clear (TestRun *run)
{
  g_free (run->out);
  g_free (run->err);
}
