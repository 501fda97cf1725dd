#include "tests/support/files.h"

void
test_loop_once (void)
{
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (G_TIME_SPAN_MILLISECOND);
}

typedef struct
{
  gboolean has_come;
  GError *error;
} Answer;

static void
saved_cb (gpointer answer, const GError *error)
{
  *(Answer *)answer = (Answer){ TRUE, error ? g_error_copy (error) : NULL };
}

gboolean
test_save (gpointer open_file, const char *path, GError **error)
{
  Answer answer = { FALSE };

  sw_open_file_save (open_file, path, saved_cb, &answer);
  test_loop_until (answer.has_come);
  if (!answer.error)
    return TRUE;
  g_propagate_error (error, answer.error);
  return FALSE;
}

guint
test_count_drafts (void)
{
  g_autofree char *folder
      = g_build_filename (g_get_user_state_dir (), "stagewright", "drafts", NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *id;
  guint count = 0;

  while (listing && (id = g_dir_read_name (listing)))
    {
      g_autofree char *index = g_build_filename (folder, id, "draft.ini", NULL);

      count += g_file_test (index, G_FILE_TEST_EXISTS);
    }
  return count;
}

void
test_close_file (SwOpenFile *file)
{
  sw_open_file_close (file);
  g_object_unref (file);
  test_loop_until (!sw_tasks_are_running ());
}
